"""The GM puts a question, the players vote, and the GM decides."""

import pytest
from django.urls import reverse

from charts.models import Place
from hazards.engine.commands import Meet, SetState
from hazards.engine.events.table import Decided
from hazards.engine.others import OtherShip
from tests.voyages.sailing import hazard, order, pending, post, resolve, story
from tests.voyages.transfer.trips import file_of, imported
from voyages.log.players import PlayersLogbook
from voyages.log.sentences import sentence
from voyages.models import Voyage
from voyages.services.undo import redo, undo

TOLL = {"kind": "words", "words": "Pay the toll?", "answers": "Pay\n\nRun it\nPay"}


def asked(voyage):
    return PlayersLogbook(Voyage.objects.get(pk=voyage.pk)).question


def ask(client, voyage, **typed):
    assert post(client, voyage, "ask-table", dialog=True, **typed).status_code == 204
    return asked(voyage).ticket


def test_votes_show_everywhere_and_a_player_may_change_theirs(as_gm, voyage, bosun, cook, screen):
    ticket = ask(as_gm, voyage, **TOLL)
    assert 'data-wants="Your vote"' in cook.page()
    for player, option in ((cook, 0), (bosun, 1), (cook, 1)):
        player.send("players-vote", ticket=ticket, option=option)
    names = sorted([bosun.officer.name, cook.officer.name])
    assert asked(voyage).tally == [("Pay", []), ("Run it", names)]
    for page in (as_gm.get(voyage.get_absolute_url()).text, screen().text, cook.page()):
        assert ", ".join(names) in page
    assert "data-wants" not in cook.page()


@pytest.mark.parametrize(
    ("votes", "told"),
    [
        ((), "Pay the toll? It was decided: Run it."),
        ((1, 1), "Pay the toll? All were agreed: Run it."),
        ((0, 1), "Pay the toll? With the voices evenly split, it was decided: Run it."),
        ((0, 0), "Pay the toll? With two voices against, it was decided: Run it."),
    ],
)
def test_the_gm_decides_whatever_the_votes(as_gm, voyage, bosun, cook, votes, told):
    ticket = ask(as_gm, voyage, **TOLL)
    for player, option in zip((bosun, cook), votes, strict=False):
        player.send("players-vote", ticket=ticket, option=option)
    post(as_gm, voyage, "decide", ticket=ticket, option=1, tell="on")
    assert told in story(voyage, 0, PlayersLogbook)
    assert post(as_gm, voyage, "decide", ticket=ticket, option=0, tell="on").status_code == 409
    assert "closed" in cook.send("players-vote", ticket=ticket, option=0).text


def test_undo_opens_it_again_with_its_votes(as_gm, gm, voyage, cook):
    ticket = ask(as_gm, voyage, **TOLL)
    cook.send("players-vote", ticket=ticket, option=0)
    post(as_gm, voyage, "decide", ticket=ticket, option=1, tell="on")
    undo(voyage=voyage, revision=voyage.revision)
    assert (len(asked(voyage).votes), "toll" in story(voyage, 0)) == (1, False)
    redo(voyage=voyage, revision=voyage.revision)
    assert asked(voyage) is None
    [copy] = imported(gm, file_of(voyage)).ships
    assert "decided: Run it." in story(copy.voyages.get(), 0)


@pytest.mark.parametrize("pressed", [{"option": 0}, {"withdraw": "on"}])
def test_it_can_be_closed_with_nothing_in_the_log(as_gm, voyage, pressed):
    post(as_gm, voyage, "decide", ticket=ask(as_gm, voyage, kind="sail"), **pressed)
    assert (asked(voyage), voyage.last_step.number) == (None, 0)


def test_only_the_dawns_question_lapses_when_the_day_begins(as_gm, voyage, cook):
    ticket = ask(as_gm, voyage, kind="dawn")
    assert asked(voyage).options == ["Sail steady", "Press on", "Go carefully", "Anchor"]
    order(voyage, hazard("fire"))
    assert cook.send("players-vote", ticket=ticket, option=0).status_code == 409
    undo(voyage=voyage, revision=voyage.revision)
    assert asked(voyage).ticket == ticket
    ask(as_gm, voyage, kind="sail")
    order(voyage)
    assert asked(voyage).words == "Chase or flee?"


def test_a_decision_joins_a_day_that_has_stopped(as_gm, voyage):
    order(voyage, hazard("fire", 5))
    post(as_gm, voyage, "decide", ticket=ask(as_gm, voyage, **TOLL), option=0, tell="on")
    assert (pending(voyage).call.id, asked(voyage)) == ("fire.1", None)
    resolve(voyage, 20)
    assert "decided: Pay." in story(voyage, 1)


def test_a_vote_is_refused_from_the_dead_and_for_another_question(as_gm, voyage, bosun, cook):
    old, ticket = ask(as_gm, voyage, kind="sail"), ask(as_gm, voyage, **TOLL)
    order(voyage, SetState(person="cook", state="dead"))
    for player, sent, option in ((bosun, old, 0), (bosun, ticket, 2), (cook, ticket, 0)):
        assert player.send("players-vote", ticket=sent, option=option).status_code == 409
    assert asked(voyage).votes == {}


def test_only_places_that_they_know_of_are_offered(as_gm, campaign, voyage):
    for x, (name, known) in enumerate({"Holm": "known", "Wick": "known", "Lair": "hidden"}.items()):
        spot = {"map": voyage.frame().map, "x": x, "y": 9}
        Place.objects.create(campaign=campaign, name=name, kind="port", knowledge=known, **spot)
    refused = post(as_gm, voyage, "ask-table", dialog=True, kind="places", places=["Holm", "Lair"])
    assert refused.status_code == 422
    ticket = ask(as_gm, voyage, kind="places", places=["Holm", "Wick"])
    post(as_gm, voyage, "decide", ticket=ticket, option=1, tell="on")
    assert "decided: Wick." in story(voyage, 0, PlayersLogbook)
    Place.objects.filter(name="Wick").update(knowledge="rumoured")
    assert "decided: Wick." in story(voyage, 0, PlayersLogbook)
    Place.objects.filter(name="Wick").update(knowledge="hidden")
    assert "decided: Wick." not in story(voyage, 0, PlayersLogbook)


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"words": " "}, "Say what you are asking."),
        ({"answers": "Pay"}, "Give from 2 to 8 choices."),
        ({"answers": "\n".join("abcdefghi")}, "Give from 2 to 8 choices."),
        ({"answers": "Pay\n" + "x" * 81}, "at most 80 characters"),
        ({"kind": "skill"}, "Name the skill."),
    ],
)
def test_a_bad_question_says_why_and_keeps_what_was_typed(as_gm, voyage, typed, error):
    reply = post(as_gm, voyage, "ask-table", dialog=True, **TOLL | typed)
    assert (reply.status_code, asked(voyage)) == (422, None)
    assert error in reply.text
    assert (TOLL | typed)["answers"] in reply.text


def test_with_a_sail_in_sight_the_question_is_chase_or_flee(as_gm, voyage):
    def offered():
        form = as_gm.get(reverse("ask-table", args=[voyage.pk])).context["form"]
        return form["kind"].value(), "dawn" in dict(form.fields["kind"].choices)

    assert offered() == ("dawn", True)
    order(voyage, Meet(ship=OtherShip(id="shrike", name="Shrike", pace=120), response="hail"))
    assert offered() == ("sail", False)


def test_a_majority_is_told_by_its_figures():
    decided = Decided(question="Pay?", choice="No", place="", votes=2, voters=3)
    assert sentence(decided) == "Pay? By two voices to one, it was decided: No."

"""A company is one table."""

from tests.company.fleet import capture, fresh
from tests.table.test_votes import ask, asked
from tests.voyages.sailing import post, state
from tests.voyages.test_seat import Player
from voyages.log.players import PlayersLogbook
from voyages.services.undo import undo


def test_players_in_a_prize_vote_and_point_with_the_rest(as_gm, as_stranger, voyage, cook):
    gull = capture(voyage, master=state(voyage).crew.holder("bosun"))
    master = Player(as_stranger, gull, "captain")
    ticket = ask(as_gm, voyage, kind="sail")
    for player in (cook, master):
        player.send("players-vote", ticket=ticket, option=1)
    assert len(asked(voyage).votes) == len(asked(gull).votes) == 2
    post(as_gm, gull, "decide", ticket=ticket, option=1, tell="on")
    assert asked(voyage) is asked(gull) is None
    undo(voyage=gull, revision=gull.revision)
    assert asked(voyage).ticket == ticket
    master.send("players-point", spot="5, 6")
    assert PlayersLogbook(fresh(voyage)).pointers == [(master.officer.name, (5, 6))]

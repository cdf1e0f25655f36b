"""Questions for the table, and pointing at the chart.

Nothing that a player does here asks whether a step is waiting, since that may be a secret.
"""

import math
from dataclasses import replace

from django.utils import timezone

from campaigns.models import Campaign
from campaigns.visibility import one_change
from common.measures import distance
from common.refusals import Refusal, Stale
from hazards.engine.commands import Decide
from hazards.engine.route import Spot
from ships.models import Officer
from voyages import limits
from voyages.log.players import PlayersLogbook
from voyages.models import Voyage
from voyages.models.table import POINTERS, QUESTION, Pointer, Question, Vote, seat_key
from voyages.queries import pending_step
from voyages.services.following import mark_played
from voyages.services.lock import locked_together
from voyages.services.locked_voyages import LockedVoyages
from voyages.services.steps import join, start_step

CLOSED = "That question is closed, so nothing was changed."


@one_change()
def ask(*, voyage: Voyage, revision: int | None, question: Question, lapses: bool = False) -> None:
    """It replaces any that is open. One that `lapses` is for this dawn only."""
    with locked_together(voyage, revision, moves=False) as held:
        ticket = Campaign.objects.get(pk=held.own.ship.campaign_id).player_changes
        for each in _company(held):
            last_day = each.day if lapses else None
            _store(each, replace(question, ticket=ticket, last_day=last_day))
    mark_played(held.leader)


def vote(*, voyage: Voyage, officer: Officer, ticket: int, option: int) -> None:
    with locked_together(voyage, None, moves=False) as held:
        _require_a_voice(held.own, officer)
        question = _open_question(held.own, ticket)
        if option not in range(len(question.options)):
            raise Stale("That is not one of the choices.")
        votes = question.votes | {
            seat_key(officer.ship_id, officer.key): Vote(officer.name, option)
        }
        for each, copy in _copies(held, ticket):
            _store(each, replace(copy, votes=votes))


def decide(*, voyage: Voyage, ticket: int, option: int, is_told: bool) -> None:
    """The GM's word closes the question, whatever the votes say."""
    with locked_together(voyage, None, moves=is_told) as held:
        voyage, step_id = held.own, None
        question = _open_question(voyage, ticket)
        if option not in range(len(question.options)):
            raise Stale("That is not one of the choices.")
        choice, backers = question.tally[option]
        order = Decide(
            question=question.words,
            choice=choice,
            is_place=question.of_places,
            votes=len(backers),
            voters=len(question.votes),
        )
        if is_told and (pending := pending_step(voyage)):
            join(held, pending, order)
        elif is_told:
            start_step(held, voyage, order, voyage.last_step.number + 1)
            step_id = voyage.last_step.pk
        for each, copy in _copies(held, ticket):
            _store(each, replace(copy, decided_in=step_id, last_day=each.day) if step_id else None)


def withdraw(*, voyage: Voyage, ticket: int) -> None:
    with locked_together(voyage, None, moves=False) as held:
        for each, _ in _copies(held, ticket):
            _store(each, None)


def point(*, voyage: Voyage, officer: Officer, spot: Spot | None) -> None:
    """With no spot they stop pointing. Nothing of the map is read, so a refusal tells of none."""
    with locked_together(voyage, None, moves=False) as held:
        own, key = held.own, seat_key(officer.ship_id, officer.key)
        _require_a_voice(own, officer)
        now, last = timezone.now().timestamp(), POINTERS.validate_python(own.pointers).get(key)
        times = [each for each in last.times if now - each < 60] if last else []
        if spot and len(times) >= limits.POINTS_A_MINUTE:
            raise Refusal(f"You can point {limits.POINTS_A_MINUTE} times a minute. Wait a bit.")
        if spot and math.dist(spot, own.spot) > limits.POINTING_MILES:
            raise Refusal(f"You can point at most {distance(limits.POINTING_MILES)} from her.")
        if not (spot or (last and last.spot)):
            return
        for each in _company(held):
            east, north = each.spot[0] - own.spot[0], each.spot[1] - own.spot[1]
            there = (spot[0] + east, spot[1] + north) if spot else None
            pointer = Pointer(officer.name, each.day, there, [*times, now] if spot else times)
            each.pointers = each.pointers | POINTERS.dump_python({key: pointer}, mode="json")
            each.save(update_fields=["pointers"])


def _require_a_voice(voyage: Voyage, officer: Officer) -> None:
    if officer.ship_id != voyage.ship_id or not officer.aboard:
        raise Refusal(f"{officer.name} is not aboard.")
    if officer.state == Officer.State.DEAD:
        raise Refusal(f"{officer.name} is dead, and has no say.")


def _open_question(voyage: Voyage, ticket: int) -> Question:
    question = PlayersLogbook(voyage).question
    if question is None or question.ticket != ticket:
        raise Stale(CLOSED)
    return question


def _company(held: LockedVoyages) -> list[Voyage]:
    company = held.company_of(held.own)
    return company.ships if company else [held.own]


def _copies(held: LockedVoyages, ticket: int) -> list[tuple[Voyage, Question]]:
    asked = ((each, QUESTION.validate_python(each.question)) for each in held.voyages.values())
    return [(each, copy) for each, copy in asked if copy and copy.ticket == ticket]


def _store(voyage: Voyage, question: Question | None) -> None:
    voyage.question = QUESTION.dump_python(question, mode="json")
    voyage.save(update_fields=["question"])

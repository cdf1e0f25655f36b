"""Prizes, ships in company and what crosses between them, in words."""

from dataclasses import replace
from itertools import groupby

from common.measures import money
from common.words import listed
from hazards.engine.events import Event, company
from voyages.log.sentences import sentence
from voyages.log.words import capital, count, stopped


def gathered(events: list[Event]) -> list[Event]:
    """People who cross together are told together, and so are food and water."""
    told: list[Event] = []
    for _, group in groupby(events, _boatload):
        first, *rest = load = list(group)
        if rest and isinstance(first, company.PersonCrossed):
            told.append(replace(first, name=listed([_in_the_boat(each) for each in load])))
        elif len(rest) == 1 and isinstance(first, company.StoresPassed):
            told.append(replace(first, store=f"{first.store} and {_in_the_boat(rest[0])}"))
        else:
            told += load
    return told


def _boatload(event: Event) -> tuple[bool, str, bool] | None:
    if isinstance(event, company.PersonCrossed | company.HandsCrossed | company.StoresPassed):
        return isinstance(event, company.StoresPassed), event.other, event.received
    return None


def _in_the_boat(event: Event) -> str:
    if isinstance(event, company.StoresPassed):
        return f"{count(event.amount, 'ration')} of {event.store}"
    if isinstance(event, company.HandsCrossed):
        return count(event.hands, "hand")
    assert isinstance(event, company.PersonCrossed)
    return event.name


def _people(event: company.Crossing, who: str) -> str:
    way = "came aboard from" if event.received else "went across to"
    return stopped(f"{who} {way} {event.other}")


def handed_over(event: company.Crossing, what: str) -> str:
    if event.received:
        return stopped(f"She took in {what} from {event.other}")
    return stopped(f"She sent {what} across to {event.other}")


@sentence.register
def _prize_taken(event: company.PrizeTaken) -> str:
    return f"{event.captor} took {event.prize} as a prize."


@sentence.register
def _joined(event: company.JoinedCompany) -> str:
    return stopped(f"She joined company with {event.ship}")


@sentence.register
def _parted(event: company.PartedCompany) -> str:
    if event.lost:
        return f"They saw {event.ship} go down."
    return stopped(f"She parted company with {event.ship}")


@sentence.register
def _flag_shifted(event: company.FlagShifted) -> str:
    return f"{event.ship} became the flagship."


@sentence.register
def _command_given(event: company.CommandGiven) -> str:
    return f"{event.name} took command of her."


@sentence.register
def _hands_crossed(event: company.HandsCrossed) -> str:
    return _people(event, capital(count(event.hands, "hand")))


@sentence.register
def _person_crossed(event: company.PersonCrossed) -> str:
    return _people(event, event.name)


@sentence.register
def _stores_passed(event: company.StoresPassed) -> str:
    return handed_over(event, _in_the_boat(event))


@sentence.register
def _gold_passed(event: company.GoldPassed) -> str:
    return handed_over(event, money(event.amount))

"""Prizes, ships in company and what crosses between them, in words."""

from common.measures import money
from hazards.engine.events import company
from voyages.log.sentences import sentence
from voyages.log.words import capital, count, stopped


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
    return handed_over(event, f"{count(event.amount, 'ration')} of {event.store}")


@sentence.register
def _gold_passed(event: company.GoldPassed) -> str:
    return handed_over(event, money(event.amount))

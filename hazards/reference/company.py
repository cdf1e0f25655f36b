"""Prizes, and ships in company."""

from collections.abc import Iterator

from common.words import listed
from hazards.engine.limits import SHIPS_IN_COMPANY
from hazards.reference.parts import Entry, ReferenceContext, Section, ruling


def sections(reading: ReferenceContext) -> Iterator[Section]:
    yield Section("in-company", "In company", list(_in_company(reading)))


def _in_company(reading: ReferenceContext) -> Iterator[Entry]:
    yield ruling(
        f"Up to {SHIPS_IN_COMPANY} ships can sail in company. They share the date, the course and "
        "the day’s run. That run is the least of theirs as they stand at dawn, changed by the "
        "flagship’s own rolls. Each ship eats and pays from her own hold."
    )
    if reading.wind:
        yield ruling(
            "They share the wind. A consort’s captain rolls Seamanship for the harm that it does "
            "her, but not for the run."
        )
    hazards = reading.pack.hazards.values() if reading.pack.hazard_rules else []
    if weather := [each for each in hazards if each.is_weather]:
        text = f"They meet any {listed((each.name.lower() for each in weather), 'or')} together."
        if faced := [each.name.lower() for each in weather if not each.only_hinders]:
            text += f" Each faces {listed(faced)} with her own officers, and takes her own damage."
        yield ruling(f"{text} Any other hazard, and any mutiny, is one ship’s own.")
    yield ruling(
        "Only the flagship’s rolls can slow the company or send it astray. A consort that waits "
        "for the GM’s word is carried along that day, and then stops the company."
    )
    yield ruling(
        "Whoever crosses to another ship keeps any of their posts that is vacant there. A prize "
        "master is captain, and does the work of every vacant post."
    )

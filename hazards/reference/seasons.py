"""Effort, and the seasons."""

from collections.abc import Iterator

from common.measures import distance
from common.seasons import SEASON_DAYS, SEASONS
from common.words import counted, listed
from hazards.engine.almanac import WATERS
from hazards.engine.packs.schema import Encounter
from hazards.engine.rules.effort import hazard_from
from hazards.reference.parts import Entry, ReferenceContext, ReferenceTable, Rule, Section, ruling


def sections(reading: ReferenceContext) -> Iterator[Section]:
    if reading.pace:
        yield Section("effort", "Effort", list(_effort(reading)))
    if reading.plays("seasons"):
        yield Section("seasons", "Seasons", list(_seasons(reading)))


def _effort(reading: ReferenceContext) -> Iterator[Entry]:
    pack, rules = reading.pack, reading.pack.effort
    yield ruling(
        "Under pace she can press on or go carefully, for a day or as a standing order. "
        "A company makes its flagship’s effort."
    )
    pressing = f"Pressing on, she makes {rules.press_percent}% of her run."
    if pack.hazard_rules and (least := hazard_from(pack, "press")) < pack.occurs.at_least:
        pressing += f" A hazard arises on {least} or more."
    figures = ("press_percent", "more_faces", "tires_from_day", "loss")
    yield Rule(
        reading.whose("ruling", *(f"effort.{name}" for name in figures)),
        f"{pressing} From day {rules.tires_from_day} of it running, each day costs {rules.loss} "
        "quality at dawn.",
    )
    careful = f"Going carefully, she makes {rules.careful_percent}% of her run."
    weather = [each.name.lower() for each in pack.hazards.values() if each.is_weather]
    if pack.hazard_rules and weather:
        careful += (
            f" Each officer, but not the crew, has +{rules.careful_bonus} against "
            f"{listed(weather)}, and she never strikes."
        )
    yield Rule(reading.whose("ruling", "effort.careful_percent", "effort.careful_bonus"), careful)


def _seasons(reading: ReferenceContext) -> Iterator[Entry]:
    rules = reading.pack.seasons
    yield ruling(
        "A map has waters, and each month of the calendar a season. With no dates, a season lasts "
        f"{SEASON_DAYS} days."
    )
    if reading.wind or reading.plays("weather"):
        yield from _climates(reading)
    if reading.plays("stores"):
        yields = (f"{rules.of(waters).winter_percent}% in {waters} waters" for waters in WATERS)
        yield Rule(
            reading.whose("ruling", *(f"seasons.{waters}.winter_percent" for waters in WATERS)),
            f"In winter, foraging and fishing bring {listed(list(yields))}.",
        )
        figures = ("forage_dc_rise", "recovers_in_days", "one_anchorage")
        yield Rule(
            reading.whose("ruling", *(f"seasons.{name}" for name in figures)),
            f"Each day’s foraging at one anchorage raises its DC by {rules.forage_dc_rise}, until "
            f"she has been {counted(rules.recovers_in_days, 'day')} away. Anywhere within "
            f"{distance(rules.one_anchorage, 1)} counts as the same anchorage.",
        )
    needs = "rest for an unhappy crew, and then repairs"
    if reading.plays("stores"):
        needs = (
            f"water, if there is less than {rules.water_in_hand} days’ worth, then rest for an "
            "unhappy crew, repairs, and foraging while it brings anything"
        )
    yield Rule(
        reading.whose("ruling", "seasons.water_in_hand"),
        "In autumn or winter she can lie at anchor until spring, in one order. Each day has the "
        f"work that she most needs: {needs}.",
    )


def _climates(reading: ReferenceContext) -> Iterator[Entry]:
    rules, names = reading.pack.seasons, {id: it.name for id, it in reading.pack.climates.items()}
    figures = (f"seasons.{waters}.{season}" for waters in WATERS for season in SEASONS)
    yield ReferenceTable(
        reading.whose("ruling", *figures),
        "The climate of each season" + ", unless a leg has its own" * reading.plays("route"),
        ("Waters", *map(str.capitalize, SEASONS)),
        [
            (
                waters.capitalize(),
                *(names.get(rules.of(waters).climate(each), "The voyage’s") for each in SEASONS),
            )
            for waters in WATERS
        ],
    )


def suited(encounter: Encounter) -> str:
    """Where and when it is drawn, or "" for anywhere."""
    words = [*(encounter.waters or ()), *(encounter.seasons or ())]
    limits = {"within": encounter.within, "beyond": encounter.beyond}
    near = [f"{word} {distance(it, 1)} of land" for word, it in limits.items() if it is not None]
    return f"(Only in: {', '.join([*words, *near])}.)" if words or near else ""

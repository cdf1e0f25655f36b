"""A finished forecast, as the page tells it."""

from dataclasses import dataclass
from functools import cached_property

from hazards.engine.forecasts.orders import assumptions
from hazards.engine.forecasts.tally import OUTCOMES, Tally, percentile
from hazards.engine.state import State
from voyages.forecasts.cases import point_ahead
from voyages.forecasts.histogram import Histogram, histogram
from voyages.forecasts.question import Case, ForecastQuestion

MOST_COMPONENTS = 6

_NAMES = dict(zip(OUTCOMES, ("Arrives", "Mutiny", "Swamped", "Wrecked", "At sea"), strict=True))
_FEARS = {"mutiny": "a mutiny", "swamped": "swamping", "wrecked": "a wreck"}


@dataclass(frozen=True)
class OutcomeShare:
    outcome: str
    name: str
    share: float
    margin: float
    # The shares of the outcomes before it, which is where it begins on a bar of them all.
    after: float


@dataclass(frozen=True)
class CaseResult:
    case: Case
    tally: Tally
    chances: list[OutcomeShare]
    # The chance of arrival, less that of the case with no what-if.
    gain: float
    gain_is_clear: bool

    @property
    def days(self) -> list[int]:
        days = self.tally.days
        return [percentile(days, share) for share in (10, 50, 90)] if days else []


@dataclass(frozen=True)
class Harm:
    source: str
    ends: float
    hp: float
    quality: float
    # Its bar's length, as a share of the longest.
    length: float


@dataclass(frozen=True)
class ComponentDamage:
    name: str
    hp: float
    length: float


@dataclass(frozen=True)
class StoresNeeded:
    to: str
    food: int
    water: int
    # Known only for the passage that she is on.
    food_short: float | None
    water_short: float | None


@dataclass(frozen=True)
class LikelyMeeting:
    ship: str
    share: float
    usual_day: int


class Report:
    def __init__(self, question: ForecastQuestion, tallies: list[Tally]) -> None:
        self.question, self.tallies = question, tallies
        self.state: State = question.state
        self.tally = tallies[0]

    @cached_property
    def results(self) -> list[CaseResult]:
        some_at_sea = any(tally.outcomes["at_sea"] for tally in self.tallies)
        outcomes = OUTCOMES if some_at_sea else OUTCOMES[:-1]
        results = []
        for case, tally in zip(self.question.cases, self.tallies, strict=True):
            chances, after = [], 0.0
            for each in outcomes:
                share = tally.chance(each)
                chances.append(OutcomeShare(each, _NAMES[each], share, tally.margin(each), after))
                after += share
            gain = tally.chance("arrived") - self.tally.chance("arrived")
            margin = (tally.margin("arrived") ** 2 + self.tally.margin("arrived") ** 2) ** 0.5
            results.append(CaseResult(case, tally, chances, gain, abs(gain) > margin))
        return results

    @property
    def verdict(self) -> str:
        arrived, place = self.tally.chance("arrived"), self.state.route.destination
        if self.question.on_heading:  # Worded now, since the campaign's unit may have changed.
            place = point_ahead(self.state, self.question.what_ifs)
        if arrived in (0, 1):
            return f"She made {place} in {'every' if arrived else 'no'} run."
        if not 0.05 < arrived < 0.95:
            return f"She {'nearly always' if arrived > 0.5 else 'hardly ever'} makes {place}."
        tenths = round(arrived * 10)
        return f"She makes {place} about {'once' if tenths == 1 else f'{tenths} times'} in 10."

    @property
    def chief_fear(self) -> str:
        worst = max(_FEARS, key=self.tally.chance)
        return _FEARS[worst] if self.tally.outcomes[worst] else ""

    @property
    def histogram(self) -> Histogram | None:
        return histogram(self.tally.days) if self.tally.days else None

    @property
    def damage(self) -> dict[str, int]:
        tally = self.tally
        return {
            "usual": percentile(tally.damage, 50),
            "bad": percentile(tally.damage, 90),
            "usual_hull": percentile(tally.hull, 50),
            "bad_hull": percentile(tally.hull, 10),
            "hands": percentile(tally.hands_lost, 90),
        }

    @property
    def parts(self) -> list[ComponentDamage]:
        hurt, runs = self.tally.damage_to, self.tally.runs
        components = sorted(self.state.ship.components, key=lambda part: -hurt[part.id])
        return [
            ComponentDamage(part.name, hurt[part.id] / runs, hurt[part.id] / max(hurt.values()))
            for part in components[:MOST_COMPONENTS]
            if hurt[part.id]
        ]

    @property
    def harms(self) -> list[Harm]:
        """The worst first: by the voyages that it ends, and then by the damage that it does."""
        tally = self.tally
        columns = (tally.ended_by, tally.damage_by, tally.quality_by)
        sources = sorted({source for column in columns for source in column})
        sources.sort(key=lambda source: [-column[source] for column in columns])
        longest = max(tally.ended_by.values(), default=1)
        return [
            Harm(
                source,
                ends=tally.ended_by[source] / tally.runs,
                hp=tally.damage_by[source] / tally.runs,
                quality=tally.quality_by[source] / tally.runs,
                length=tally.ended_by[source] / longest,
            )
            for source in sources
        ]

    @property
    def passages(self) -> list[StoresNeeded]:
        hold, passages = self.state.hold, list[StoresNeeded]()
        for leg in sorted(self.tally.food):
            food, water = (
                percentile(each[leg], 90) for each in (self.tally.food, self.tally.water)
            )
            short = (
                (None, None) if passages else (max(0, food - hold.food), max(0, water - hold.water))
            )
            passages.append(StoresNeeded(self.state.route.legs[leg].to, food, water, *short))
        return passages

    @property
    def goes_short(self) -> float:
        return self.tally.went_short / self.tally.runs

    @property
    def shore(self) -> dict[str, float]:
        """The shares of runs that met one, if any did."""
        tally = self.tally
        counts = {"met": tally.landfalls, "struck": tally.strikes, "barred": tally.barred}
        return {name: runs / tally.runs for name, runs in counts.items() if runs}

    @property
    def meetings(self) -> list[LikelyMeeting]:
        """With each ship that any run met, the likeliest first."""
        names, tally = {it.ship.id: it.ship.name for it in self.question.stints}, self.tally
        met = [
            LikelyMeeting(names[key], days.total() / tally.runs, percentile(days, 50))
            for key, days in tally.met.items()
            if key in names
        ]
        return sorted(met, key=lambda it: (-it.share, it.usual_day, it.ship))

    @property
    def assumptions(self) -> list[str]:
        question = self.question
        said = assumptions(
            question.pack, self.state, question.most_days, bool(question.jobs), bool(question.land)
        )
        if question.stints:
            said.append("Other ships keep their orders, and she stands on past any that she meets.")
        if question.mid_day:
            said.insert(0, "A roll was waiting on the bridge. That day is played afresh from dawn.")
        return [
            *said,
            "Your secret plans are left out, and the dice are not the voyage’s own: this tells "
            "nothing of what will really be rolled.",
        ]

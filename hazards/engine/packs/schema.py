"""What a rule pack holds. `files` reads one, and `validation` finds what types cannot."""

from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Annotated, Literal

from pydantic import Field, with_config

from common.seasons import Season
from hazards.engine import limits
from hazards.engine.almanac import Waters
from hazards.engine.cargo import MOST_GOODS
from hazards.engine.limits import Dc, Gold, HazardDays, Id, Name, Percent, Quality, Strength, Text
from hazards.engine.packs.chase import ChaseRules
from hazards.engine.packs.defaults import from_standard
from hazards.engine.packs.effects import Effect
from hazards.engine.packs.encounters import CostOrGift
from hazards.engine.packs.ports import WorkRules, YardRules
from hazards.engine.packs.tables import (
    MOST_ROWS,
    Chance,
    DieRange,
    PackDice,
    PackSpan,
    Row,
    Source,
    Table,
)
from hazards.engine.packs.traffic import Traffic
from hazards.engine.places import PlaceKind, Range

# Raise it in any release that changes what a pack holds. See `upgrades`.
FORMAT = 2

Grade = Literal["total_success", "success", "stalemate", "failure", "total_failure"]
Tie = Literal["stalemate", "success", "failure"]
Ability = Literal["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"]
Small = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=1000)]
Price = Annotated[Gold, Field(le=100_000)]
# Whole sentences, of which the log tells one.
Happenings = Annotated[list[Text], Field(max_length=30)]


@dataclass(frozen=True, kw_only=True)
class PostRules:
    name: Name
    stand_in: bool = True


@dataclass(frozen=True, kw_only=True)
class Duty:
    """The check that one post makes."""

    post: Id
    ability: Ability
    skill: Id


@dataclass(frozen=True, kw_only=True)
class HazardDuty(Duty):
    # The removed post whose check this was. It lets one post make two checks.
    instead_of: Id | None = None

    @property
    def key(self) -> str:
        """The last part of its roll key."""
        return self.instead_of or self.post


@dataclass(frozen=True, kw_only=True)
class Kind(Row):
    hazard: Id


@dataclass(frozen=True, kw_only=True)
class Severity(Row):
    dc: Dc
    text: Text = ""
    wind_at_least: Strength = 0
    happenings: Happenings = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Cause(Row):
    text: Text


@dataclass(frozen=True, kw_only=True)
class Result:
    text: Text = ""
    effects: Annotated[list[Effect], Field(max_length=12)] = field(default_factory=list)

    def has(self, effect: str) -> bool:
        return effect in self._effect_names

    @cached_property
    def _effect_names(self) -> frozenset[str]:
        return frozenset(each.effect for each in self.effects)


@dataclass(frozen=True, kw_only=True)
class Results:
    total_success: Result
    success: Result
    failure: Result
    total_failure: Result
    stalemate: Result = Result()


@dataclass(frozen=True, kw_only=True)
class Muster:
    """Officers volunteer for the check, and the hazard's duties are only who does by default."""

    most: Annotated[int, Field(ge=1, le=limits.POSTS)]
    ability: Ability
    skill: Id
    total_success_passes: Positive
    tie: Tie = "stalemate"
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class Hazard:
    name: Name
    opening: Text = ""
    # For a severity that is hidden from the players.
    happenings: Happenings = field(default_factory=list)
    severity: Table[Severity]
    duties: Annotated[list[HazardDuty], Field(max_length=limits.POSTS)]
    crew_rolls: bool = True
    results: Results
    # With no `days` it lasts until a result ends it.
    days: HazardDays | None = None
    most_rounds: Annotated[int, Field(ge=1, le=limits.ROUNDS)] = 48
    round_minutes: Annotated[int, Field(ge=0, le=1440)] = 0
    takes_evening: bool = False
    ends_on_mutiny: bool = False
    replaces_seamanship: bool = False
    hides_the_sky: bool = False
    wind_at_most: Strength | None = None
    causes: Table[Cause] | None = None
    muster: Muster | None = None
    source: Source = "house"

    @property
    def is_among_crew(self) -> bool:
        """A hazard that a mutiny puts an end to is trouble among the crew."""
        return self.ends_on_mutiny

    @property
    def is_weather(self) -> bool:
        """Ships in company meet it together."""
        return self.hides_the_sky or self.replaces_seamanship or self.wind_at_most is not None

    @property
    def only_hinders(self) -> bool:
        """At worst it slows a ship or sends her astray, so a consort leaves it to her flagship."""
        effects = {each.effect for result in vars(self.results).values() for each in result.effects}
        return self.is_weather and effects <= {"boost", "slow", "astray", "end", "repeat"}

    def severity_at(self, dc: int) -> Severity:
        """The row that describes a DC, which the GM may have set between two rows."""
        rows = sorted(self.severity.rows, key=attrgetter("dc"))
        return next((row for row in rows if dc <= row.dc), rows[-1])

    def result(self, grade: Grade) -> Result:
        result: Result = getattr(self.results, grade)
        return result


@dataclass(frozen=True, kw_only=True)
class Mutiny:
    post: Id
    skills: Annotated[list[Id], Field(min_length=1, max_length=limits.SKILLS)]
    below_quality: Quality
    dc: Dc
    mutiny_at: Annotated[int, Field(ge=-100, le=100)]
    loss: Small
    recovery: PackDice
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class Morale(Duty):
    dc: Dc
    up_to_quality: Quality
    gain: Small
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class Repair(Duty):
    dc: Dc
    amount: PackDice
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class Band:
    name: Name
    strength: PackSpan
    before: PackSpan
    half: PackSpan
    head: PackSpan
    damage: PackDice

    def knots(self, point: str) -> DieRange:
        return self.head if point == "head" else self.half if point == "half" else self.before


@dataclass(frozen=True, kw_only=True)
class WindRules:
    bands: Annotated[list[Band], Field(min_length=1, max_length=20)]
    rowing_up_to: Strength
    fumble_dice: PackDice
    swamping_recovery: PackDice
    source: Source = "house"

    def band(self, strength: int) -> Band:
        return self._by_strength.get(strength) or self.bands[-1]

    @cached_property
    def _by_strength(self) -> dict[int, Band]:
        spans = [(band, band.strength) for band in self.bands]
        return {each: band for band, span in spans for each in range(span.low, span.high + 1)}


@dataclass(frozen=True, kw_only=True)
class Climate:
    name: Name
    hold: Annotated[int, Field(ge=0, le=10)]
    shares: Annotated[list[Percent], Field(max_length=20)]
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class PortRules:
    leave_up_to_quality: Quality
    leave_gain: Small
    hp_price: Price
    hp_a_day: Positive
    # Seaworthiness and armour are both mended by the point.
    point_price: Price
    points_a_day: Positive
    hand_price: Price
    food_price: Price
    water_price: Price
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class StoresRules:
    half_rations_every: Positive
    hunger_from_day: Positive
    thirst_kills_from_day: Positive
    thirst_kills_percent: Percent
    loss: Small
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class Wages:
    a_day: Price
    unpaid_loss: Small
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class HeaveTo:
    advantage: Id
    safe_up_to: Strength
    recovery: PackDice
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class Encounter:
    name: Name
    text: Text = ""
    roll: PackSpan | None = None
    weight: Positive | None = None
    # Where and when it is drawn. None is anywhere. The last two are miles from land.
    waters: Annotated[list[Waters], Field(min_length=1, max_length=3)] | None = None
    seasons: Annotated[list[Season], Field(min_length=1, max_length=4)] | None = None
    within: Range | None = None
    beyond: Range | None = None
    # What the GM can make of it: a kind of traffic to meet, a place to chart, and a sheet to log.
    sail: Name | None = None
    place: Name | None = None
    place_kind: PlaceKind = "anchorage"
    sheet: CostOrGift | None = None

    @property
    def is_playable(self) -> bool:
        return bool(self.sail or self.place or self.sheet)


@dataclass(frozen=True, kw_only=True)
class Encounters(Chance):
    """A row has a range of the die's faces, or else as many faces as its weight, by default 1."""

    rows: Annotated[list[Encounter], Field(min_length=1, max_length=MOST_ROWS)]

    def named(self, name: str) -> Encounter | None:
        return next((row for row in self.rows if row.name == name), None)

    @cached_property
    def spans(self) -> list[DieRange]:
        """Each row's faces. Rows with no range take those after the highest range."""
        last = max((row.roll.high for row in self.rows if row.roll), default=0)
        spans = []
        for row in self.rows:
            spans.append(row.roll or DieRange(last + 1, last + (row.weight or 1)))
            last = max(last, spans[-1].high)
        return spans

    @cached_property
    def by_face(self) -> list[Encounter]:
        """The row for each face of the die that picks one, from 1 up."""
        rows = sorted(zip(self.spans, self.rows, strict=True), key=lambda each: each[0].low)
        return [row for span, row in rows for _ in range(span.low, span.high + 1)]


@dataclass(frozen=True, kw_only=True)
class Navigation(Duty):
    dc: Dc
    blind_dc: Dc
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class ShortHanded:
    under_percent: Percent
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class Search(Duty):
    """A day ashore after water or food. What it brings is in days for everybody aboard."""

    dc: Dc
    days: Small
    days_on_failure: Small


@dataclass(frozen=True, kw_only=True)
class AnchorRules:
    rest_up_to_quality: Quality
    rest_gain: Small
    caulk: PackDice
    mend: PackDice
    water: Search
    forage: Search
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class SkipperRules:
    reefed_strength_percent: Percent
    reefed_run_percent: Percent
    # A fumble in a weaker wind runs her aground.
    capsizes_from: Strength
    repair_under_seaworthiness_percent: Annotated[float, Field(ge=0, le=100)]
    repair_under_hull_percent: Percent
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class StandingJobRules:
    # Of the usual range of sighting.
    lookout_percent: Annotated[int, Field(ge=100, le=1_000)]
    fish_skill: Id
    fish_dc: Dc
    # In rations.
    catch: PackDice
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class PlacesRules:
    # How far off a place is sighted, unless it has a range of its own.
    range: Range
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class ShoreRules:
    # How far off land is in sight, and how far short of it a run ends.
    sight: Range
    stand_off: Range
    # To the hull, when she strikes.
    damage: PackDice
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class OthersRules:
    # How far off another ship is met, and how far off a hunter has the scent.
    sight: Range
    fog_sight: Range
    scent: Range
    # Of a ship that is given none.
    skill: limits.Bonus
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class EffortRules:
    # Of her usual run.
    press_percent: Annotated[int, Field(ge=100, le=1_000)]
    careful_percent: Percent
    # Of the die that brings a hazard, when she presses on.
    more_faces: Small
    tires_from_day: Positive
    loss: Small
    careful_bonus: Annotated[int, Field(ge=0, le=20)]
    drift_degrees: Annotated[int, Field(ge=1, le=180)]
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class WatersRules:
    # Each season's climate. "" leaves it to the voyage.
    spring: Id | Literal[""]
    summer: Id | Literal[""]
    autumn: Id | Literal[""]
    winter: Id | Literal[""]
    # Of what foraging and fishing usually bring.
    winter_percent: Percent

    def climate(self, season: Season) -> str:
        climate: str = getattr(self, season)
        return climate


@dataclass(frozen=True, kw_only=True)
class SeasonRules:
    tropical: WatersRules
    temperate: WatersRules
    northern: WatersRules
    forage_dc_rise: Small
    recovers_in_days: Positive
    # Places that are within so many miles share their ground.
    one_anchorage: Range
    # Wintering, she fills her casks when they hold fewer days' water than this.
    water_in_hand: Small
    source: Source = "house"

    def of(self, waters: Waters) -> WatersRules:
        rules: WatersRules = getattr(self, waters)
        return rules


@dataclass(frozen=True, kw_only=True)
class Goods:
    name: Name
    # The usual one, for a ton.
    price: Price


@dataclass(frozen=True, kw_only=True)
class CargoRules:
    goods: Annotated[list[Goods], Field(max_length=MOST_GOODS)]
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class MarketRules:
    """A price is `base_percent` of the usual one, plus `step_percent` for each point of `dice`."""

    base_percent: Percent
    step_percent: Percent
    dice: PackDice
    plentiful_percent: Positive
    scarce_percent: Positive
    days: Positive
    source: Source = "house"


@dataclass(frozen=True, kw_only=True)
class SharesRules:
    # Quality gains when a hand's share comes to so many days' wages.
    pleases_from_days: Positive
    gain: Small
    source: Source = "house"


@with_config(limits.STRICT)
@dataclass(frozen=True, kw_only=True)
class Pack:
    format: int = FORMAT
    name: Name
    # False leaves out hazards, mutiny, morale and repair.
    hazard_rules: bool = True
    skills: Annotated[dict[Id, Name], Field(max_length=limits.SKILLS)]
    posts: Annotated[dict[Id, PostRules], Field(max_length=limits.POSTS)]
    occurs: Chance
    kinds: Table[Kind]
    # Running hazards are faced in this order.
    hazards: Annotated[dict[Id, Hazard], Field(max_length=30)]
    mutiny: Mutiny
    morale: Morale
    repair: Repair
    wind: WindRules
    climates: Annotated[dict[Id, Climate], Field(min_length=1, max_length=30)]
    port: PortRules
    stores: StoresRules
    wages: Wages
    heave_to: HeaveTo
    encounters: Encounters
    navigation: Navigation
    short_handed: ShortHanded
    # Tables that older packs lack.
    anchor: AnchorRules = field(default_factory=from_standard("anchor", AnchorRules))
    skipper: SkipperRules = field(default_factory=from_standard("skipper", SkipperRules))
    places: PlacesRules = field(default_factory=from_standard("places", PlacesRules))
    shore: ShoreRules = field(default_factory=from_standard("shore", ShoreRules))
    effort: EffortRules = field(default_factory=from_standard("effort", EffortRules))
    seasons: SeasonRules = field(default_factory=from_standard("seasons", SeasonRules))
    standing_jobs: StandingJobRules = field(
        default_factory=from_standard("standing_jobs", StandingJobRules)
    )
    others: OthersRules = field(default_factory=from_standard("others", OthersRules))
    traffic: Traffic = field(default_factory=from_standard("traffic", Traffic))
    cargo: CargoRules = field(default_factory=from_standard("cargo", CargoRules))
    market: MarketRules = field(default_factory=from_standard("market", MarketRules))
    shares: SharesRules = field(default_factory=from_standard("shares", SharesRules))
    yard: YardRules = field(default_factory=from_standard("yard", YardRules))
    work: WorkRules = field(default_factory=from_standard("work", WorkRules))
    chase: ChaseRules = field(default_factory=from_standard("chase", ChaseRules))

    def skill_name(self, skill: str) -> str:
        """A table that an older house pack has gained may name a skill that the pack lacks."""
        return self.skills.get(skill) or skill.capitalize()

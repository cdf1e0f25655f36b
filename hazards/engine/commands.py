"""What a GM can order. Each command is one step, with one Undo."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag, model_validator

from hazards.engine import limits
from hazards.engine.almanac import Clime
from hazards.engine.cargo import MOST_GOODS, MOST_LOTS, Lot, Shares, Tons
from hazards.engine.company import Consignment, Lead, Names, Station
from hazards.engine.crew import Person, PersonState
from hazards.engine.land.reference import LandRef
from hazards.engine.lanes import LaneWays
from hazards.engine.limits import (
    Bearing,
    Dc,
    Gold,
    Hands,
    HazardDays,
    Hp,
    Id,
    Name,
    Stores,
    Strength,
    Text,
    Title,
)
from hazards.engine.others import OtherShip, OtherShips, Response
from hazards.engine.packs.tables import PackDice, with_damage_type
from hazards.engine.places import MOST_PLACES, Landmark
from hazards.engine.pursuit import ChaseAim, Gambit, ShipFate, Word
from hazards.engine.route import Compass, Leg
from hazards.engine.sheet import Room, Sheet
from hazards.engine.ship import ComponentKind, Hold
from hazards.engine.stakes import AimOutcome, ClockDay, Move, Pips, Top
from hazards.engine.standing_jobs import StandingJob
from hazards.engine.state import Company, Consorts, Effort, Options, Point

Work = Literal["rest", "repair", "water", "forage"]
Until = Annotated[int, Field(ge=1, le=limits.DAYS)]


@dataclass(frozen=True, slots=True)
class ChosenHazard:
    kind: Id
    dc: Dc | None = None
    days: HazardDays | None = None
    # A face of the die of its table of causes.
    cause: Annotated[int, Field(ge=1)] | None = None


# Told apart by shape, so that a fault in one is not also reported against the other.
HazardChoice = Annotated[
    Annotated[ChosenHazard, Tag("chosen")] | Annotated[Literal["none"], Tag("word")],
    Discriminator(lambda choice: "word" if isinstance(choice, str) else "chosen"),
]


@dataclass(frozen=True, slots=True)
class ChosenWind:
    """`blows_from`, where it is given, outranks `point`."""

    strength: Strength
    point: Point = "before"
    blows_from: Compass | None = None


@dataclass(frozen=True, slots=True)
class Stop:
    """She anchors on making good this mile, if the day's run brings her so far."""

    mile: Annotated[float, Field(ge=0, le=limits.MILES)]
    place: Name | None = None


@dataclass(frozen=True, slots=True)
class Wintering:
    """Which day it is, of so many that were ordered."""

    day: Until
    of: Until


@dataclass(frozen=True, slots=True)
class Fate:
    """With `until`, they are fit again at the dawn of that day, unless they are dead."""

    person: Id
    state: PersonState
    until: Until | None = None


@dataclass(frozen=True, slots=True)
class Blow:
    """What a fight did to one component: the damage, or else the HP that it is now at."""

    component: Id
    damage: PackDice | None = None
    hp: Hp | None = None
    # In place of the fight's.
    damage_type: Name | None = None

    @model_validator(mode="before")
    @classmethod
    def _typed(cls, table: Any) -> Any:
        return with_damage_type(table, "damage", "damage_type")

    def __post_init__(self) -> None:
        if (self.damage is None) == (self.hp is None):
            raise ValueError("give either “damage” or “hp”")


@dataclass(frozen=True, slots=True, kw_only=True)
class TheirHalf:
    """What an incident did to the ship that she has stopped for."""

    damage: dict[ComponentKind, Hp] = field(default_factory=dict)
    hands_lost: Hands = 0
    # Those of her hands who are taken aboard.
    survivors: Hands = 0
    fate: ShipFate = ""


@dataclass(frozen=True, slots=True)
class Aboard:
    """Trouble that the GM has chosen for one consort, who is known by her place in the company."""

    consort: Annotated[int, Field(ge=0, le=limits.SHIPS_IN_COMPANY)]
    hazard: ChosenHazard
    volunteers: list[Id] | None = None


@dataclass(frozen=True, kw_only=True)
class Depart:
    do: Literal["depart"] = "depart"
    # Her hold before she was loaded for this voyage, which undoing the departure restores.
    unloaded: Hold | None = None


@dataclass(frozen=True, kw_only=True)
class Day:
    """A day at sea. From port she first puts out, and from an anchorage she weighs."""

    do: Literal["day"] = "day"
    hazard: HazardChoice | None = None
    wind: ChosenWind | None = None
    volunteers: list[Id] | None = None
    heave_to: bool = False
    reef: bool = False
    stop: Stop | None = None
    # Those that she might sight today.
    places: Annotated[tuple[Landmark, ...], Field(max_length=MOST_PLACES)] = ()
    jobs: Annotated[tuple[StandingJob, ...], Field(max_length=limits.OFFICERS)] = ()
    # The encounters to avoid, because she has had them.
    met: tuple[Name, ...] = ()
    # One that the GM has chosen, in place of the roll.
    encounter: Name | None = None
    # Those that her run could end near.
    lanes: LaneWays = ()
    # Of ships that she has met, which the dice must not give to another.
    names_taken: tuple[Name, ...] = ()
    # One of several days, in which she passes harmless traffic without asking.
    sailing_on: bool = False
    # Of a ship that has been in company: her consorts at dawn, or none if she is now alone.
    consorts: Consorts | None = None
    aboard: Aboard | None = None
    # Of a consort.
    lead: Lead | None = None
    land: LandRef | None = None
    # None leaves it to the standing order.
    effort: Effort | None = None
    # The keys of the campaign's plans that have had a hand in it.
    plans: tuple[Id, ...] = ()
    clime: Clime | None = None
    # Those that could come in sight or on her scent today.
    others: OtherShips = ()


@dataclass(frozen=True, kw_only=True)
class Anchor:
    """It takes no time. The GM judges whether there is a shore."""

    do: Literal["anchor"] = "anchor"
    place: Name | None = None


@dataclass(frozen=True, kw_only=True)
class AnchorDay:
    do: Literal["anchor_day"] = "anchor_day"
    work: Work = "rest"
    wind: ChosenWind | None = None
    lead: Lead | None = None
    clime: Clime | None = None
    # She then does whichever work she most needs, in place of `work`.
    wintering: Wintering | None = None
    lanes: LaneWays = ()
    names_taken: tuple[Name, ...] = ()
    others: OtherShips = ()
    # Only with a hunter near.
    land: LandRef | None = None


@dataclass(frozen=True, kw_only=True)
class Steer:
    """Gives up the legs that lie ahead, for a heading."""

    do: Literal["steer"] = "steer"
    heading: Bearing


@dataclass(frozen=True, kw_only=True)
class PortDay:
    do: Literal["port_day"] = "port_day"
    shore_leave: bool = True
    clime: Clime | None = None


@dataclass(frozen=True, kw_only=True)
class Refit:
    """Hires the yard. The work is done over the next `days` days in port."""

    do: Literal["refit"] = "refit"
    days: Annotated[int, Field(ge=0, le=1000)] | None = None
    price: Gold | None = None


@dataclass(frozen=True, kw_only=True)
class Trade:
    do: Literal["trade"] = "trade"
    hands: Hands = 0
    food: Stores = 0
    water: Stores = 0
    price: Gold | None = None


@dataclass(frozen=True, kw_only=True)
class BuyComponent:
    do: Literal["buy_component"] = "buy_component"
    # One that the yard sells.
    name: Name
    price: Gold | None = None


@dataclass(frozen=True, kw_only=True)
class SellComponent:
    do: Literal["sell_component"] = "sell_component"
    component: Id
    price: Gold | None = None


@dataclass(frozen=True, kw_only=True)
class SellPrize:
    """She gets the price of a consort, and takes on that ship's passengers and debts."""

    do: Literal["sell_prize"] = "sell_prize"
    prize: Name
    price: Gold
    passengers: Hands = 0
    wages_owed: Gold = 0


@dataclass(frozen=True, kw_only=True)
class ChangeHands:
    """The prize's own part in that sale."""

    do: Literal["change_hands"] = "change_hands"
    price: Gold


@dataclass(frozen=True, kw_only=True)
class TakeWork:
    """The `freight` goes into her hold. With none, the `client` comes aboard as a passenger."""

    do: Literal["take_work"] = "take_work"
    client: Person
    freight: Lot | None = None
    # Of the offer.
    id: Text = ""


@dataclass(frozen=True, kw_only=True)
class Hear:
    """Talk on the quay. `id` says what it is about, and `subject` names a hidden place."""

    do: Literal["hear"] = "hear"
    text: Annotated[Text, Field(min_length=1)]
    id: Text = ""
    subject: Title = ""


@dataclass(frozen=True, kw_only=True)
class CargoOrder:
    """`price` is for all the tons together. `goods`, `owner` and `secret` say which lot."""

    goods: Name
    tons: Tons
    price: Gold = 0
    owner: Title = ""
    secret: bool = False


@dataclass(frozen=True, kw_only=True)
class Buy(CargoOrder):
    do: Literal["buy"] = "buy"


@dataclass(frozen=True, kw_only=True)
class Sell(CargoOrder):
    do: Literal["sell"] = "sell"


@dataclass(frozen=True, kw_only=True)
class SeePrices:
    """The players learn what a ton of each of these goods fetches where she lies."""

    do: Literal["see_prices"] = "see_prices"
    prices: Annotated[dict[Name, Gold], Field(min_length=1, max_length=MOST_GOODS)]


@dataclass(frozen=True, kw_only=True)
class ShareOut:
    do: Literal["share_out"] = "share_out"
    amount: Gold
    # By officer's id.
    shares: Annotated[dict[Id, Shares], Field(max_length=limits.OFFICERS)] = field(
        default_factory=dict
    )
    hand_share: Shares = 1
    # Her prize crews, who share as if aboard: their names by id, and how many hands.
    away: Annotated[dict[Id, Name], Field(max_length=limits.OFFICERS)] = field(default_factory=dict)
    hands_away: limits.Hands = 0


@dataclass(frozen=True, kw_only=True)
class Appoint:
    """Gives a post to an officer, who comes aboard if new, or leaves it vacant."""

    do: Literal["appoint"] = "appoint"
    post: Id
    officer: Person | None = None
    # Whoever held the post is dead or gone, and not just relieved of it.
    former_leaves: bool = False


@dataclass(frozen=True, kw_only=True)
class AmendOfficer:
    """Changes an officer's name and figures, but not their posts."""

    do: Literal["amend_officer"] = "amend_officer"
    officer: Person


@dataclass(frozen=True, kw_only=True)
class SetState:
    do: Literal["set_state"] = "set_state"
    person: Id
    state: PersonState
    until: Until | None = None
    reason: Text = ""
    # A new title or note, so that all of one edit is one step.
    title: Title | None = None
    note: Text | None = None


@dataclass(frozen=True, kw_only=True)
class NameTheLost:
    """Says who was among the hands lost today."""

    do: Literal["name_the_lost"] = "name_the_lost"
    people: Annotated[list[Id], Field(min_length=1, max_length=limits.OFFICERS)]
    state: Literal["dead", "away"] = "dead"


@dataclass(frozen=True, kw_only=True)
class Incident:
    """What the rules did not cause. With no `components`, damage goes to the hull and repair
    to everything. Positive `miles` bring her nearer her goal."""

    do: Literal["incident"] = "incident"
    title: Name
    # Tells one incident's dice from another's on the same day.
    number: Annotated[int, Field(ge=1)] = 1
    damage: PackDice | None = None
    damage_type: Name = "bludgeoning"
    threshold: bool = True
    repair: Hp = 0
    components: list[Id] = field(default_factory=list)
    quality: Annotated[int, Field(ge=-20, le=20)] = 0
    hands: Annotated[int, Field(ge=-limits.HANDS, le=limits.HANDS)] = 0
    seaworthiness: Annotated[int, Field(ge=-limits.SEAWORTHINESS, le=limits.SEAWORTHINESS)] = 0
    miles: Annotated[float, Field(ge=-limits.MILES, le=limits.MILES)] = 0
    food: Annotated[float, Field(ge=-limits.STORES, le=limits.STORES)] = 0
    water: Annotated[float, Field(ge=-limits.STORES, le=limits.STORES)] = 0
    gold: Annotated[float, Field(ge=-limits.GOLD, le=limits.GOLD)] = 0
    appoint: Appoint | None = None
    # A fight's title is the headline of its day.
    fight: bool = False
    # The GM's own telling of a fight, which the log gives in place of its own.
    text: Text = ""
    blows: Annotated[list[Blow], Field(max_length=limits.COMPONENTS)] = field(default_factory=list)
    casualties: Annotated[list[Fate], Field(max_length=limits.OFFICERS)] = field(
        default_factory=list
    )
    loot: Annotated[list[Buy], Field(max_length=MOST_LOTS)] = field(default_factory=list)
    lost: Annotated[list[Sell], Field(max_length=MOST_LOTS)] = field(default_factory=list)
    # With it, the coin and cargo that she gains or loses come from the other ship or go to her.
    theirs: TheirHalf | None = None
    # For one that moves her. One that joins a paused day meets that day's land.
    land: LandRef | None = None

    @model_validator(mode="before")
    @classmethod
    def _typed(cls, table: Any) -> Any:
        return with_damage_type(table, "damage", "damage_type")


@dataclass(frozen=True, kw_only=True)
class CallForSkill:
    """Each of these people rolls a d20. What comes of it is for the GM to say."""

    do: Literal["call_for_skill"] = "call_for_skill"
    skill: Id
    name: Name
    people: Annotated[list[Id], Field(min_length=1, max_length=limits.OFFICERS)]
    dc: Dc | None = None
    secret: bool = False
    reason: Title = ""
    # Tells one call's dice from another's on the same day.
    number: Annotated[int, Field(ge=1)] = 1


@dataclass(frozen=True, kw_only=True)
class Decide:
    """Only for the log: a question that was put to the table, and the GM's word on it."""

    do: Literal["decide"] = "decide"
    question: Text
    choice: Name
    is_place: bool = False
    votes: limits.Count = 0
    voters: limits.Count = 0


@dataclass(frozen=True, kw_only=True)
class Correct:
    """An edit to her sheet. Only what differs between `before` and `after` is changed."""

    do: Literal["correct"] = "correct"
    before: Sheet
    after: Sheet
    room: Room | None = None
    # A ship that was wrecked or seized is the party's again.
    recovers: bool = False
    reason: Text = ""
    # The officer whose player made it, or "" for the GM.
    by: Id | Literal[""] = ""

    @property
    def is_empty(self) -> bool:
        return self.before == self.after and not (self.room or self.recovers)


@dataclass(frozen=True, kw_only=True)
class EndMutiny:
    do: Literal["end_mutiny"] = "end_mutiny"
    outcome: Literal["quelled", "deposed", "seized"]
    captain: Person | None = None
    ringleader: Fate | None = None


@dataclass(frozen=True, kw_only=True)
class EndSwamping:
    do: Literal["end_swamping"] = "end_swamping"
    outcome: Literal["bailed", "foundered"]


@dataclass(frozen=True, kw_only=True)
class EndWreck:
    do: Literal["end_wreck"] = "end_wreck"
    outcome: Literal["lost", "afloat"]


@dataclass(frozen=True, kw_only=True)
class EndInPort:
    """The port where she lies becomes her destination."""

    do: Literal["end_in_port"] = "end_in_port"


@dataclass(frozen=True, kw_only=True)
class CallOff:
    do: Literal["call_off"] = "call_off"
    reason: Text = ""


@dataclass(frozen=True, kw_only=True)
class SetOptions:
    do: Literal["set_options"] = "set_options"
    options: Options
    # For a voyage that takes up cargo, whose state has not needed it until now.
    room: Room | None = None


@dataclass(frozen=True, kw_only=True)
class Reroute:
    """Replaces the legs that lie ahead."""

    do: Literal["reroute"] = "reroute"
    legs: Annotated[list[Leg], Field(min_length=1, max_length=limits.LEGS)]


@dataclass(frozen=True, kw_only=True)
class AdoptRules:
    """Run with the new pack, to fit the voyage to it."""

    do: Literal["adopt_rules"] = "adopt_rules"


@dataclass(frozen=True, kw_only=True)
class FaceHazard:
    """One hazard alone, with no day around it."""

    do: Literal["face_hazard"] = "face_hazard"
    hazard: ChosenHazard


@dataclass(frozen=True, kw_only=True)
class EncounterNow:
    """Draws an encounter, whatever the switch says, and takes no time."""

    do: Literal["encounter"] = "encounter"
    # Tells its dice from another's on the same day.
    number: limits.Count = 0
    met: tuple[Name, ...] = ()
    names_taken: tuple[Name, ...] = ()
    land: LandRef | None = None


@dataclass(frozen=True, kw_only=True)
class Meet:
    """Brings another ship to the card, and takes no time. With no `response`, the GM is asked."""

    do: Literal["meet"] = "meet"
    ship: OtherShip
    response: Response | None = None


@dataclass(frozen=True, kw_only=True)
class GiveChase:
    """It takes no time. With no `ship`, it is with the one that she has stopped for."""

    do: Literal["chase"] = "chase"
    aim: ChaseAim
    ship: OtherShip | None = None


@dataclass(frozen=True, kw_only=True)
class ChaseRound:
    do: Literal["chase_round"] = "chase_round"
    gambit: Gambit | None = None
    # Who tries it. None leaves a ruse to the best at it.
    officer: Id | None = None
    # Land is in sight, or her map has none and so the GM judges.
    near_land: bool = True


@dataclass(frozen=True, kw_only=True)
class EndChase:
    do: Literal["end_chase"] = "end_chase"
    outcome: Literal["alongside", "escaped"]
    reason: Text = ""


@dataclass(frozen=True, kw_only=True)
class Speak:
    """What passes with the ship that she has stopped for, where no dice are rolled."""

    do: Literal["speak"] = "speak"
    word: Word


@dataclass(frozen=True, kw_only=True)
class Regroup:
    """Her company changes. The names are only for her log."""

    do: Literal["regroup"] = "regroup"
    company: Company | None
    joined: Names = field(default_factory=list)
    parted: Names = field(default_factory=list)
    # They parted because they were wrecked.
    lost: bool = False
    flagship: Name | None = None
    prize: Name | None = None
    captor: Name | None = None
    # The prize's id, if she was the ship that her captor had stopped for.
    other: Id | None = None
    # For a ship that joins.
    station: Station | None = None


@dataclass(frozen=True, kw_only=True)
class KeepStation:
    """A consort does what her flagship has done, where that took no time."""

    do: Literal["keep_station"] = "keep_station"
    station: Station


@dataclass(frozen=True, kw_only=True)
class Send:
    do: Literal["send"] = "send"
    to: Name
    load: Consignment


@dataclass(frozen=True, kw_only=True)
class Receive:
    do: Literal["receive"] = "receive"
    sender: Name
    load: Consignment
    # Takes command of a prize.
    master: Person | None = None


@dataclass(frozen=True, kw_only=True)
class SetAim:
    """With no `status`, she only gives up her share of the goods for another ship's order.

    `lands` is the id of a passenger whom the aim has brought to their port.
    """

    do: Literal["set_aim"] = "set_aim"
    key: Id
    title: Name
    secret: bool = False
    status: AimOutcome | None = None
    turn: limits.Count = 0
    clock_day: ClockDay = 0
    days_left: ClockDay | None = None
    lots: Annotated[list[Lot], Field(max_length=MOST_LOTS)] = field(default_factory=list)
    lands: Id | None = None
    reward: Gold = 0


@dataclass(frozen=True, kw_only=True)
class MoveCounter:
    do: Literal["move_counter"] = "move_counter"
    key: Id
    name: Name
    secret: bool = False
    top: Top
    value: Pips
    by: Move
    clock_day: ClockDay = 0


# What may join a day that has paused.
AnyChange = (
    Appoint | AmendOfficer | SetState | NameTheLost | Incident | Decide | Correct | Buy | Sell
)
Change = Annotated[AnyChange, Field(discriminator="do")]

Command = Annotated[
    Depart
    | Day
    | Anchor
    | AnchorDay
    | Steer
    | PortDay
    | Refit
    | Trade
    | BuyComponent
    | SellComponent
    | SellPrize
    | ChangeHands
    | TakeWork
    | Hear
    | Buy
    | Sell
    | SeePrices
    | ShareOut
    | Appoint
    | AmendOfficer
    | SetState
    | NameTheLost
    | Incident
    | CallForSkill
    | Decide
    | Correct
    | EndMutiny
    | EndSwamping
    | EndWreck
    | CallOff
    | EndInPort
    | SetOptions
    | Reroute
    | AdoptRules
    | EncounterNow
    | Meet
    | GiveChase
    | ChaseRound
    | EndChase
    | Speak
    | Regroup
    | KeepStation
    | Send
    | Receive
    | SetAim
    | MoveCounter
    | FaceHazard,
    Field(discriminator="do"),
]


def land_of(command: Command) -> LandRef | None:
    return command.land if isinstance(command, Day | AnchorDay | EncounterNow | Incident) else None

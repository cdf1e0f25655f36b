"""Drawing a ship from the pack's table of traffic."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import Field

from common.names import name_key, unused_name
from hazards.engine import limits
from hazards.engine.cargo import MOST_GOODS, TON_PLACES, Lot, stored_key
from hazards.engine.dice import Dice, SeededDice, Thrower
from hazards.engine.limits import Name
from hazards.engine.others import OtherShip
from hazards.engine.packs.schema import Pack
from hazards.engine.packs.traffic import TrafficKind
from hazards.engine.presets import PRESETS
from hazards.engine.route import Spot

T = TypeVar("T")
GoodsNames = Annotated[tuple[Name, ...], Field(max_length=MOST_GOODS)]

# How many kinds of goods a port sends out, where the GM has marked none as plentiful.
_STAPLES = 3
# Nobody fills a hold with silk: no lot is worth more than so many tons of middling goods.
_RICHEST_LOT = 25


@dataclass(frozen=True, slots=True)
class HomePort:
    """Where a ship comes from, and what the GM has said of its market."""

    name: Name
    plentiful: GoodsNames = ()
    scarce: GoodsNames = ()


@dataclass(frozen=True, slots=True)
class DrawnShip:
    name: str
    kind: str
    preset: str
    pace: float
    skill: int
    flag: str
    hands: int
    purse: float
    cargo: tuple[Lot, ...]
    id: str
    hostile: bool

    def lying(self, at: Spot) -> OtherShip:
        told = ("id", "name", "kind", "preset", "pace", "skill", "flag", "hands", "purse")
        return OtherShip(at=at, cargo=[*self.cargo], **{it: getattr(self, it) for it in told})


@dataclass(frozen=True, slots=True)
class _Cup:
    """These rolls are kept out of the step's record, where they would tell what she carries."""

    dice: Thrower
    day: int
    key: str

    def roll(self, what: str, sides: int) -> int:
        return self.dice.throw(self.day, f"{self.key}.{what}", 1, sides)[0]

    def pick(self, what: str, among: Sequence[T]) -> T:
        return among[self.roll(what, len(among)) - 1]

    def total(self, what: str, dice: Dice) -> int:
        key = f"{self.key}.{what}"
        faces = self.dice.throw(self.day, key, dice.count, dice.sides) if dice.count else []
        return max(0, dice.total(sum(faces + dice.throw_more(self.dice, self.day, key))))


def draw(
    pack: Pack,
    dice: Thrower,
    day: int,
    key: str,
    *,
    port: HomePort | None = None,
    kind: str = "",
    taken: Collection[str] = (),
) -> DrawnShip:
    """Rolls `<key>.kind`, `.name` and so on. A `kind` that the table lacks is left to the dice."""
    cup, table = _Cup(dice, day, key), pack.traffic
    faces = [row for row in table.rows for _ in range(row.weight)]
    row = table.kind(kind) or cup.pick("kind", faces)
    if row.flags or not port:
        flag = cup.pick("flag", row.flags or table.flags or [""])
    else:
        flag = _custom_of(port).pick("flag", table.flags or [""])
    return DrawnShip(
        name=_name(cup, row, {name_key(name) for name in taken}),
        kind=row.name,
        preset=row.preset,
        pace=row.pace,
        skill=row.skill,
        flag=flag,
        hands=min(limits.HANDS, cup.total("hands", row.hands)),
        purse=float(cup.total("purse", row.purse)),
        cargo=_cargo(pack, cup, row, row.goods or _exports(pack, port)),
        id=drawn_id(dice, day, key),
        hostile=row.hostile,
    )


def of_preset(pack: Pack, dice: Thrower, key: str, taken: Collection[str]) -> OtherShip:
    """With her usual hands and an empty hold. Only her name is left to the dice."""
    preset, drawn = PRESETS[key], draw(pack, dice, 0, "ship", taken=taken)
    pace = max(part.pace or 0 for part in preset.components)
    skill, hands = pack.others.skill, preset.hands
    return OtherShip(id=drawn.id, name=drawn.name, preset=key, pace=pace, skill=skill, hands=hands)


def drawn_id(dice: Thrower, day: int, key: str) -> str:
    """The same when the day is played again, and like no other in the campaign."""
    return "drawn-" + "".join(f"{face - 1:03}" for face in dice.throw(day, f"{key}.id", 5, 1000))


def _custom_of(port: HomePort) -> _Cup:
    """Dice that fall alike for every ship from one port."""
    return _Cup(SeededDice(stored_key(port.name)), 0, "port")


def _name(cup: _Cup, row: TrafficKind, taken: set[str]) -> str:
    names = row.names or [row.name]
    free = [name for name in names if name_key(name) not in taken]
    return unused_name(cup.pick("name", free or names), taken, limits.NAME_LENGTH)


def _exports(pack: Pack, port: HomePort | None) -> list[str]:
    goods = [each.name for each in pack.cargo.goods]
    if port is None:
        return goods
    if port.plentiful:
        return list(port.plentiful)
    scarce = {name_key(name) for name in port.scarce}
    left = [name for name in goods if name_key(name) not in scarce]
    return sorted(left, key=lambda name: _custom_of(port).roll(stored_key(name), 1000))[:_STAPLES]


def _cargo(pack: Pack, cup: _Cup, row: TrafficKind, goods: Sequence[str]) -> tuple[Lot, ...]:
    room = PRESETS[row.preset].cargo_tons * row.laden_percent / 100
    if not (room and goods):
        return ()
    prices = {name_key(each.name): each.price for each in pack.cargo.goods}
    richest = _RICHEST_LOT * sorted(prices.values())[len(prices) // 2] if prices else 0
    picked = {name_key(it): it for it in (cup.pick(f"goods.{n}", goods) for n in (1, 2))}
    lots = []
    for number, (key, name) in enumerate(picked.items(), 1):
        most = room / len(picked)
        if richest and prices.get(key):
            most = min(most, richest / prices[key])
        tons = most * (4 + cup.roll(f"tons.{number}", 6)) / 10
        if tons := round(tons, 0 if tons >= 2 else TON_PLACES - 1):
            lots.append(Lot(name, tons))
    return tuple(lots)

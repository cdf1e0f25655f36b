"""What a port's market asks today.

Its dice are thrown when a ship first comes, and again for the first to be there after they have
run out. That is worked out from the logs, so looking at a market writes nothing.
"""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from cargo import logs
from cargo.models import Market
from charts.models import Place
from common.names import name_key
from hazards.engine.cargo import stored_key
from hazards.engine.events import Event
from hazards.engine.events.anchor import Anchored, LayAtAnchor
from hazards.engine.events.orders import Departed
from hazards.engine.events.port import LayInPort
from hazards.engine.events.sailing import Arrived, MadePort
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import markets
from hazards.engine.rules.cargo import market_place
from voyages.models import Voyage

_CALLS = (Departed, MadePort, Arrived, LayInPort, Anchored, LayAtAnchor)


@dataclass(frozen=True, slots=True)
class Quote:
    goods: str
    usual: float
    supply: str
    suggested: float
    overruled: float | None

    @property
    def price(self) -> float:
        return self.suggested if self.overruled is None else self.overruled


class _Visit(NamedTuple):
    ship_id: int
    # The days of all her voyages so far.
    ships_day: int
    # None for a day that was played before the campaign had a clock.
    clock_day: int | None


@dataclass
class _Throw:
    """One set of prices. Off the clock, each ship counts from when she first saw them."""

    clock_day: int | None
    first_seen: dict[int, int] = field(default_factory=dict)

    def age(self, visit: _Visit) -> int | None:
        if self.clock_day is not None and visit.clock_day is not None:
            return visit.clock_day - self.clock_day
        seen = self.first_seen.get(visit.ship_id)
        return None if seen is None else visit.ships_day - seen


def market_at(campaign_id: int, port: str) -> Market:
    """Unsaved, if the GM has said nothing of it."""
    markets, key = Market.objects.filter(campaign=campaign_id), stored_key(port)
    names = set(map(name_key, _names(campaign_id, port)))
    alike = [each for each in markets.values_list("key", flat=True) if name_key(each) in names]
    # An older campaign may have notes under each of two spellings.
    found = markets.get(key=key if key in alike else alike[0]) if alike else None
    return found or Market(campaign_id=campaign_id, name=port, key=key)


def _names(campaign_id: int, port: str) -> list[str]:
    """All that it has been called, oldest first."""
    renamed = Place.objects.filter(campaign=campaign_id).exclude(former_names=[])
    return next((it.names for it in renamed if name_key(port) in map(name_key, it.names)), [port])


def where_she_lies(voyage: Voyage) -> str:
    """Her market by its present name, or "" if she is at none."""
    port = market_place(voyage.last_step.state)
    return _names(voyage.ship.campaign_id, port)[-1]


def is_at(voyage: Voyage, port: str) -> bool:
    return name_key(where_she_lies(voyage)) == name_key(port)


def quotes(voyage: Voyage, port: str) -> list[Quote]:
    """As this ship would find them if she were there today."""
    pack, market = voyage.last_step.pack, market_at(voyage.ship.campaign_id, port)
    prices = markets.suggested_prices(pack, seed_of(voyage, port), market.supply)
    found = []
    for goods in pack.cargo.goods:
        key = stored_key(goods.name)
        supply, overruled = market.supply.get(key, ""), market.prices.get(key)
        found.append(Quote(goods.name, goods.price, supply, prices[goods.name], overruled))
    return found


def seed_of(voyage: Voyage, port: str) -> str:
    """For all that the dice say of that port, for as long as its prices hold."""
    voyages = logs.campaign_voyages(voyage.ship.campaign_id)
    days_before, sailed = {}, Counter[int]()
    for each in voyages:
        days_before[each.pk] = sailed[each.ship_id]
        sailed[each.ship_id] += each.day

    def visit(during: Voyage, day: int) -> _Visit:
        clock_day = None if day < during.days_off_clock else during.start_day + day
        return _Visit(during.ship_id, days_before[during.pk] + day, clock_day)

    pack, throws = voyage.last_step.pack, list[_Throw]()
    names = _names(voyage.ship.campaign_id, port)
    keys, calls = set(map(name_key, names)), logs.logged(voyages, _CALLS)
    calls = [call for call in calls if name_key(_place(call.event)) in keys]
    for call in calls:
        _throw_for(visit(call.voyage, call.day), throws, pack)
    # However the port is called now, its dice go by its first name in the log.
    port_key = stored_key(_place(calls[0].event) if calls else names[0])
    number = _throw_for(visit(voyage, voyage.day), throws, pack)
    # The campaign's first voyage lends its secret seed, which is exported with the rest.
    return hashlib.sha256(f"{voyages[0].seed}/{port_key}/{number}".encode()).hexdigest()


def _place(event: Event) -> str:
    return str(event.origin if isinstance(event, Departed) else event.figures["place"])


def _throw_for(visit: _Visit, throws: list[_Throw], pack: Pack) -> int:
    """The index of the prices that she finds, which are added to `throws` if they are new."""
    ages = [throw.age(visit) for throw in throws]
    for number, age in enumerate(ages):
        if age is not None and markets.prices_hold(pack, age):
            return number
    if not ages or ages[-1] is not None:
        throws.append(_Throw(visit.clock_day))
    throws[-1].first_seen[visit.ship_id] = visit.ships_day
    return len(throws) - 1

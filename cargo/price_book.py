"""The prices that the players have seen: those that the GM showed, and those of their own deals."""

from dataclasses import dataclass

from cargo import logs
from common.names import name_key
from hazards.engine.events.cargo import Bought, Deal, PricesSeen, Sold
from voyages.log.places import Gazetteer


@dataclass(frozen=True, slots=True)
class Seen:
    # For a ton.
    price: float
    when: str


@dataclass(frozen=True, slots=True)
class PriceBook:
    ports: list[str]
    # Each kind of goods, with the latest price at each port, if they have seen one there.
    rows: list[tuple[str, list[Seen | None]]]


def price_book(campaign_id: int) -> PriceBook:
    """A price stays seen when its voyage is archived."""
    voyages = logs.campaign_voyages(campaign_id)
    numbers = {voyage: number for number, voyage in enumerate(voyages, start=1)}
    see = logs.players_sight(Gazetteer(campaign_id).names(for_gm=False))
    ports: dict[str, str] = {}
    goods: dict[str, str] = {}
    latest: dict[tuple[str, str], Seen] = {}
    sightings = logs.logged(voyages, (PricesSeen, Bought, Sold))
    for each in sorted(sightings, key=lambda it: (it.clock_day, it.voyage.pk)):
        event = see(each.event, each.voyage)
        if isinstance(event, PricesSeen):
            prices = event.prices
        elif isinstance(event, Deal) and event.place and event.price:
            prices = {event.goods: round(event.price / event.tons, 2)}
        else:
            continue
        when = each.voyage.date(each.day) or f"voyage {numbers[each.voyage]}, day {each.day}"
        ports[name_key(event.place)] = event.place
        for name, price in prices.items():
            goods[name_key(name)] = name
            latest[name_key(name), name_key(event.place)] = Seen(price, when)
    return PriceBook(
        list(ports.values()),
        [(goods[key], [latest.get((key, port)) for port in ports]) for key in sorted(goods)],
    )

"""What she does in port, in words. However many deals she makes, they are told as one."""

from collections import Counter
from collections.abc import Iterable, Iterator

from common.measures import money
from common.words import listed
from hazards.engine.cargo import Lot
from hazards.engine.events import Event, all_of, cargo, port
from hazards.engine.events.base import Public
from hazards.engine.events.company import Crossing, HandsCrossed, PartedCompany, PersonCrossed
from hazards.engine.events.crew import HandsChanged
from hazards.engine.events.hold import Payment, PurseChanged, StoresChanged
from voyages.log.aloud import aloud
from voyages.log.cargo import lot_words
from voyages.log.sentences import sentence
from voyages.log.telling import Telling
from voyages.log.words import capital, count, part, stopped

# A change in the purse is all that the players see of a secret deal.
_ALSO_BUSINESS = (port.RefitOrdered, PurseChanged)


class Dealings(Payment):
    """It is never stored, but gathered for the story."""

    deals: Public[list[Event]]


def deals_among(events: Iterable[Event]) -> list[Event]:
    """With the hands and stores that each visit to the chandler brought."""
    deals: list[Event] = []
    buying = False
    for event in events:
        brought = buying and isinstance(event, HandsChanged | StoresChanged) and event.amount > 0
        at_market = isinstance(event, cargo.Deal) and event.place and event.price
        buying = brought or isinstance(event, port.Traded)
        if buying or at_market or isinstance(event, port.ComponentBought | port.ComponentSold):
            deals.append(event)
    return deals


def gathered(events: list[Event]) -> list[Event]:
    """The deals become one event, where the first of them stood."""
    events = without_paying_off(events)
    deals = deals_among(events)
    if len(all_of(Payment, deals)) < 2:
        return events
    later = set(map(id, deals[1:]))
    return [Dealings(deals=deals) if it is deals[0] else it for it in events if id(it) not in later]


def without_paying_off(events: list[Event]) -> list[Event]:
    """The sale of a prize tells of her people itself, and what else came across is only figures."""
    sold = {each.name for each in all_of(port.PrizeSold, events)}
    return [
        event
        for event in events
        if not (isinstance(event, PartedCompany) and event.ship in sold)
        and not (isinstance(event, Crossing) and event.received and event.other in sold)
    ]


def is_port_business(events: list[Event]) -> bool:
    """Whether a day in port held nothing but its routine, deals and the yard's work."""
    deals = set(map(id, deals_among(events)))
    return bool(all_of(port.LayInPort, events)) and all(
        id(it) in deals or it.is_routine(in_port=True) or isinstance(it, _ALSO_BUSINESS)
        for it in events
    )


def of_a_stay(events: list[Event]) -> str:
    refits = [aloud(each, Telling()) for each in all_of(port.RefitOrdered, events)]
    return " ".join([*_told(deals_among(events)), *refits])


@aloud.register
def _dealings(event: Dealings, telling: Telling) -> str:
    return " ".join(_told(event.deals))


def _told(deals: list[Event]) -> Iterator[str]:
    trade = []
    if sales := all_of(cargo.Sold, deals):
        profit = round(sum(each.profit for each in sales), 2)
        how = "at a profit" if profit > 0 else "at a loss" if profit else "at cost"
        trade.append(f"sold {_lots(sales)} {how}")
    if purchases := all_of(cargo.Bought, deals):
        trade.append(f"bought {_lots(purchases)}")
    if trade:
        yield f"At {[*sales, *purchases][0].place} she {', and '.join(trade)}."
    taken_on = sorted({each.store for each in all_of(StoresChanged, deals)})
    chandlery = [f"she took on {listed(taken_on)}"] if taken_on else []
    if hands := sum(each.amount for each in all_of(HandsChanged, deals)):
        chandlery.append(f"{count(hands, 'hand')} signed on")
    if chandlery:
        yield capital(f"{', and '.join(chandlery)}.")
    yard = []
    if removed := all_of(port.ComponentSold, deals):
        yard.append(f"bought {listed(part(each.name) for each in removed)}")
    if fitted := Counter(each.name.lower() for each in all_of(port.ComponentBought, deals)):
        new = (_new(name) if n == 1 else _several(n, name) for name, n in fitted.items())
        yard.append(f"fitted her with {listed(new)}")
    if yard:
        yield stopped(f"The yard {', and '.join(yard)}")


def _lots(deals: Iterable[cargo.Deal]) -> str:
    tons: dict[tuple[str, str], float] = {}
    for each in deals:
        tons[each.goods, each.owner] = tons.get((each.goods, each.owner), 0) + each.tons
    return listed(lot_words(Lot(goods, it, owner=owner)) for (goods, owner), it in tons.items())


def _new(name: str) -> str:
    return f"new {name}" if name.endswith("s") else f"a new {name}"


def _several(number: int, name: str) -> str:
    if name.endswith("s"):
        return f"{count(number, 'set')} of new {name}"
    return count(number, f"new {name}")


@sentence.register
def _component_bought(event: port.ComponentBought) -> str:
    return f"The yard fitted her with {_new(event.name.lower())}, for {money(event.price)}."


@sentence.register
def _component_sold(event: port.ComponentSold) -> str:
    return f"The yard bought {part(event.name)}, for {money(event.price)}."


@aloud.register
def _component_aloud(event: port.ComponentBought | port.ComponentSold, telling: Telling) -> str:
    return " ".join(_told([event]))


@sentence.register
def _prize_sold(event: port.PrizeSold) -> str:
    return f"{event.name} was sold for {money(event.price)}."


@aloud.register
def _prize_sold_aloud(event: port.PrizeSold, telling: Telling) -> str:
    def came(kind: type[HandsCrossed | PersonCrossed]) -> list[Event]:
        return [it for it in all_of(kind, telling.events) if it.received and it.other == event.name]

    people = [each.name for each in all_of(PersonCrossed, came(PersonCrossed))]
    hands = sum(each.hands for each in all_of(HandsCrossed, came(HandsCrossed)))
    people += [count(hands, "hand")] if hands else []
    return f"{event.name} found a buyer{f', and {listed(people)} came aboard' * bool(people)}."


@sentence.register
def _changed_hands(event: port.ChangedHands) -> str:
    return f"She was sold at {event.place}, for {money(event.price)}."


@sentence.register
def _talk(event: port.TalkHeard) -> str:
    return f"There was talk on the quay at {event.place}: “{stopped(event.text)}”"


@sentence.register
def _work_taken(event: port.WorkTaken) -> str:
    if event.as_passenger:
        return f"{event.client} came aboard as a passenger."
    return f"{event.client} had freight for her."


@aloud.register
def _work_taken_aloud(event: port.WorkTaken, telling: Telling) -> str:
    """Freight is told as it comes aboard, with its owner's name."""
    return sentence(event) if event.as_passenger else ""

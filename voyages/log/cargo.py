"""Cargo, markets and shares in words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from common.measures import money
from hazards.engine.cargo import Lot, in_tons
from hazards.engine.events import cargo
from hazards.engine.events.company import CargoPassed
from voyages.log.aloud import aloud
from voyages.log.company import handed_over
from voyages.log.sentences import sentence
from voyages.log.telling import Telling
from voyages.log.words import capital, count


def lot_words(lot: Lot | cargo.LotEvent) -> str:
    whose = f"{lot.owner}’s " if lot.owner else ""
    return f"{in_tons(lot.tons)} of {whose}{lot.goods}{' (secret)' * lot.secret}"


def spoken_lots(lots: Iterable[cargo.LotEvent]) -> Iterator[str]:
    """As they are read aloud: “six tons of brandy”. Like lots are added up."""
    tons: dict[tuple[str, str], float] = defaultdict(float)
    for lot in lots:
        tons[lot.goods, lot.owner] += lot.tons
    for (goods, owner), weight in tons.items():
        amount = count(weight, "ton") if weight == round(weight) else in_tons(weight)
        yield f"{amount} of {owner and f'{owner}’s '}{goods.lower() if goods.isalpha() else goods}"


def profit_words(profit: float) -> str:
    if not profit:
        return "at cost"
    return f"at a {'profit' if profit > 0 else 'loss'} of {money(abs(profit))}"


def _at(event: cargo.Deal) -> str:
    return f" at {event.place}" if event.place else ""


@sentence.register
def _bought(event: cargo.Bought) -> str:
    if not event.price:
        return f"She took aboard {lot_words(event)}{_at(event)}."
    return f"She bought {lot_words(event)}{_at(event)} for {money(event.price)}."


@sentence.register
def _sold(event: cargo.Sold) -> str:
    if event.price:
        sale = f"{lot_words(event)}{_at(event)} for {money(event.price)}"
        return f"She sold {sale}, {profit_words(event.profit)}."
    if event.place:
        return f"She landed {lot_words(event)}{_at(event)}."
    return f"{capital(lot_words(event))} went over the side."


@sentence.register
def _cargo_lost(event: cargo.CargoLost) -> str:
    return f"She lost {lot_words(event)}."


@sentence.register
def _prices_seen(event: cargo.PricesSeen) -> str:
    return f"The prices at {event.place} went into the price book."


@sentence.register
def _shared_out(event: cargo.SharedOut) -> str:
    hands = f", and each hand had {money(event.a_hand)}" if event.a_hand else ""
    return f"The company shared out {money(event.amount)}{hands}."


@sentence.register
def _share_paid(event: cargo.SharePaid) -> str:
    return f"{event.name} had {money(event.amount)}."


@aloud.register
def _deal_aloud(event: cargo.Deal, telling: Telling) -> str:
    if not event.price:
        return sentence(event)
    if not isinstance(event, cargo.Sold):
        return f"She bought {lot_words(event)}{_at(event)}."
    how = "at a profit" if event.profit > 0 else "at a loss" if event.profit else "at cost"
    return f"She sold {lot_words(event)}{_at(event)}, {how}."


@aloud.register
def _left_to_the_account(event: cargo.PricesSeen | cargo.SharePaid, telling: Telling) -> str:
    return ""


@sentence.register
def _passed(event: CargoPassed) -> str:
    return handed_over(event, lot_words(event))

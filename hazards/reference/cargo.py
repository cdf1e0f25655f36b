"""Cargo, markets and shares."""

from collections.abc import Iterator

from common.measures import money
from common.words import counted
from hazards.reference.parts import Entry, ReferenceContext, ReferenceTable, Rule, Section, ruling


def sections(reading: ReferenceContext) -> Iterator[Section]:
    if reading.plays("cargo"):
        yield Section("cargo", "Cargo and markets", list(_cargo(reading)))
        yield Section("shares", "Shares", list(_shares(reading)))


def _cargo(reading: ReferenceContext) -> Iterator[Entry]:
    market = reading.pack.market
    yield ruling(
        "Buying and selling take no time, and can be done anywhere. For nothing, they are plunder "
        "and jettison. She cannot spend more than the purse holds, or sell more than she carries."
    )
    yield ruling("With more tons aboard than her cargo room, she is slowed.")
    yield Rule(
        market.source,
        f"A market asks {market.base_percent}% of the usual price, plus "
        f"{market.step_percent}% for each point of {market.dice}. Plentiful goods fetch "
        f"{market.plentiful_percent}% of that, and scarce ones {market.scarce_percent}%. Its "
        f"prices hold for {counted(market.days, 'day')}, for every ship. The GM may name another.",
    )
    # Players have their price book, of what they have seen for themselves.
    if reading.pack.cargo.goods and not reading.for_players:
        rows = [(each.name, money(each.price, trim=True)) for each in reading.pack.cargo.goods]
        yield ReferenceTable(reading.pack.cargo.source, "Usual prices", ("Goods", "A ton"), rows)


def _shares(reading: ReferenceContext) -> Iterator[Entry]:
    rules = reading.pack.shares
    yield ruling(
        "A sum from the purse is divided by shares. Each person’s part is rounded down to a "
        "hundredth, and what is left over stays in the purse."
    )
    yield Rule(
        rules.source,
        f"If each hand gets the pay of {counted(rules.pleases_from_days, 'day')} or more, quality "
        f"rises by {rules.gain}.",
    )

"""The shipyard's trade, and work on offer."""

from collections.abc import Iterator

from common.measures import distance, money
from common.words import counted
from hazards.engine.rules.work import RATED_MILES
from hazards.reference.parts import Entry, ReferenceContext, ReferenceTable, Rule, Section


def sections(reading: ReferenceContext) -> Iterator[Section]:
    if reading.plays("cargo") or reading.plays("wages"):
        yield Section("yard", "The yard, and work", list(_entries(reading)))


def _entries(reading: ReferenceContext) -> Iterator[Entry]:
    yard, work = reading.pack.yard, reading.pack.work
    if rows := [(it.name, f"{it.hp:,}", money(it.price, trim=True)) for it in yard.components]:
        yield ReferenceTable(yard.source, "Components for sale", ("Component", "HP", "Price"), rows)
    yield Rule(
        yard.source,
        f"The yard pays {yard.pays_percent}% of what a thing is worth. A component is worth its "
        f"price, or if it has none {money(yard.hp_value, trim=True)} a hit point. A prize is worth "
        f"her components, and {money(yard.ton_value, trim=True)} for each ton of cargo room. "
        "Damage lowers each in proportion. A ship keeps her hull, a helm, and sails or oars.",
    )
    if work.offers:
        port = "port" if reading.plays("ports") else "harbour"
        yield Rule(
            work.source,
            f"A {port} has {counted(work.offers, 'offer')} of work, for the nearest "
            f"{counted(work.ports, port)} that the players know: freight for "
            f"{work.freight_percent}% of her cargo room, or a passenger. For each "
            f"{distance(RATED_MILES)} of the way, a ton pays {money(work.freight_rate, trim=True)} "
            f"and a passenger {money(work.fare, trim=True)}, times {work.pay_percent}%. She is "
            f"allowed {work.time_percent}% of her usual time, and {work.spare_days} days more.",
        )

"""The rules that a voyage switches on or off."""

from collections.abc import Iterator
from dataclasses import replace

from common.measures import money
from common.words import counted, score
from hazards.engine.cargo import in_tons
from hazards.engine.packs import built_in
from hazards.engine.packs.schema import Encounter
from hazards.reference.parts import (
    Entry,
    ReferenceContext,
    ReferenceTable,
    Rule,
    Section,
    on_a_roll,
    published,
    ruling,
)
from hazards.reference.seasons import suited


def sections(reading: ReferenceContext) -> Iterator[Section]:
    for switch, title, entries in (
        ("route", "The route", _route),
        ("ports", "Ports", _ports),
        ("stores", "Stores", _stores),
        ("wages", "Wages", _wages),
        ("heave_to", "Heaving to", _heave_to),
        ("navigation", "Navigation", _navigation),
        ("short_handed", "Short-handed", _short_handed),
        ("encounters", "Encounters", _encounters),
    ):
        if reading.plays(switch):
            yield Section(switch.replace("_", "-"), title, list(entries(reading)))
    yield Section("harbour", "Harbour", list(_harbour(reading)))


def _rate(price: float) -> str:
    return money(price, trim=True)


def _route(reading: ReferenceContext) -> Iterator[Entry]:
    yield ruling(
        "A run that passes a waypoint goes on along the next leg. The GM can change the route at "
        "sea."
    )
    if reading.wind:
        yield ruling("A leg may have a climate of its own.")


def _harbour(reading: ReferenceContext) -> Iterator[Entry]:
    yield ruling(
        "A ship that has arrived lies in harbour until she sets out again. She can stay, refit, "
        "hire and buy there, and the days go on counting."
    )
    if not reading.plays("ports"):
        yield from _ashore(reading)


def _ports(reading: ReferenceContext) -> Iterator[Entry]:
    yield ruling(
        "A run that reaches a port stops there. Nothing befalls her in port, but trouble that she "
        "brought in and has not ended is waiting when she sails."
    )
    yield from _ashore(reading)


def _ashore(reading: ReferenceContext) -> Iterator[Entry]:
    rules = reading.pack.port
    yield Rule(
        reading.whose("published", "port.leave_up_to_quality", "port.leave_gain"),
        f"Shore leave raises quality by {rules.leave_gain} a day while it is "
        f"{score(rules.leave_up_to_quality)} or less.",
    )
    yield Rule(
        reading.whose("published", "port.hp_price"),
        f"A refit costs {_rate(rules.hp_price)} for each hit point.",
    )
    yield Rule(
        reading.whose("ruling", "port.hp_a_day"),
        f"The yard mends {rules.hp_a_day} HP a day (the book’s rate is 1). The GM may change the "
        "days and the price. It is paid in advance, and work not done when she sails is forfeit.",
    )
    if reading.wind:
        yield Rule(
            reading.whose("ruling", "port.points_a_day", "port.point_price"),
            f"Meanwhile it restores seaworthiness and armour, {rules.points_a_day} of each a day "
            f"at {_rate(rules.point_price)} a point.",
        )
    yield Rule(
        reading.whose("ruling", "port.hand_price"),
        f"A hand signs on for {_rate(rules.hand_price)}.",
    )


def _stores(reading: ReferenceContext) -> Iterator[Entry]:
    rules, port = reading.pack.stores, reading.pack.port
    yield published("Everybody aboard uses one ration of food and one of water a day.")
    yield Rule(
        rules.source,
        f"Half rations use half, and cost {rules.loss} quality every "
        f"{counted(rules.half_rations_every, 'day')}. With no food, quality falls by {rules.loss} "
        f"a day from day {rules.hunger_from_day}. With no water it falls by as much from the "
        "first "
        + (
            f"day, and from day {rules.thirst_kills_from_day}, {rules.thirst_kills_percent}% of "
            "the hands die each day, at least one."
            if rules.thirst_kills_percent
            else "day."
        ),
    )
    yield ruling(
        "Hands, officers and passengers all count. A day without enough for everybody is a day "
        "without, and uses up what was left."
    )
    if reading.plays("ports"):
        yield Rule(
            reading.whose("ruling", "port.food_price", "port.water_price"),
            f"In port everybody eats ashore. A ration of food costs {_rate(port.food_price)}, and "
            f"one of water {_rate(port.water_price)}.",
        )


def _wages(reading: ReferenceContext) -> Iterator[Entry]:
    rules = reading.pack.wages
    yield Rule(
        reading.whose("published", "wages.a_day"), f"A hand earns {_rate(rules.a_day)} a day."
    )
    yield Rule(
        reading.whose("ruling", "wages.unpaid_loss"),
        "Wages build up, and are paid in harbour as far as the purse goes. Sailing with wages owed "
        f"costs {rules.unpaid_loss} quality.",
    )


def _heave_to(reading: ReferenceContext) -> Iterator[Entry]:
    rules = reading.pack.heave_to
    yield Rule(
        reading.whose("ruling", "heave_to.advantage"),
        f"Hove to for a day, she makes no way, and the {reading.post(rules.advantage)} has "
        "advantage on every check.",
    )
    if reading.wind:
        yield Rule(
            reading.whose("ruling", "heave_to.safe_up_to", "heave_to.recovery"),
            f"Up to wind strength {rules.safe_up_to}, Seamanship is rolled at the plain skill and "
            f"risks nothing. A success restores {rules.recovery} seaworthiness.",
        )


def _navigation(reading: ReferenceContext) -> Iterator[Entry]:
    rules, pack = reading.pack.navigation, reading.pack
    blind = pack.hazard_rules and any(hazard.hides_the_sky for hazard in pack.hazards.values())
    yield Rule(
        rules.source,
        f"The {reading.post(rules.post)} rolls {reading.check(rules)} against DC {rules.dc}"
        + (f", or {rules.blind_dc} when a hazard hides the sky" if blind else "")
        + ". On a failure she goes astray.",
    )
    if reading.plays("drift"):
        yield Rule(
            reading.whose("ruling", "effort.drift_degrees"),
            f"With drift, a failure in clear weather takes her only {pack.effort.drift_degrees}° "
            "off her course: a d2, 1 to the left and 2 to the right.",
        )
    yield ruling("It is rolled on each day that she moves, and fails if the post is vacant.")


def _short_handed(reading: ReferenceContext) -> Iterator[Entry]:
    rules = reading.pack.short_handed
    yield Rule(rules.source, f"With under {rules.under_percent}% of her usual hands she is slowed.")


def _encounters(reading: ReferenceContext) -> Iterator[Entry]:
    table = reading.pack.encounters
    if table.at_least > table.die:
        yield Rule("house", "The dice bring no encounters.")
    else:
        source = reading.whose("published", "encounters.die", "encounters.at_least")
        yield Rule(source, f"A day at sea brings an encounter when {on_a_roll(table)}.")
    yield ruling("An encounter stops the day, and is the GM’s secret until revealed.")
    yield ruling(
        "The GM may draw one at any time. One that brings a sail or a place is played where the "
        "day’s run ends, or at once if she could make harbour that day."
    )
    if not reading.for_players:
        rows = sorted(zip(table.spans, table.rows, strict=True), key=lambda each: each[0].low)
        yield ruling(
            "With seasons, one that names waters or seasons is drawn only in them. On a chart with "
            "land, one that names a distance from it is drawn only there."
        )
        # The standard table as it was before any row named where it suits.
        standard = built_in("standard").encounters.rows
        older = [
            replace(it, waters=None, seasons=None, within=None, beyond=None) for it in standard
        ]
        yield ReferenceTable(
            "ruling" if table.rows == older else reading.whose("ruling", "encounters.rows"),
            "What she meets",
            (f"d{len(table.by_face)}", "Encounter", "What is seen"),
            [(span, row.name, _described(row)) for span, row in rows],
        )


def _described(row: Encounter) -> str:
    return " ".join(filter(None, (row.text, suited(row), _brought(row))))


def _brought(row: Encounter) -> str:
    parts = [f"a sail ({row.sail})"] if row.sail else []
    parts += [f"{row.place} ({row.place_kind})"] if row.place else []
    if sheet := row.sheet:
        changes = {
            "hands": sheet.hands,
            "quality": sheet.quality,
            "days of food": sheet.food_days,
            "days of water": sheet.water_days,
        }
        parts += [f"{sheet.damage} damage"] if sheet.damage else []
        parts += [f"{score(change)} {noun}" for noun, change in changes.items() if change]
        if sheet.gold:
            parts.append(f"{money(abs(sheet.gold), trim=True)} {'in' if sheet.gold > 0 else 'out'}")
        parts += [f"{in_tons(sheet.tons)} of {sheet.goods}"] if sheet.tons else []
    return f"(Brings: {', '.join(parts)}.)" if parts else ""

"""A vehicle exported from Foundry's dnd5e system, before or after its layout changed at 5.2.

The version stamp can lag behind the layout, so each figure is looked for in both places.
A compendium pack (`.db`) holds many such documents, one to a line.
"""

import html
import re
from typing import Any

from hazards.engine import limits
from ships.readers.formulas import evaluated
from ships.readers.reading import BadFile
from ships.readers.sketches import (
    HOURS,
    Sketch,
    SketchedComponent,
    daily_pace,
    kind_named,
    spoken_pace,
    spoken_tons,
)
from ships.readers.values import (
    PROSE_LENGTH,
    at,
    count,
    figure,
    name_of,
    number_in,
    objects,
    prose,
    quoted,
    tidy,
)

# As dnd5e converts them: its kilogram is 2.5 lb.
TONS = {"tn": 1, "lb": 1 / 2000, "kg": 2.5 / 2000, "mg": 2500 / 2000}
# Each kind of travel, and the speeds by the round that stand in where it has no figure.
MOVEMENTS = {"water": ("swim",), "air": ("fly",), "land": ("walk", "climb", "burrow")}
HAND_WEAPONS = {"simplem", "simpler", "martialm", "martialr"}


def recognises(document: object) -> bool:
    return isinstance(document, dict) and (
        "pages" in document or ("type" in document and bool({"system", "data"} & set(document)))
    )


def pack_vehicles(lines: list[object]) -> list[dict[str, Any]]:
    """A pack is only ever appended to, so the last line with an `_id` replaces or deletes it."""
    latest = {tidy(each.get("_id")) or n: each for n, each in enumerate(objects(lines))}
    return [each for each in latest.values() if recognises(each) and each.get("type") == "vehicle"]


def read(actor: dict[str, Any]) -> Sketch:
    _refuse_all_but_ships(actor)
    system = system_of(actor)
    biography = _biography(system)
    sketch = Sketch(
        name=name_of(actor.get("name"), "The vehicle"),
        pace=_pace(system) or _pace_in(biography),
        hands=_hands(system, biography),
        quality=count(
            at(system, "attributes.quality.value"), "Crew quality", limits.QUALITY, -limits.QUALITY
        ),
        berths=_berths(system, biography),
        cargo_tons=_cargo(system, biography),
    )
    _read_hp(sketch.hull, at(system, "attributes.hp"), at(system, "attributes.ac.flat"))
    # From 5.2 no flag marks cargo, and any weapon but a siege weapon is in the hold.
    siege_only = any(at(system, path) is not None for path in ("attributes.travel", "crew"))
    for item in objects(actor.get("items")):
        _read_item(sketch, item, siege_only=siege_only)
    sketch.hull.read_figures(
        max_hp=number_in(biography, r"\b(?:hp|hit points):? #"),
        threshold=number_in(biography, r"\bdamage threshold:? #"),
        ac=_ac_formula(sketch, system) or number_in(biography, r"\b(?:ac|armor class):? #"),
    )
    return sketch


def system_of(document: dict[str, Any]) -> object:
    """The game system's part of an actor or item, which Foundry 9 and older call `data`."""
    return document.get("system", document.get("data"))


def _ac_formula(sketch: Sketch, system: object) -> object:
    formula = at(system, "attributes.ac.formula")
    # AC plays no part in the rules, so one that needs her abilities is no reason to refuse her.
    return None if sketch.hull.ac or "@" in tidy(formula) else evaluated(formula, "Her AC")


def require_dnd5e(actor: dict[str, Any]) -> bool:
    """Gives whether the file names its system at all."""
    game = (
        at(actor, "_stats.systemId")
        or at(actor, "_stats.exportSource.systemId")
        or at(actor, "flags.exportSource.system")
    )
    if game and prose(game) != "dnd5e":
        raise BadFile(
            f"This comes from Foundry's {quoted(game)} system. Only dnd5e can be read, "
            "so type its figures in by hand."
        )
    return bool(game)


def _refuse_all_but_ships(actor: dict[str, Any]) -> None:
    if "pages" in actor:
        raise BadFile("This is a Foundry journal. Export the ship from the Actors tab instead.")
    game = require_dnd5e(actor)
    if prose(actor["type"]) != "vehicle":
        raise BadFile(f"This is a Foundry {quoted(actor['type'])}, not a vehicle or a character.")
    system = system_of(actor)
    # A file that does not name its system is known for dnd5e's by these fields.
    telltales = (at(system, "attributes.capacity"), at(system, "attributes.movement"))
    if not isinstance(at(system, "attributes"), dict) or not (game or any(telltales)):
        raise BadFile("This Foundry vehicle is not laid out as dnd5e's are, so it cannot be read.")
    if prose(at(system, "details.type") or at(system, "vehicleType")) == "land":
        raise BadFile("This is a land vehicle, not a ship.")


def _biography(system: object) -> str:
    markup = tidy(at(system, "details.biography.value"))[:PROSE_LENGTH]
    return prose(html.unescape(re.sub(r"<[^<>]*>", " ", markup))).replace(" :", ":")


def _pace(system: object) -> float | None:
    """Her highest speed of any kind, as dnd5e takes it: ships are often given a walking speed."""
    return max(_pace_through(kind, system) for kind in MOVEMENTS) or None


def _pace_through(kind: str, system: object) -> float:
    travel, movement = at(system, "attributes.travel"), at(system, "attributes.movement")
    units, movement_units = prose(at(travel, "units")) or "mph", prose(at(movement, "units"))
    hours = figure(at(travel, "time"), "Her hours of travel", HOURS) or HOURS
    return (
        _daily(at(travel, f"paces.{kind}"), units, "Her pace", hours=1)
        or _daily(at(travel, f"speeds.{kind}"), units, "Her speed", hours)
        or max(_daily(at(movement, m), movement_units, "Her speed") for m in MOVEMENTS[kind])
    )


def _daily(speed: object, units: str, what: str, hours: float = HOURS) -> float:
    return daily_pace(evaluated(speed, what), units or "ft", what, hours) or 0


def _pace_in(biography: str) -> float | None:
    found = re.search(r"\b(?:speed|pace):? (\d[^:;]{0,50})", biography)
    return spoken_pace(found[1], "Her speed") if found else None


def _hands(system: object, biography: str) -> int | None:
    listed = sum(
        count(group.get("quantity", 1), "A number of crew", limits.HANDS) or 0
        for group in objects(at(system, "cargo.crew"))
    )
    assigned = at(system, "crew.value")
    hands = (
        at(system, "crew.max")
        or listed
        or number_in(biography, r"\bcrew:? #")
        # Creature capacity may include passengers, so take only a number labelled "crew".
        or number_in(prose(at(system, "attributes.capacity.creature")), r"# crew")
        or (len(assigned) if isinstance(assigned, list) else None)
    )
    return count(hands, "Her crew", limits.HANDS) or None


def _berths(system: object, biography: str) -> int | None:
    berths = (
        at(system, "passengers.max")
        or number_in(biography, r"\bpassengers:? #")
        or number_in(prose(at(system, "attributes.capacity.creature")), r"# passengers?")
    )
    return count(berths, "Her number of passengers", limits.HANDS)


def _cargo(system: object, biography: str) -> float | None:
    cargo = at(system, "attributes.capacity.cargo")
    amount = figure(at(cargo, "value") or cargo, "Her cargo", limits.STORES)
    tons = TONS.get(prose(at(cargo, "units")) or "tn")
    if amount and tons:
        return round(amount * tons, 2)
    found = re.search(r"\bcargo(?: \(tons\))?:? (\d.{0,40})", biography)
    tons = spoken_tons(found[1].split(":")[0]) or number_in(found[1], "^#") if found else None
    return figure(tons, "Her cargo", limits.STORES)


def _read_item(sketch: Sketch, item: dict[str, Any], *, siege_only: bool) -> None:
    system = system_of(item)
    sorts = {prose(at(system, path)) for path in ("type.value", "armor.type", "weaponType")}
    is_weapon = prose(item.get("type")) == "weapon"
    is_fitting = prose(item.get("type")) == "equipment" and "vehicle" in sorts
    if at(item, "flags.dnd5e.vehicleCargo") or not (is_weapon or is_fitting):
        return
    if is_weapon and siege_only and "siege" not in sorts:
        sketch.notes.append(f"{quoted(item.get('name'))} was left out, as it is no siege weapon.")
        return
    name = name_of(item.get("name"), "A component")
    is_mounted = any(at(system, path) for path in ("hp.max", "armor.value", "crew.max"))
    if sorts & HAND_WEAPONS and not is_mounted:
        sketch.notes.append(f"{quoted(name)} was left out, as a hand weapon with no HP or crew.")
        return
    kind = "weapon" if is_weapon else kind_named(name)
    if kind == "hull":
        _read_hp(sketch.hull, at(system, "hp"), at(system, "armor.value"))
        return
    units = prose(at(system, "speed.units"))
    pace = _daily(at(system, "speed.value"), units, f"The speed of {name}") or None
    crew = count(at(system, "crew.max"), f"The crew that {name} needs", limits.HANDS)
    for _ in range(count(at(system, "quantity"), f"The number of {name}", limits.COMPONENTS) or 1):
        # Any other item with a speed, such as a propeller, follows the rules for sails.
        part = SketchedComponent(name, kind or ("sails" if pace else "other"), pace=pace)
        _read_hp(part, at(system, "hp"), at(system, "armor.value"))
        part.read_conditions(
            f"{tidy(at(system, 'hp.conditions'))}; {tidy(at(system, 'speed.conditions'))}"
        )
        part.hands_needed = crew or part.hands_needed
        sketch.add(part)


def _read_hp(part: SketchedComponent, hp: object, ac: object) -> None:
    """The hull may be given twice, by the actor and by an item. The lower present HP counts."""
    present = count(at(hp, "value"), f"The present HP of {part.name}", limits.HP)
    whole = count(at(hp, "max"), f"The HP of {part.name}", limits.HP) or present
    part.read_figures(max_hp=whole, threshold=at(hp, "dt"), ac=ac)
    if whole and whole == part.max_hp and present is not None:
        part.hp = present if part.hp is None else min(part.hp, present)

"""A vehicle exported from Foundry's dnd5e system, before or after its layout changed at 5.2.

The version stamp can lag behind the layout, so each figure is looked for in both places.
"""

import html
import re
from typing import Any

from hazards.engine import limits
from ships.readers.reading import BadFile
from ships.readers.sketches import (
    HOURS,
    Sketch,
    SketchedComponent,
    daily_pace,
    kind_named,
    spoken_pace,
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

TONS = {"tn": 1, "lb": 1 / 2000, "kg": 1 / 907.185, "mg": 1 / 0.907185}


def recognises(document: object) -> bool:
    return isinstance(document, dict) and (
        "pages" in document or ("type" in document and bool({"system", "data"} & set(document)))
    )


def read(actor: dict[str, Any]) -> Sketch:
    _refuse_all_but_ships(actor)
    system = actor["system"]
    story = _biography(system)
    sketch = Sketch(
        name=name_of(actor.get("name"), "The vehicle"),
        pace=_pace(system) or _pace_in(story),
        hands=_hands(system, story),
        quality=count(
            at(system, "attributes.quality.value"), "Crew quality", limits.QUALITY, -limits.QUALITY
        ),
        berths=_berths(system, story),
        cargo_tons=_cargo(system, story),
    )
    _read_hp(sketch.hull, at(system, "attributes.hp"), at(system, "attributes.ac.flat"))
    for item in objects(actor.get("items")):
        _read_item(sketch, item)
    sketch.hull.read_figures(
        max_hp=number_in(story, r"\b(?:hp|hit points):? #"),
        threshold=number_in(story, r"\bdamage threshold:? #"),
        ac=at(system, "attributes.ac.formula") or number_in(story, r"\b(?:ac|armor class):? #"),
    )
    return sketch


def _refuse_all_but_ships(actor: dict[str, Any]) -> None:
    if "pages" in actor:
        raise BadFile("This is a Foundry journal. Export the ship from the Actors tab instead.")
    game = (
        at(actor, "_stats.systemId")
        or at(actor, "_stats.exportSource.systemId")
        or at(actor, "flags.exportSource.system")
    )
    if game and prose(game) != "dnd5e":
        raise BadFile(f"This comes from Foundry's {quoted(game)} system. Only dnd5e can be read.")
    if prose(actor["type"]) != "vehicle":
        raise BadFile(f"This is a Foundry {quoted(actor['type'])}, not a vehicle.")
    if "system" not in actor:
        raise BadFile("This comes from Foundry 9 or older. Export it again from a newer one.")
    system = actor["system"]
    # Other systems have hit points too, but not these beside them.
    marks = (at(system, "attributes.capacity"), at(system, "attributes.movement"))
    if not isinstance(at(system, "attributes"), dict) or not (game or any(marks)):
        raise BadFile("This Foundry vehicle is not laid out as dnd5e's are, so it cannot be read.")
    if prose(at(system, "details.type") or at(system, "vehicleType")) == "land":
        raise BadFile("This is a land vehicle, not a ship.")


def _biography(system: object) -> str:
    markup = tidy(at(system, "details.biography.value"))[:PROSE_LENGTH]
    return prose(html.unescape(re.sub(r"<[^<>]*>", " ", markup))).replace(" :", ":")


def _pace(system: object) -> float | None:
    travel, movement = at(system, "attributes.travel"), at(system, "attributes.movement")
    units = prose(at(travel, "units")) or "mph"
    hours = figure(at(travel, "time"), "Her hours of travel", HOURS) or HOURS
    for through, old_name in (("water", "swim"), ("air", "fly")):
        if pace := (
            daily_pace(at(travel, f"paces.{through}"), units, "Her pace", hours=1)
            or daily_pace(at(travel, f"speeds.{through}"), units, "Her speed", hours)
            or daily_pace(at(movement, old_name), prose(at(movement, "units")) or "ft", "Her speed")
        ):
            return pace
    return None


def _pace_in(story: str) -> float | None:
    found = re.search(r"\b(?:speed|pace):? (\d[^:;]{0,50})", story)
    return spoken_pace(found[1], "Her speed") if found else None


def _hands(system: object, story: str) -> int | None:
    listed = sum(
        count(group.get("quantity", 1), "A number of crew", limits.HANDS) or 0
        for group in objects(at(system, "cargo.crew"))
    )
    assigned = at(system, "crew.value")
    hands = (
        at(system, "crew.max")
        or listed
        or number_in(story, r"\bcrew:? #")
        # A bare number here may count passengers too, so only one called crew will do.
        or number_in(prose(at(system, "attributes.capacity.creature")), r"# crew")
        or (len(assigned) if isinstance(assigned, list) else None)
    )
    return count(hands, "Her crew", limits.HANDS) or None


def _berths(system: object, story: str) -> int | None:
    berths = (
        at(system, "passengers.max")
        or number_in(story, r"\bpassengers:? #")
        or number_in(prose(at(system, "attributes.capacity.creature")), r"# passengers?")
    )
    return count(berths, "Her number of passengers", limits.HANDS)


def _cargo(system: object, story: str) -> float | None:
    cargo = at(system, "attributes.capacity.cargo")
    amount = figure(at(cargo, "value") or cargo, "Her cargo", limits.STORES)
    tons = TONS.get(prose(at(cargo, "units")) or "tn")
    if amount and tons:
        return round(amount * tons, 2)
    return figure(number_in(story, r"\bcargo(?: \(tons\))?:? #"), "Her cargo", limits.STORES)


def _read_item(sketch: Sketch, item: dict[str, Any]) -> None:
    system = item.get("system")
    sorts = {prose(at(system, path)) for path in ("type.value", "armor.type", "weaponType")}
    item_type = prose(item.get("type"))
    is_weapon = item_type == "weapon" and "siege" in sorts
    if not is_weapon and not (item_type == "equipment" and "vehicle" in sorts):
        return
    name = name_of(item.get("name"), "A component")
    kind = "weapon" if is_weapon else kind_named(name)
    if kind == "hull":
        _read_hp(sketch.hull, at(system, "hp"), at(system, "armor.value"))
        return
    units = prose(at(system, "speed.units")) or "ft"
    pace = daily_pace(at(system, "speed.value"), units, f"The speed of {name}")
    for _ in range(count(at(system, "quantity"), f"The number of {name}", limits.COMPONENTS) or 1):
        # Whatever drives her without rowers, a screw or a bound elemental, plays as sails do.
        part = SketchedComponent(name, kind or ("sails" if pace else "other"), pace=pace)
        _read_hp(part, at(system, "hp"), at(system, "armor.value"))
        part.read_conditions(
            f"{tidy(at(system, 'hp.conditions'))}; {tidy(at(system, 'speed.conditions'))}"
        )
        sketch.add(part)


def _read_hp(part: SketchedComponent, hp: object, ac: object) -> None:
    """A hull may be both the actor's HP and an item. It has the damage of whichever is worse."""
    present = count(at(hp, "value"), f"The present HP of {part.name}", limits.HP)
    whole = count(at(hp, "max"), f"The HP of {part.name}", limits.HP) or present
    part.read_figures(max_hp=whole, threshold=at(hp, "dt"), ac=ac)
    if whole and whole == part.max_hp and present is not None:
        part.hp = present if part.hp is None else min(part.hp, present)

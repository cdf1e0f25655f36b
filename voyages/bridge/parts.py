"""The actions and panels that every voyage has."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from common.measures import distance
from hazards.engine.rules import effort, outlook, skipper
from hazards.engine.rules.endings import can_end_in_port
from hazards.engine.state import Effort, Status
from voyages.bridge.registry import Action, Panel
from voyages.log import words
from voyages.log.book import Logbook
from voyages.log.gm import GmLogbook
from voyages.queries import Situation
from voyages.services.briefing import land_is_in_sight, standing_jobs


def under_way(now: Situation) -> bool:
    return not now.state.ended


def is_played(now: Situation) -> bool:
    """Under way, or in the harbour that she arrived at."""
    return under_way(now) or in_port(now)


def in_port(now: Situation) -> bool:
    return now.state.in_port and not (now.is_final or now.voyage.archived_at)


def _can_set_out(now: Situation) -> bool:
    ship = now.voyage.ship
    return now.state.ended and not (ship.fate or ship.at_sea or ship.archived_at)


def lying(*statuses: Status) -> Callable[[Situation], bool]:
    return lambda now: now.state.status in statuses


def takes_orders(now: Situation) -> bool:
    return under_way(now) and now.is_free and not now.state.chase


def _can_reef(now: Situation) -> bool:
    return takes_orders(now) and now.state.options.sailing == "wind"


def _is_far_from_land(now: Situation) -> bool:
    return now.once(land_is_in_sight) is False and not now.state.route.leg.coastal


def _can_make(made: Effort, now: Situation) -> bool:
    """Next day makes the effort of her standing order."""
    options = now.state.options
    return takes_orders(now) and options.sailing == "pace" and options.effort != made


def _price_of(made: Effort, now: Situation) -> str:
    pack, state, rules = now.pack, now.state, now.pack.effort
    making = replace(state, options=replace(state.options, effort=made))
    lines = [] if state.is_consort else [f"about {distance(outlook.usual_run(pack, making))}"]
    if made == "press" and rules.loss and state.days_pressed + 1 >= rules.tires_from_day:
        lines.append(f"costs {rules.loss} quality")
    elif made == "press" and pack.hazard_rules:
        lines += ["more hazards"] * (effort.hazard_from(pack, made) < pack.occurs.at_least)
    elif made == "careful" and pack.hazard_rules:
        lines.append(f"+{rules.careful_bonus} in storm or fog")
    return "\n".join(lines)


def _can_heave_to(sailing: str, now: Situation) -> bool:
    options = now.state.options
    return options.heave_to and now.state.status == "at_sea" and options.sailing == sailing


def _prospect(choice: skipper.Choice, now: Situation) -> str:
    """Only where the choice has a price."""
    if now.state.options.sailing != "wind":
        standing = now.state.options.effort
        return _price_of(standing, now) if choice == "sail" and standing != "steady" else ""
    if now.state.is_consort:
        return ""
    prospect = skipper.prospect(now.pack, now.state, now.dawn_wind, choice, now.once(standing_jobs))
    run = f"about {distance(prospect.run)}" if prospect.run else "no way"
    if choice != "anchor" and skipper.rides_out_storm(now.pack, now.state):
        return f"{run}\nthe storm decides"
    return f"{run}\n{words.percent(prospect.harm) if prospect.harm else 'no'} harm"


CARD = [
    Action(
        label="Set out again",
        route="voyage-new",
        args=lambda now: [now.voyage.ship_id],
        how="page",
        offered=_can_set_out,
        place="card",
        rank=10,
    ),
    Action(
        label="Go to the ship",
        route="ship",
        args=lambda now: [now.voyage.ship_id],
        how="page",
        offered=lambda now: now.state.ended and not _can_set_out(now),
        place="card",
        rank=10,
    ),
    Action(
        label="Next day",
        route="order-day",
        how="press",
        offered=under_way,
        place="card",
        rank=10,
        key="n",
        note=partial(_prospect, "sail"),
    ),
    Action(
        label="Sail on",
        route="sail-on",
        offered=under_way,
        place="card",
        rank=15,
        template="voyages/bridge/_sail_on.html",
    ),
    Action(
        label="Stay a day",
        route="order-port-day",
        how="press",
        values={"shore_leave": "on"},
        offered=in_port,
        place="card",
        rank=20,
    ),
    Action(
        label="Reef",
        route="order-day",
        how="press",
        values={"reef": "on"},
        offered=_can_reef,
        place="card",
        rank=30,
        key="f",
        note=partial(_prospect, "reef"),
    ),
    *(
        Action(
            label=label,
            route="order-day",
            how="press",
            values={"effort": made},
            offered=partial(_can_make, made),
            place="card",
            rank=30,
            note=partial(_price_of, made),
        )
        for made, label in words.EFFORTS.items()
    ),
    # Under pace it has least to offer, and is the one to leave a full card.
    *(
        Action(
            label="Heave to",
            route="order-day",
            how="press",
            values={"heave_to": "on"},
            offered=partial(_can_heave_to, sailing),
            place="card",
            rank=rank,
            note=partial(_prospect, "heave_to"),
        )
        for sailing, rank in (("wind", 32), ("pace", 36))
    ),
    Action(
        label="Anchor…",
        route="order-anchor",
        offered=lambda now: now.state.status == "at_sea" and not _is_far_from_land(now),
        place="card",
        rank=34,
        key="a",
        note=partial(_prospect, "anchor"),
    ),
    Action(
        label="Anchor with no land in sight…",
        route="order-anchor",
        offered=lambda now: now.is_free and now.state.status == "at_sea" and _is_far_from_land(now),
    ),
    Action(
        label="Stay at anchor…",
        route="order-anchor",
        offered=lying("at_anchor"),
        place="card",
        rank=34,
        key="a",
        note=partial(_prospect, "anchor"),
    ),
]

TOOLS = [
    Action(
        label="Steer…",
        route="voyage-route",
        how="page",
        offered=takes_orders,
        place="course",
        key="h",
    ),
    Action(
        label="Steer for here",
        route="voyage-route",
        how="page",
        offered=takes_orders,
        place="chart",
        rank=10,
    ),
    Action(label="Add a place here…", route="voyage-place", place="chart", rank=20),
    Action(label="Set the day…", route="order-day", offered=takes_orders, place="tools", key="d"),
    Action(
        label="Log an incident", route="order-incident", offered=is_played, place="tools", key="i"
    ),
]

MORE = [
    Action(
        label="Standing orders",
        route="order-options",
        sheet="Orders and options…",
        offered=is_played,
        rank=60,
    ),
    Action(
        label="Pauses, secrets and dates",
        route="voyage-table",
        sheet="Orders and options…",
        rank=61,
    ),
    Action(
        label="Rules", route="voyage-adopt", sheet="Orders and options…", offered=under_way, rank=62
    ),
    Action(
        label="End the voyage here",
        route="order-end-here",
        how="press",
        offered=lambda now: now.is_free and can_end_in_port(now.state),
        place="course",
    ),
    Action(label="Change an officer", route="order-appoint", sheet="Crew…", offered=is_played),
    Action(
        label="Call off the voyage",
        route="order-call-off",
        sheet="Orders and options…",
        offered=under_way,
        rank=63,
    ),
]


def _dawn(book: Logbook) -> dict[str, Any] | None:
    return {"wind": wind} if (wind := book.dawn_wind()) else None


def _held(book: Logbook) -> dict[str, Any] | None:
    assert isinstance(book, GmLogbook)
    return {"held_back": found} if (found := book.held_back()) else None


def _places(book: Logbook) -> dict[str, Any] | None:
    """Bare ports are told well enough by the chart."""
    places = book.places.charted(book.frame.map) if book.frame else []
    return {"places": places} if any(it.note or it.kind != "port" for it in places) else None


PANELS = [
    Panel(template="voyages/bridge/_held.html", slot="helm", rank=1, context=_held),
    Panel(template="voyages/players/_places.html", slot="players", context=_places),
    Panel(template="voyages/players/_dawn.html", slot="players_top", rank=60, context=_dawn),
    Panel(template="voyages/players/_dawn.html", slot="screen", rank=1, context=_dawn),
    Panel(template="voyages/bridge/_crew.html", slot="starboard", rank=20),
    Panel(template="voyages/_hold.html", slot="starboard", rank=30),
]

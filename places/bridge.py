"""What places add to a day's orders, to the bridge and to the players' page."""

from dataclasses import replace
from typing import Any

from hazards.engine.commands import Command, Day, Reroute, Steer
from hazards.engine.route import bearing_to
from hazards.engine.rules.sighting import within_reach
from places import queries
from places.models import Place
from voyages.bridge.registry import Action, Panel
from voyages.log.book import Logbook
from voyages.log.gm import GmLogbook
from voyages.models import Voyage


def add_places_in_reach(voyage: Voyage, command: Command) -> Command:
    if not isinstance(command, Day) or (placing := GmLogbook(voyage).placing) is None:
        return command
    head = voyage.last_step
    near = within_reach(head.pack, head.state, queries.undiscovered(placing))
    return replace(command, places=tuple(near))


def pilot(voyage: Voyage, order: Reroute) -> Steer | Reroute:
    """She anchors at a place that is no port, and gets only a heading for one that is unknown."""
    leg, placing = order.legs[-1], GmLogbook(voyage).placing
    if placing is None or (place := queries.place_at(placing, (leg.x, leg.y))) is None:
        return order
    if dict(queries.with_knowledge(placing.map))[place] != Place.Knowledge.KNOWN:
        # Players see her route, and its end would give the spot away.
        route = voyage.last_step.state.route
        return Steer(heading=bearing_to(leg.x - route.x, leg.y - route.y))
    if place.kind == Place.Kind.PORT:
        return order
    return Reroute(legs=[*order.legs[:-1], replace(leg, port=False, anchorage=True)])


def _gazetteer(book: Logbook) -> dict[str, Any] | None:
    places = queries.charted(book.placing.map) if book.placing else []
    return {"places": places} if places else None


PARTS: list[Action | Panel] = [
    Action(
        label="Places on the chart",
        route="campaign-places",
        args=lambda now: [now.voyage.ship.campaign_id],
        how="page",
    ),
    Panel(template="places/_at_hand.html", slot="helm"),
    Panel(template="places/_gazetteer.html", slot="players", context=_gazetteer),
]

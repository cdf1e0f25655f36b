"""The part of Set out that says where from and where to, by the places on the chart."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms

from campaigns.distances import DistanceField, label, round_in_units
from campaigns.fields import NameField
from charts.fields import BearingField
from charts.frames import Frame
from charts.models import Place
from charts.queries import named
from common.names import name_key
from hazards.engine import limits
from hazards.engine.packs.schema import Pack
from hazards.engine.route import OPEN_SEA, TypedLeg, along, bearing_to, onward, plot
from ships.models import Ship
from voyages.log.gm import GmLogbook
from voyages.log.places import Gazetteer
from voyages.models import Voyage
from voyages.pilot import Pilot
from voyages.services.placings import find_start


@dataclass(frozen=True)
class Destination:
    """A place on the chart, and how it lies from her in a straight line."""

    place: Place
    miles: float
    bearing: float


def _place(label: str) -> NameField:
    return NameField(label=label, widget=forms.TextInput(attrs={"list": "places"}))


class PassageFields(forms.Form):
    origin = _place("From")
    destination = _place("To")
    miles = DistanceField(1, limits.MILES, label=label("Distance, {units}"), required=False)
    bearing = BearingField(help_text="Such as NE, or 45.", required=False)
    no_destination = forms.BooleanField(
        label="No destination: sail that way, and see", required=False
    )
    coastal = forms.BooleanField(
        label="Along a coast", required=False, help_text="Standing orders may then anchor her."
    )

    ship: Ship
    places: Gazetteer
    packs: dict[str, Pack]
    start: Frame | None = None
    way: Destination | None = None

    def place_names(self) -> list[str]:
        return list(dict.fromkeys(it.name for it in self.places.places if it.map_id))

    def clean_passage(self) -> None:
        typed = self.cleaned_data
        if "origin" not in typed:
            return
        if name_key(typed["origin"]) == name_key(OPEN_SEA):
            typed["origin"] = OPEN_SEA
        self.start = find_start(self.ship, typed["origin"])
        bound_for = "" if typed["no_destination"] else typed.get("destination", "")
        if self.start and (place := named(self.places.on(self.start.map), bound_for)):
            east, north = self.start.miles(*place.spot)
            self.way = Destination(place, math.hypot(east, north), bearing_to(east, north))
            if not 0.1 <= self.way.miles <= limits.MILES:
                self.add_error("destination", "She is there already, or it is too far for one leg.")
            return
        for name in ("bearing",) if typed["no_destination"] else ("miles", "bearing"):
            if name in typed and typed[name] is None:
                self.add_error(name, self.fields[name].error_messages["required"])
        charted = (it for it in self.places.places if it.map_id)
        if not (self.errors or self.start) and (place := named(charted, bound_for)):
            self._start_back_from(place)

    def _start_back_from(self, place: Place) -> None:
        """Only on a blank chart, where the figures cannot put a port on dry land."""
        typed, map = self.cleaned_data, place.map
        if map and map.is_blank:
            self.start = Frame.at(map, place.spot, onward(0, 0, typed["bearing"], typed["miles"]))
        else:
            words = f"{place} is on {map}, and this is not. Choose a place on it, or add this one."
            self.add_error("origin", words)

    def course(self) -> dict[str, Any]:
        """Players see her legs, so a place that they do not know gives only a heading."""
        typed, way = self.cleaned_data, self.way
        if typed["no_destination"] or (way and not self.places.is_known(way.place)):
            return {"legs": [], "heading": way.bearing if way else typed["bearing"]}
        figures = typed["destination"], typed["miles"], typed["bearing"]
        if way:
            figures = way.place.name, way.miles, way.bearing
        port = not way or way.place.kind == Place.Kind.PORT
        legs = plot([TypedLeg(*figures, port, coastal=typed["coastal"], anchorage=not port)])
        return {"legs": self._pilot.round_land((0, 0), legs) if self._pilot else legs}

    def land_in_the_way(self) -> dict[str, Any]:
        """`round_land` is the miles by water, and `no_way` says that there are none."""
        for leg in self.course()["legs"]:
            if self._pilot and self._pilot.crosses_land((0, 0), (leg.x, leg.y)):
                return {"round_land": along((0, 0), *leg.corners), "no_way": not leg.bends}
        return {}

    @cached_property
    def _pilot(self) -> Pilot | None:
        return Pilot.on(self.start, self.packs[self.cleaned_data["rules"]]) if self.start else None


def suggested_passage(places: Gazetteer, last: Voyage | None) -> dict[str, Any]:
    """From where she lies, back the way that she came; or else between two ports of a new sea."""
    ports = [it for it in places.places if it.kind == Place.Kind.PORT and places.is_known(it)]
    ports = [it for it in sorted(ports, key=lambda it: it.pk) if it.map_id]
    newest = [it for it in ports if it.map_id == ports[-1].map_id]
    if last is None or (len(newest) > 1 and _awaits_her(newest[0], last)):
        return dict(zip(("origin", "destination"), (it.name for it in newest), strict=False))
    state = last.last_step.state
    here, route = GmLogbook(last).place_names.name(state.whereabouts), state.route
    # Setting out from where she anchored, by a waypoint or a ship, must not make a port of it.
    if route.passed and route.legs[route.passed - 1].anchorage and not named(places.places, here):
        here = OPEN_SEA
    east, north = (-miles for miles in last.spot)
    if last.origin == OPEN_SEA or not 1 <= (miles := math.hypot(east, north)) <= limits.MILES:
        return {"origin": here}
    way = {"miles": round_in_units(miles) or miles, "bearing": round(bearing_to(east, north))}
    return {"origin": here, "destination": last.origin, **way}


def _awaits_her(port: Place, last: Voyage) -> bool:
    """She has had only the blank chart, or its sea is newer than hers and not yet sailed."""
    hers = last.frame().map
    if port.map is None or port.map == hers:
        return False
    return hers.is_blank or (port.map.pk > hers.pk and not port.map.placings.exists())

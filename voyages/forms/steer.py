"""Changing her course from the bridge: by the compass, by the chart, or by figures."""

import math
from typing import Any

from django import forms

from campaigns.distances import DistanceField, label
from campaigns.fields import NameField
from common.measures import distance
from hazards.engine import limits
from hazards.engine.commands import Reroute, Steer
from hazards.engine.route import COMPASS, Leg, bearing_to, degrees, onward
from voyages.charts.drawing import steering_chart
from voyages.charts.fields import BearingField, SpotField
from voyages.charts.pens import Spot
from voyages.forms.base import OrderForm
from voyages.log.gm import GmLogbook
from voyages.log.words import QUARTERS

LEAST_MILES = 0.1


class SteerForm(OrderForm):
    """A way with a name at its end gives her a destination. Any other gives her a heading."""

    title = "Steer"
    submit = "Steer so"
    template_name = "voyages/forms/steer.html"

    compass = forms.ChoiceField(choices=QUARTERS, required=False)
    # A click on the chart, and the name of what was clicked.
    point = SpotField(required=False)
    point_name = NameField(required=False)
    bearing = BearingField(required=False)
    to = NameField(label="Bound for", required=False)
    miles = DistanceField(LEAST_MILES, limits.MILES, label=label("{Units} away"), required=False)
    coastal = forms.BooleanField(label="Along a coast", required=False)

    def prepare(self) -> None:
        self.fields["bearing"].widget.attrs["placeholder"] = "WSW or 250"

    @property
    def points(self) -> list[tuple[str, str]]:
        return [(point, QUARTERS[point]) for point in COMPASS]

    @property
    def charts(self) -> list[str]:
        return [steering_chart(GmLogbook(self.voyage), self.voyage.get_absolute_url())]

    def clean(self) -> dict[str, Any]:
        typed, route = self.cleaned_data, self.state.route
        if self.errors:
            return typed
        if typed["compass"]:
            typed["bearing"] = degrees(typed["compass"])
        elif typed["point"]:
            self._aim_at(typed["point"])
        elif typed["bearing"] is None:
            self.add_error("bearing", "Choose a point of the compass, click the chart or type one.")
        if self.errors:
            return typed
        if typed["to"] and typed["miles"] is None:
            self.add_error("miles", "Enter how far it is, or click it on the chart.")
        elif not typed["to"] and (typed["coastal"] or typed["miles"] is not None):
            self.add_error("to", "Name where she is bound, or give only a bearing.")
        elif typed["to"]:
            typed["end"] = typed.get("end") or onward(
                route.x, route.y, typed["bearing"], typed["miles"]
            )
        return typed

    def _aim_at(self, point: Spot) -> None:
        typed, route = self.cleaned_data, self.state.route
        east, north = point[0] - route.x, point[1] - route.y
        if (miles := math.hypot(east, north)) < LEAST_MILES:
            self.add_error(None, "She is there already. Click further off.")
        elif miles > limits.MILES:
            self.add_error(None, f"A leg can be at most {distance(limits.MILES)}.")
        typed["bearing"], typed["to"] = bearing_to(east, north), typed["to"] or typed["point_name"]
        if typed["to"]:
            typed["miles"], typed["end"] = miles, point

    def command(self) -> Steer | Reroute:
        typed = self.cleaned_data
        if not typed["to"]:
            return Steer(heading=typed["bearing"])
        x, y = typed["end"]
        return Reroute(legs=[Leg(typed["to"], x, y, port=True, coastal=typed["coastal"])])

"""Drawing a lane on the GM's chart."""

import math
from typing import Any

from django import forms

from charts.fields import ChartPoint, SpotField
from charts.models import Map, Place
from voyages.log.places import Gazetteer


class LaneKnowledgeForm(forms.Form):
    knowledge = forms.ChoiceField(
        label="To the players", choices=Place.Knowledge.choices, initial=Place.Knowledge.KNOWN
    )


class LaneForm(LaneKnowledgeForm):
    """Each end is a port that is chosen by name, or else the nearest to a click."""

    start_spot = SpotField(required=False, widget=ChartPoint(pixels=True))
    end_spot = SpotField(required=False, widget=ChartPoint(pixels=True))

    def __init__(self, map: Map, places: Gazetteer, data: Any = None) -> None:
        super().__init__(data, auto_id="lane-%s")
        self.ports = {str(it.pk): it for it in places.on(map) if it.kind == Place.Kind.PORT}
        choices = [("", "As clicked"), *((key, it.name) for key, it in self.ports.items())]
        for name, label in (("start", "From"), ("end", "To")):
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    def clean(self) -> None:
        typed = self.cleaned_data
        clicks = [spot for name in ("start_spot", "end_spot") if (spot := typed.get(name))]
        for name in ("start", "end"):
            if typed.get(name):
                typed[name] = self.ports[typed[name]]
            elif clicks and self.ports:
                typed[name] = self._nearest(clicks.pop(0))
            elif name in typed:
                self.add_error(name, "Choose a port, or click it on the chart.")

    def _nearest(self, spot: tuple[float, float]) -> Place:
        return min(self.ports.values(), key=lambda port: math.dist(port.spot, spot))

    def lane_fields(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("start", "end", "knowledge")}

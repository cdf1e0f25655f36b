"""The forms of the GM's chart that need to know of ships, or of what players know."""

from typing import Any

from django import forms
from django.http import Http404

from campaigns.distances import DistanceField, label
from campaigns.edits import EditForm
from campaigns.fields import NameField, ProseField
from charts import limits
from charts.fields import BearingField, ChartPoint, SpotField, require_on
from charts.frames import Frame
from charts.models import Map, Place
from hazards.engine.limits import MILES
from hazards.engine.places import MOST_RANGE
from hazards.engine.route import Spot, onward
from voyages.charts.signs import ships_on
from voyages.forms.base import VoyageForm
from voyages.log.places import Gazetteer
from voyages.models import Voyage
from voyages.queries import Situation


def _note(label: str, help_text: str) -> ProseField:
    return ProseField(
        label=label,
        help_text=help_text,
        required=False,
        max_length=limits.NOTE_LENGTH,
        widget=forms.Textarea({"rows": 2}),
    )


class PlaceFields(EditForm):
    """Its spot is clicked, or typed as miles and a bearing from a ship or another place."""

    template_name = "voyages/forms/place.html"

    spot = SpotField(required=False, widget=ChartPoint(pixels=True, then="id_name"))
    miles = DistanceField(0, MILES, label=label("{Units}"), required=False)
    bearing = BearingField(required=False)
    name = NameField(widget=forms.TextInput({"autocomplete": "off"}))
    kind = forms.ChoiceField(choices=Place.Kind.choices, initial=Place.Kind.PORT)
    knowledge = forms.ChoiceField(
        label="To the players", choices=Place.Knowledge.choices, initial=Place.Knowledge.HIDDEN
    )
    range = DistanceField(
        0.1,
        MOST_RANGE,
        label=label("Sighted from, {units}"),
        required=False,
        help_text="Or as the rules say.",
    )
    note = _note("Public note", "Players read it once they know the place.")
    hearsay = _note("Hearsay", "Players read it while the place is only rumoured.")
    secret = _note("Secret note", "Only GMs read it.")

    def fit(self, map: Map, places: Gazetteer, place: Place | None) -> None:
        self.map, self.place, self.frame = map, place, Frame.at(map, (0, 0))
        starts = [(f"ship-{v.pk}", it.name, it.spot) for v, it in ships_on(self.frame).items()]
        starts += [
            (f"place-{it.pk}", it.name, self.frame.miles(*it.spot))
            for it in places.on(map)
            if it != place
        ]
        self.starts = {key: spot for key, _, spot in starts}
        self.fields["start"] = forms.ChoiceField(
            label="From", required=False, choices=[start[:2] for start in starts]
        )
        if place:
            told = ("name", "kind", "range", "note", "hearsay", "secret")
            self.initial = {name: getattr(place, name) for name in told}
            self.initial["knowledge"] = places.knowledge(place)

    def clean(self) -> None:
        typed = self.cleaned_data
        if not self.errors.keys() & {"spot", "miles", "bearing", "start"}:
            try:
                typed["spot"] = require_on(self.map, self._spot())
            except forms.ValidationError as error:
                self.add_error("miles" if typed["miles"] is not None else "spot", error)

    def _spot(self) -> Spot:
        typed = self.cleaned_data
        if typed["miles"] is not None and typed["start"]:
            if typed["miles"] and typed["bearing"] is None:
                raise forms.ValidationError("Give a bearing too, such as NE or 45.")
            way = typed["bearing"] or 0, typed["miles"]
            return self.frame.pixels(*onward(*self.starts[typed["start"]], *way))
        if clicked := typed["spot"]:
            return clicked[0], clicked[1]
        if self.place and self.place.map == self.map:
            return self.place.spot
        raise forms.ValidationError("Click the chart to show where it lies.")

    def place_fields(self) -> dict[str, Any]:
        typed = self.cleaned_data
        fields = {
            name: typed[name]
            for name in ("name", "kind", "spot", "range", "note", "hearsay", "secret")
        }
        # Left alone, it must not turn a discovery, which Undo can take back, into the GM's word.
        told = self.place is None or "knowledge" in self.changed_data
        return fields | {"knowledge": typed["knowledge"] if told else None}


class PlaceForm(PlaceFields):
    def __init__(self, map: Map, places: Gazetteer, place: Place | None, data: Any = None) -> None:
        super().__init__(data)
        self.fit(map, places, place)


class BridgePlaceForm(PlaceFields, VoyageForm):
    title = "A place on the chart"

    def __init__(self, data: Any = None, *, situation: Situation, pk: int) -> None:
        super().__init__(data, situation=situation)
        map = self.voyage.frame().map
        places = Gazetteer(map.campaign_id)
        place = next((each for each in places.on(map) if each.pk == pk), None)
        if pk and place is None:
            raise Http404
        self.fit(map, places, place)
        self.fields["name"].widget.attrs["autofocus"] = True


class ShipOnMapForm(forms.Form):
    spot = SpotField(required=False, widget=ChartPoint(pixels=True))

    def __init__(self, map: Map, data: Any = None) -> None:
        super().__init__(data, auto_id="ship-%s")
        self.map = map
        voyages = Voyage.objects.filter(ship__campaign=map.campaign_id, ended=False)
        self.voyages = {str(each.pk): each for each in voyages.select_related("ship")}
        ships = [(key, each.ship.name) for key, each in self.voyages.items()]
        self.fields["ship"] = forms.ChoiceField(choices=ships)

    def clean_spot(self) -> Spot | None:
        spot = self.cleaned_data["spot"]
        return require_on(self.map, spot) if spot else None

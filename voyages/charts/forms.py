"""The forms of a campaign's maps and ports."""

import math
from pathlib import PurePath
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.distances import DistanceField, label
from campaigns.fields import NameField
from common.refusals import Refusal
from hazards.engine.limits import MILES, NAME_LENGTH
from voyages.charts import limits, map_files
from voyages.charts.fields import ChartPoint, SpotField, require_on
from voyages.charts.images import MapImage, read_map
from voyages.charts.pens import Spot
from voyages.models import Map

LEAST_PIXELS_APART = 10
ACCEPTED = "image/png,image/jpeg,image/webp,image/gif,image/avif,image/svg+xml"


class UploadForm(forms.Form):
    image = forms.FileField(
        label="Map image",
        help_text=f"PNG, JPEG, WebP, GIF, AVIF or SVG, up to {limits.MAP_MEGABYTES} MB and "
        f"{limits.MAP_MEGAPIXELS} million pixels, with north at the top.",
        widget=forms.FileInput({"accept": ACCEPTED}),
        error_messages={"required": "Choose an image.", "empty": "That file is empty."},
    )
    name = NameField(max_length=NAME_LENGTH, required=False, help_text="Or else the file’s name.")

    def clean_image(self) -> MapImage:
        try:
            return read_map(self.cleaned_data["image"])
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None
        except OSError as error:
            raise ValidationError(str(map_files.not_stored(error))) from None

    def clean_name(self) -> str:
        file = self.files.get("image")
        stem = PurePath(getattr(file, "name", "")).stem.replace("_", " ")
        return self.cleaned_data["name"] or NameField().to_python(stem)[:NAME_LENGTH] or "Map"


class PortNameForm(forms.Form):
    name = NameField(
        max_length=NAME_LENGTH,
        label="Name of the port",
        widget=forms.TextInput({"autocomplete": "off"}),
    )


class OnMapForm(forms.Form):
    def __init__(self, map: Map, data: Any = None) -> None:
        super().__init__(data)
        self.map = map

    def _on_map(self, name: str) -> Spot | None:
        spot = self.cleaned_data[name]
        return require_on(self.map, spot) if spot else None


class PortForm(OnMapForm, PortNameForm):
    spot = SpotField(widget=ChartPoint("map-chart", pixels=True, then="id_name"))

    def __init__(self, map: Map, data: Any = None) -> None:
        super().__init__(map, data)
        self.fields["name"].widget.attrs["list"] = "kept-ports"

    def clean_spot(self) -> Spot | None:
        return self._on_map("spot")


class ScaleForm(OnMapForm):
    """With no points, the distance is from one side of the map to the other."""

    first = SpotField(required=False, widget=ChartPoint("map-chart", pixels=True))
    second = SpotField(required=False, widget=ChartPoint("map-chart", pixels=True, then="id_miles"))
    miles = DistanceField(0.1, MILES, label=label("{Units} between them"))

    def clean_first(self) -> Spot | None:
        return self._on_map("first")

    def clean_second(self) -> Spot | None:
        return self._on_map("second")

    def clean(self) -> None:
        if self.errors:
            return
        first, second = self.cleaned_data["first"], self.cleaned_data["second"]
        if bool(first) != bool(second):
            self.add_error("second" if first else "first", "Click the other point too.")
            return
        pixels = math.dist(first, second) if first else self.map.width
        if pixels < LEAST_PIXELS_APART:
            self.add_error("second", "Those points are too close to measure by. Click further off.")
            return
        self.miles_per_pixel = self.cleaned_data["miles"] / pixels

"""The route's form, and the draft that it carries from one request to the next."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.distances import DistanceField, label
from campaigns.fields import NameField
from common.measures import distance
from hazards.engine import limits
from voyages.charts import queries
from voyages.charts.draft import Draft, DraftLeg
from voyages.charts.fields import BearingField, ChartPoint, SpotField, require_on
from voyages.charts.pens import Spot
from voyages.models import Map, Placing, Voyage


class LegForm(forms.Form):
    to = NameField(max_length=limits.NAME_LENGTH, required=False, label="To")
    miles = DistanceField(
        0.1, limits.MILES, label=label("{Units}"), required=False, show_hidden_initial=True
    )
    bearing = BearingField(required=False, show_hidden_initial=True)
    climate = forms.ChoiceField(required=False)
    port = forms.BooleanField(required=False)
    coastal = forms.BooleanField(required=False)
    anchorage = forms.BooleanField(label="Anchor", required=False)
    pin = SpotField(required=False, widget=forms.HiddenInput)
    rough = forms.BooleanField(required=False, widget=forms.HiddenInput)
    key = forms.RegexField(r"^[0-9a-f]{8}$", required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, voyage: Voyage, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        head = voyage.last_step
        climates = [(key, climate.name) for key, climate in head.pack.climates.items()]
        climate = forms.ChoiceField(choices=[("", "The voyage’s"), *climates], required=False)
        if head.state.options.sailing != "wind":
            climate.widget = forms.HiddenInput()
        self.fields["climate"] = climate
        self.fields["to"].widget.attrs |= {"list": "kept-ports", "autocomplete": "off"}
        self.fields["bearing"].widget.attrs["placeholder"] = "NE or 45"
        self.row_id = f"leg-{self['key'].value() or self.prefix}"
        for name in ("to", "miles", "bearing", "climate", "port", "coastal", "anchorage"):
            self.fields[name].widget.attrs["id"] = f"{self.row_id}-{name}"

    def leg(self) -> DraftLeg:
        self.is_valid()
        read = getattr(self, "cleaned_data", {})
        typed = {name: read.get(name, self[name].data) for name in ("to", "miles", "bearing")}
        leg = DraftLeg(**typed, port=bool(read.get("port")), climate=read.get("climate", ""))
        leg.coastal, leg.anchorage = bool(read.get("coastal")), bool(read.get("anchorage"))
        leg.to, leg.key = leg.to or "", read.get("key") or leg.key
        if not {"miles", "bearing"} & set(self.changed_data):
            leg.pin, leg.rough = read.get("pin"), bool(read.get("rough"))
        return leg


LegFormSet = forms.formset_factory(
    LegForm, extra=0, max_num=limits.LEGS, absolute_max=limits.LEGS, validate_max=True
)


class RouteForm(forms.Form):
    revision = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    map = forms.ModelChoiceField(
        Map.objects.none(), empty_label="No map", required=False, show_hidden_initial=True
    )
    shown = forms.BooleanField(required=False, label="Show it to players")
    start = SpotField(required=False, widget=forms.HiddenInput)
    aim = forms.RegexField(
        r"^(end|start|(before|move)-[0-9]{1,2})$",
        required=False,
        label="A click on the chart",
        widget=forms.Select,
    )
    click = SpotField(required=False, widget=ChartPoint("route-chart", pixels=True))

    def __init__(self, voyage: Voyage, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.maps = queries.scaled_maps(voyage.ship.campaign)
        self.fields["map"].queryset = self.maps  # type: ignore[attr-defined]

    def clean_start(self) -> Spot | None:
        map, start = self.cleaned_data.get("map"), self.cleaned_data["start"]
        return require_on(map, start) if map and start and "map" not in self.changed_data else None


class Plotting:
    """Bound to what was posted, or else showing a draft."""

    def __init__(self, voyage: Voyage, draft: Draft, form: RouteForm, legs: Any) -> None:
        self.voyage, self.draft, self.form, self.legs = voyage, draft, form, legs
        aims = [("end", "adds a leg at the end")]
        for verb, words in (("before", "adds a waypoint before"), ("move", "moves")):
            aims += [(f"{verb}-{n}", f"{words} {draft.name(n)}") for n in range(len(draft.legs))]
        start = [("start", f"sets where {voyage.origin} lies")]
        if draft.map:
            aims = aims + start if draft.start else start
        form.fields["aim"].widget.choices = aims
        for index, leg in enumerate(legs.forms[: len(draft.legs)]):
            leg.fields["to"].widget.attrs["placeholder"] = draft.usual_name(index)

    @classmethod
    def showing(cls, voyage: Voyage, draft: Draft, revision: int) -> "Plotting":
        draft.settle()
        draft.legs = draft.legs or [DraftLeg()]
        initial = {"map": draft.map, "start": draft.start, "shown": draft.shown, "aim": draft.aim}
        form = RouteForm(voyage, initial=initial | {"revision": revision})
        rows = [asdict(leg) for leg in draft.legs]
        legs = LegFormSet(initial=rows, prefix="legs", form_kwargs={"voyage": voyage})
        return cls(voyage, draft, form, legs)

    @classmethod
    def posted(cls, voyage: Voyage, data: QueryDict) -> "Plotting":
        form = RouteForm(voyage, data)
        legs = LegFormSet(data, prefix="legs", form_kwargs={"voyage": voyage})
        form.is_valid()
        read = form.cleaned_data
        draft = _on_map(voyage, read.get("map"), [each.leg() for each in legs])
        draft.shown, draft.aim = read.get("shown", False), read.get("aim") or "end"
        if "map" not in form.changed_data:
            draft.start = read.get("start") or draft.start
        if "map" in form.changed_data or (draft.map and not read.get("start")):
            for leg in draft.legs:
                leg.pin = None
        return cls(voyage, draft, form, legs)

    @property
    def rows(self) -> list[tuple[LegForm, bool, float]]:
        """Each leg's form, whether it was just clicked, and how far it ends from its port."""
        draft = self.draft
        return [
            (form, leg is draft.clicked, draft.miles_from_port(leg))
            for form, leg in zip(self.legs, draft.legs, strict=True)
        ]

    @property
    def is_saved(self) -> bool:
        """Whether the page shows just what the voyage holds."""
        draft, route = self.draft, self.draft.route
        stored = Placing.objects.filter(voyage=self.voyage).first()
        return (
            all(leg.end or leg.blank for leg in draft.legs)
            and queries.same_legs(draft.plotted(), route.legs[route.passed :])
            and (draft.placing and draft.placing.figures) == (stored and stored.figures)
            and bool(draft.map) == bool(stored)
        )

    @property
    def revision(self) -> int:
        return int(self.form.cleaned_data.get("revision", 0))

    def is_whole(self) -> bool:
        """Whether it can be saved. If not, each fault now stands beside its field."""
        draft = self.draft
        draft.settle()
        if draft.map and not draft.start and "start" not in self.form.errors:
            self.form.add_error("start", "Click the map to show where she starts.")
        for form, leg in zip(self.legs, draft.legs, strict=True):
            if isinstance(leg.miles, float) and leg.miles > limits.MILES:
                form.add_error("miles", f"A leg can be at most {distance(limits.MILES)}.")
            if leg.miles is None and not leg.blank:
                form.add_error("miles", "Enter how far it is.")
            if leg.bearing is None and not leg.blank:
                form.add_error("bearing", BearingField.default_error_messages["required"])
        if all(leg.blank for leg in draft.legs):
            self.form.add_error(None, "A route needs at least one leg.")
        return not (self.form.errors or self.legs.total_error_count())


def present_draft(voyage: Voyage) -> Draft:
    """The legs ahead, on her map, or before she sails on the one that has her home port."""
    route = voyage.last_step.state.route
    placing = Placing.objects.filter(voyage=voyage).select_related("map").first()
    as_set_out = not placing and len(route.legs) == 1 and not queries.was_rerouted(voyage)
    legs = [
        DraftLeg(
            leg.to,
            port=leg.port,
            climate=leg.climate or "",
            coastal=leg.coastal,
            anchorage=leg.anchorage,
            rough=as_set_out,
        )
        for leg in route.legs[route.passed :]
    ]
    if placing:
        draft = _on_map(voyage, placing.map, legs)
        draft.start, draft.shown = (placing.x, placing.y), placing.shown_to_players
    else:
        map, shown = (
            queries.likely_map(voyage) if as_set_out and not route.sailed else (None, False)
        )
        draft = _on_map(voyage, map, legs)
        draft.shown = shown
    # On a map that has a new scale, her waypoints stay where they were clicked.
    frame = placing or draft.frame
    for leg, plotted in zip(legs, route.legs[route.passed :], strict=True):
        leg.pin = frame.pixels(plotted.x, plotted.y)
    return draft


def _on_map(voyage: Voyage, map: Map | None, legs: list[DraftLeg]) -> Draft:
    draft = Draft(voyage.last_step.state.route, legs, map)
    if map:
        draft.miles_per_pixel = queries.scale_for(voyage, map)
        draft.ports = list(map.ports.all())
        draft.start = draft.port_named(voyage.origin)
    return draft

"""The course's form, and the draft that it carries from one request to the next."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.template.defaultfilters import pluralize

from campaigns.distances import DistanceField, label
from campaigns.fields import NameField
from charts.fields import BearingField, ChartPoint, SpotField
from charts.models import Place
from common.measures import distance
from hazards.engine import limits
from hazards.engine.route import COMPASS
from hazards.engine.rules.outlook import usual_run
from voyages.charts.draft import DraftCourse, DraftLeg, Goal
from voyages.charts.signs import ships_on
from voyages.log.gm import GmLogbook
from voyages.log.words import QUARTERS
from voyages.models import Voyage
from voyages.pilot import NAMES, Pilot, Way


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
    way = forms.ChoiceField(choices=list(NAMES.items()), required=False, widget=forms.RadioSelect)
    pin = SpotField(required=False, widget=forms.HiddenInput)
    key = forms.RegexField(r"^[0-9a-f]{8}$", required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, voyage: Voyage, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        head = voyage.last_step
        climates = [(key, climate.name) for key, climate in head.pack.climates.items()]
        climate = forms.ChoiceField(choices=[("", "The voyage’s"), *climates], required=False)
        if head.state.options.sailing != "wind":
            climate.widget = forms.HiddenInput()
        self.fields["climate"] = climate
        self.fields["to"].widget.attrs |= {"list": "goals", "autocomplete": "off"}
        self.fields["bearing"].widget.attrs["placeholder"] = "NE or 45"
        self.row_id = f"leg-{self['key'].value() or self.prefix}"
        for name in ("to", "miles", "bearing", "climate", "port", "coastal", "anchorage", "way"):
            self.fields[name].widget.attrs["id"] = f"{self.row_id}-{name}"

    def leg(self) -> DraftLeg:
        self.is_valid()
        read = getattr(self, "cleaned_data", {})
        typed = {name: read.get(name, self[name].data) for name in ("to", "miles", "bearing")}
        leg = DraftLeg(**typed, port=bool(read.get("port")), climate=read.get("climate", ""))
        leg.coastal, leg.anchorage = bool(read.get("coastal")), bool(read.get("anchorage"))
        leg.to, leg.key = leg.to or "", read.get("key") or leg.key
        leg.way = read.get("way", "")
        if not {"miles", "bearing"} & set(self.changed_data):
            leg.pin = read.get("pin")
        return leg


LegFormSet = forms.formset_factory(
    LegForm, extra=0, max_num=limits.LEGS, absolute_max=limits.LEGS, validate_max=True
)


class CourseForm(forms.Form):
    revision = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    compass = forms.ChoiceField(choices=[(it, QUARTERS[it]) for it in COMPASS], required=False)
    aim = forms.RegexField(
        r"^(new|end|(before|move)-[0-9]{1,2})$",
        required=False,
        label="A click on the chart",
        widget=forms.Select,
    )
    click = SpotField(required=False, widget=ChartPoint())


class Plotting:
    """Bound to what was posted, or else showing a draft."""

    def __init__(self, voyage: Voyage, draft: DraftCourse, form: CourseForm, legs: Any) -> None:
        self.voyage, self.draft, self.form, self.legs = voyage, draft, form, legs
        aims = [("new", "begins a new course"), ("end", "adds a leg at the end")]
        for verb, words in (("before", "adds a waypoint before"), ("move", "moves")):
            aims += [(f"{verb}-{n}", f"{words} {draft.name(n)}") for n in range(len(draft.legs))]
        form.fields["aim"].widget.choices = aims
        for index, leg in enumerate(legs.forms[: len(draft.legs)]):
            leg.fields["to"].widget.attrs["placeholder"] = draft.usual_name(index)
            leg.fields["way"].widget.choices = [
                (way.kind, self._label(way)) for way in draft.legs[index].ways
            ]

    def _label(self, way: Way) -> str:
        figures = f": {distance(way.miles)}{self.days(way.miles)}"
        return NAMES[way.kind] + figures * (way.kind != "straight")

    @cached_property
    def _run(self) -> float:
        """On the drafted course, which may meet the prevailing wind quite otherwise."""
        head = self.voyage.last_step
        return usual_run(head.pack, replace(head.state, route=self.draft.whole_route()))

    def days(self, miles: float) -> str:
        if not (run := self._run):
            return ""
        days = math.ceil(round(miles / run, 6))
        return f", about {days:,} day{pluralize(days)}"

    @classmethod
    def of(cls, voyage: Voyage, aim: str = "new") -> "Plotting":
        """Her legs ahead, as they are saved."""
        draft = _draft(voyage, [])
        draft.aim = aim
        for leg in draft.route.ahead:
            ticks = leg.port, leg.climate or "", leg.coastal, leg.anchorage
            draft.legs.append(DraftLeg(leg.to, None, None, *ticks, pin=(leg.x, leg.y)))
        draft.keep_saved_ways()
        return cls.showing(voyage, draft, voyage.revision)

    @classmethod
    def showing(cls, voyage: Voyage, draft: DraftCourse, revision: int) -> "Plotting":
        draft.settle()
        draft.legs = draft.legs or [DraftLeg()]
        form = CourseForm(initial={"aim": draft.aim, "revision": revision})
        rows = [
            {name: getattr(leg, name) for name in LegForm.base_fields}
            | {"way": leg.chosen and leg.chosen.kind}
            for leg in draft.legs
        ]
        legs = LegFormSet(initial=rows, prefix="legs", form_kwargs={"voyage": voyage})
        return cls(voyage, draft, form, legs)

    @classmethod
    def posted(cls, voyage: Voyage, data: QueryDict) -> "Plotting":
        form = CourseForm(data)
        legs = LegFormSet(data, prefix="legs", form_kwargs={"voyage": voyage})
        form.is_valid()
        draft = _draft(voyage, [each.leg() for each in legs])
        draft.aim = form.cleaned_data.get("aim") or "end"
        draft.settle()
        return cls(voyage, draft, form, legs)

    @property
    def rows(self) -> list[tuple[LegForm, DraftLeg, float]]:
        """Each leg's form, the leg, and how far it ends from its place."""
        draft = self.draft
        return [
            (form, leg, draft.miles_from_goal(leg))
            for form, leg in zip(self.legs, draft.legs, strict=True)
        ]

    @property
    def days_to_go(self) -> str:
        return self.days(self.draft.whole_route().remaining)

    @property
    def revision(self) -> int:
        return int(self.form.cleaned_data.get("revision", 0))

    def is_whole(self) -> bool:
        """Whether it can be saved. If not, each fault now stands beside its field."""
        draft = self.draft
        for form, leg in zip(self.legs, draft.legs, strict=True):
            if isinstance(leg.miles, float) and leg.miles > limits.MILES:
                form.add_error("miles", f"A leg can be at most {distance(limits.MILES)}.")
            if leg.miles is None and not leg.blank and draft.heading() is None:
                form.add_error("miles", "Enter how far it is.")
            if leg.bearing is None and not leg.blank:
                form.add_error("bearing", BearingField.default_error_messages["required"])
            if leg.trouble and draft.heading() is None:
                form.add_error("way", "Choose how she goes.")
        if all(leg.blank for leg in draft.legs):
            self.form.add_error(
                None, "Click the chart, choose a point of the compass or type a leg."
            )
        return not (self.form.errors or self.legs.total_error_count())


def _draft(voyage: Voyage, legs: list[DraftLeg]) -> DraftCourse:
    book = GmLogbook(voyage)
    frame, places = book.placing.frame, book.places
    goals = [
        Goal(it.name, frame.miles(*it.spot), it.kind == Place.Kind.PORT, places.is_known(it))
        for it in places.on(frame.map)
    ]
    goals += [Goal(it.name, it.spot) for other, it in ships_on(frame).items() if other != voyage]
    return DraftCourse(book.condition.route, legs, goals, Pilot.on(frame, voyage.last_step.pack))

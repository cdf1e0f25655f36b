from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar

from django import forms

from charts.fields import ChartPoint
from charts.pens import Spot
from common.refusals import Refusal
from hazards.engine.commands import Command
from voyages.queries import Situation


class FittedForm(forms.Form):
    """One whose fields depend on the ship or her rules."""

    def drop(self, *names: str) -> None:
        for name in names:
            del self.fields[name]

    @contextmanager
    def refusals_beside(self, name: str) -> Iterator[None]:
        """Shows the engine's refusal as an error of that field."""
        try:
            yield
        except Refusal as refusal:
            self.add_error(name, str(refusal))

    def offer(self, name: str, choices: Any) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices


class VoyageForm(FittedForm):
    """A form that opens over the bridge. It carries the revision that the GM was looking at."""

    title: ClassVar[str]
    submit: ClassVar[str] = "Save"
    template_name = "voyages/forms/plain.html"
    can_be_sent = True

    revision = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any = None, *, situation: Situation, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.voyage, self.pack, self.state = situation.voyage, situation.pack, situation.state
        self.prepare()

    def prepare(self) -> None:
        """Fits the fields to this voyage."""

    def fill_from(self, query: Mapping[str, Any]) -> None:
        """Takes what the link that opened it has chosen."""
        if post := query.get("post"):
            self.initial["post"] = post

    def point_at(self, miles: Spot) -> None:
        """Fills its first point, as a click on the chart would."""
        for name, field in self.fields.items():
            if isinstance(field.widget, ChartPoint):
                in_pixels = field.widget.attrs["data-pixels"]
                self.initial[name] = self.voyage.frame().pixels(*miles) if in_pixels else miles
                return


class OrderForm(VoyageForm):
    """One that makes a command for the engine."""

    def command(self) -> Command:
        raise NotImplementedError

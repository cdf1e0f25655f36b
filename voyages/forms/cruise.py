import math
from typing import Any

from django import forms

from campaigns.fields import WholeNumberField
from charts.models import Lane
from common.measures import distance
from hazards.engine.lanes import abeam
from voyages.forms.base import VoyageForm
from voyages.log.lanes import is_known
from voyages.log.places import Gazetteer
from voyages.services.cruising import MOST_LENGTHS, sailable


class CruiseForm(VoyageForm):
    title = "Cruise a lane"
    submit = "Set her course"

    lane = forms.ChoiceField(help_text="She joins it where it is nearest.")
    lengths = WholeNumberField(
        1,
        MOST_LENGTHS,
        initial=1,
        help_text="With more than one she goes to and fro, and puts in only at the last. Sail on "
        "stops for every sail that she meets.",
    )

    def prepare(self) -> None:
        self.frame, places = self.voyage.frame(), Gazetteer(self.voyage.ship.campaign_id)
        here = self.frame.pixels(*self.voyage.spot)
        near = {lane: min(abeam(lane.way, here)) for lane in sailable(places, self.frame.map)}
        self.courses: dict[str, tuple[Lane, bool]] = {}
        choices = []
        for lane in sorted(near, key=near.__getitem__):
            off = near[lane].off * self.frame.miles_per_pixel
            notes = [f"{distance(off)} off"] * (off >= 1)
            notes += ["unknown to the players"] * (not is_known(places, lane))
            # The longer way first, which from a port is the only one.
            ends = sorted([lane.start, lane.end], key=lambda port: math.dist(port.spot, here))
            for start, end in (ends, ends[::-1]):
                self.courses[key := f"{start.pk}-{end.pk}"] = lane, end == lane.start
                choices.append((key, ", ".join([f"{start} to {end}", *notes])))
        self.offer("lane", choices)

    def course(self) -> dict[str, Any]:
        typed = self.cleaned_data
        lane, backwards = self.courses[typed["lane"]]
        return {"lane": lane, "backwards": backwards, "lengths": typed["lengths"]}

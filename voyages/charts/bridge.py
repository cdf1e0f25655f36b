"""The chart that fills the bridge, and the one that the GM steers by in its place."""

from dataclasses import replace

from django.urls import reverse

from charts.background import FILLING
from charts.projection import overview
from hazards.engine.route import Spot
from voyages.charts import contents
from voyages.charts.draft import DraftCourse
from voyages.charts.drawing import Chart
from voyages.charts.framing import framed
from voyages.charts.page import in_reach, with_other_ships
from voyages.log.gm import GmLogbook
from voyages.log.types import Condition


def to_play_on(book: GmLogbook, condition: Condition) -> str:
    """Her last month and the way ahead. A place on it can be edited from there."""
    shown, frame = with_other_ships(book, contents.recent(book, condition)), book.placing.frame
    forms = reverse("voyage-place", args=[book.voyage_id])
    edits = {
        (place.name, frame.miles(*place.spot)): ("Edit it…", f"{forms}{place.pk}/")
        for place in book.places.on(frame.map)
    }
    signs = [replace(it, dialog=edits.get((it.name, it.spot), it.dialog)) for it in shown.signs]
    view = framed(shown, FILLING)
    return Chart(replace(shown, signs=signs), FILLING, _base(book), view).svg()


def to_steer_by(book: GmLogbook, draft: DraftCourse) -> str:
    """The whole map. The saved course is drawn beside a draft that differs."""
    condition = book.condition
    saved: list[Spot] = []
    if not draft.is_saved:
        condition, saved = replace(condition, route=draft.whole_route()), draft.route.way
    shown = with_other_ships(book, contents.whole(book, condition))
    # A draft runs from where she is, so no line joins it to where she began.
    shown = replace(shown, behind=[] if saved else shown.behind)
    view = overview(in_reach(shown), FILLING.width, FILLING.height, book.placing.frame)
    return Chart(shown, FILLING, _base(book), view, saved).svg()


def _base(book: GmLogbook) -> str:
    return reverse("bridge", args=[book.voyage_id])

"""The chart that fills the bridge, and the one that the GM steers by in its place."""

from collections.abc import Sequence
from dataclasses import replace

from django.urls import reverse

from charts.background import FILLING
from charts.canvas import Sign
from charts.projection import Projection, overview
from hazards.engine.route import Spot
from voyages.charts import contents
from voyages.charts.draft import DraftCourse
from voyages.charts.drawing import Chart
from voyages.charts.framing import framed
from voyages.charts.page import in_reach, with_other_ships
from voyages.log.gm import GmLogbook
from voyages.log.types import Condition

# For panning. The chart is sent with every click, and a map may have a thousand places.
MOST_OUT_OF_VIEW = 60


def to_play_on(book: GmLogbook, condition: Condition) -> str:
    """Her last month and the way ahead. A place on it can be edited from there."""
    shown, frame = with_other_ships(book, contents.recent(book, condition)), book.placing.frame
    forms = reverse("voyage-place", args=[book.voyage_id])
    edits = {
        (place.name, frame.miles(*place.spot)): ("Edit it…", f"{forms}{place.pk}/")
        for place in book.places.on(frame.map)
    }
    view = framed(shown, FILLING)
    signs = [
        replace(it, dialog=edits.get((it.name, it.spot), it.dialog))
        for it in _in_and_near(view, shown.signs)
    ]
    return Chart(replace(shown, signs=signs), FILLING, _base(book), view).svg()


def _in_and_near(view: Projection, signs: Sequence[Sign]) -> list[Sign]:
    def beyond(sign: Sign) -> float:
        x, y = view(sign.spot)
        return max(-x, -y, x - FILLING.width, y - FILLING.height) - sign.radius * view.scale

    gaps = sorted((gap, index) for index, gap in enumerate(map(beyond, signs)) if gap > 0)
    too_far = {index for _, index in gaps[MOST_OUT_OF_VIEW:]}
    return [sign for index, sign in enumerate(signs) if index not in too_far]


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

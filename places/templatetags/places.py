from django import template

from hazards.engine.pauses import Call
from places import queries
from places.models import Place
from voyages.log.book import Logbook

register = template.Library()


@register.simple_tag
def place_at_hand(book: Logbook, call: Call | str) -> Place | None:
    """The one that she has just sighted, or else the one where she lies."""
    if book.placing is None:
        return None
    if isinstance(call, Call):
        return book.placing.map.places.filter(key=call.sighted.id).first() if call.sighted else None
    if book.condition.status not in ("at_anchor", "in_port", "arrived"):
        return None
    route = book.condition.route
    return queries.place_at(book.placing, (route.x, route.y))

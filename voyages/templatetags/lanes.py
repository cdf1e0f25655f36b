from django import template

from voyages.log.gm import GmLogbook
from voyages.services.cruising import sailable

register = template.Library()


@register.filter
def can_cruise(book: GmLogbook) -> bool:
    return bool(sailable(book.places, book.placing.frame.map))

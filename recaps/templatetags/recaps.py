from django import template

from recaps import queries, standings, text

register = template.Library()

register.filter("paragraphs", text.paragraphs)
register.simple_tag(standings.standing)


@register.simple_tag
def undone_notice() -> str:
    return queries.UNDONE

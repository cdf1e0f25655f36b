"""Distances and sums in the campaign's measures."""

from django import template

from common import measures

register = template.Library()

register.filter("distance", measures.distance)
register.filter("in_units", measures.in_units)
register.filter("money", measures.money)
register.simple_tag(measures.worded, name="worded")

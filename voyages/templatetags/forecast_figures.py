"""Shares from 0 to 1, as the forecast page writes and draws them."""

import math

from django import template

register = template.Library()


@register.filter
def chance(share: float) -> str:
    """What happened at all is never shown as 0%, nor what once failed to as 100%."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.001 else ">99.9%" if share > 0.999 else f"{share:.1%}"


@register.filter
def margin(share: float) -> str:
    return f"±{math.ceil(share * 1000) / 10:.1f}"


@register.filter
def points(share: float) -> str:
    return f"{round(share * 100, 1) or 0:+.1f}".replace("-", "−")


@register.filter
def across(share: float) -> str:
    return f"{share:.2%}"

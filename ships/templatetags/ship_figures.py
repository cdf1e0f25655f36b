from django import template

from common.words import signed

register = template.Library()


register.filter("signed", signed)


@register.filter
def amount(number: float) -> str:
    return f"{number:,.2f}".rstrip("0").rstrip(".").replace("-", "−")

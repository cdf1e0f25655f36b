"""What every form of the port screen has."""

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from ports.rows import PortRow
from receipts.tokens import csrf_token

register = template.Library()


@register.simple_tag(takes_context=True)
def sends(context: RequestContext, route: str, id: str = "") -> str:
    """The form's attributes."""
    url = reverse(route, args=[context["voyage"].pk])
    return format_html('id="{}" method="post" action="{}" hx-post="{}"', id or route, url, url)


@register.simple_tag(takes_context=True)
def carries(context: RequestContext, row: PortRow | None = None) -> str:
    """Its hidden fields."""
    values = {
        "revision": context["voyage"].revision,
        **({"row": row.id, **row.hidden} if row else {}),
    }
    fields = format_html_join("", '<input type="hidden" name="{}" value="{}">', values.items())
    return format_html("{}{}", csrf_token(context), fields)

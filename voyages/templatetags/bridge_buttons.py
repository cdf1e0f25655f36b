"""The two kinds of control on the bridge. Each works as plain HTML, and htmx improves it."""

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from hazards.engine.pauses import Call
from receipts.tokens import csrf_token

register = template.Library()


@register.simple_tag(takes_context=True)
def press(
    context: RequestContext,
    name: str,
    label: str,
    look: str = "",
    key: str = "",
    able: bool = True,
    confirm: str = "",
    repeats: bool = False,
    **hidden: str,
) -> str:
    """A form of one button, which carries the voyage's revision and any `hidden` values.

    Quick clicks count as one, unless the button `repeats`.
    """
    voyage = context["voyage"]
    values = {"revision": voyage.revision, **hidden}
    return format_html(
        '<form id="{id}" method="post" action="{url}" hx-post="{url}"{ask}>{tokens}{values}'
        '<button class="{look}" data-key="{key}"{state}{repeats}>{label}</button></form>',
        id="-".join(["press", name, *hidden.values()]),
        url=reverse(name, args=[voyage.pk]),
        tokens=csrf_token(context),
        values=format_html_join("", '<input type="hidden" name="{}" value="{}">', values.items()),
        ask=format_html(' data-confirm="{}"', confirm) if confirm else "",
        look=look,
        key=key,
        state=" disabled" if not able else " data-focus" if "primary" in look else "",
        repeats=" data-repeats" if repeats else "",
        label=label,
    )


@register.simple_tag
def drop_warning(call: Call | None) -> str:
    """Redo cannot bring back the rounds of a day that was never finished."""
    if not call or call.round < 2:
        return ""
    return (
        f"Drop every round of this {call.name.lower()}? Redo cannot bring them back. "
        "“Back one roll” reopens only the last."
    )


@register.simple_tag(takes_context=True)
def opens(
    context: RequestContext, name: str, label: str, *args: object, look: str = "", key: str = ""
) -> str:
    """A link to a form, which opens over the bridge."""
    return format_html(
        '<a class="{look}" href="{url}" hx-get="{url}" hx-target="#sheet" hx-swap="innerHTML"'
        ' hx-params="none" hx-sync="this:drop" data-key="{key}">{label}</a>',
        url=reverse(name, args=[context["voyage"].pk, *args]),
        look=look,
        key=key,
        label=label,
    )

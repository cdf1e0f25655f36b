"""The bridge's controls and panels. Each control works as plain HTML, and htmx improves it."""

from typing import Any

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from receipts.tokens import csrf_token
from voyages.bridge.registry import PANELS, Action, Slot, on_sheet_with
from voyages.queries import Situation, situation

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
    note: str = "",
    **hidden: str,
) -> str:
    """A form of one button, which carries the voyage's revision and any `hidden` values.

    Quick clicks count as one, unless the button `repeats`.
    """
    voyage = context["voyage"]
    values = {"revision": voyage.revision, **hidden}
    return format_html(
        '<form id="{id}" method="post" action="{url}" hx-post="{url}"{ask}>{tokens}{values}'
        '<button class="{look}" data-key="{key}"{state}{repeats}{noted}>{label}</button></form>',
        id="-".join(["press", name, *(each if it == "on" else it for each, it in hidden.items())]),
        noted=_described_by(note),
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


@register.simple_tag(takes_context=True)
def opens(
    context: RequestContext,
    name: str,
    label: str,
    *args: object,
    look: str = "",
    key: str = "",
    query: dict[str, str] | None = None,
) -> str:
    """A link to a form, which opens over the bridge."""
    url = reverse(name, args=[context["voyage"].pk, *args], query=query)
    return _dialog_link(url, label, look, key)


@register.simple_tag(takes_context=True)
def control(context: RequestContext, action: Action, look: str = "", note: str = "") -> str:
    """A registered action. `note` is the id of an element that describes it."""
    if action.template:
        return _drawn(context, action.template, {"action": action, "look": look})
    label, key = action.label, action.key
    if action.how == "press":
        return press(
            context, action.route, label, look, key, True, "", False, note, **action.values
        )
    url, look = reverse(action.route, args=action.args(context["now"])), look and f"button {look}"
    if action.how == "dialog":
        return _dialog_link(url, label, look, key, note)
    return format_html('<a class="{}" href="{}" data-key="{}">{}</a>', look, url, key, label)


@register.simple_tag(takes_context=True)
def sheet_tabs(context: RequestContext) -> list[tuple[str, str, bool]]:
    """The label and address of each form that shares this one's dialog, if any does."""
    assert context.request.resolver_match
    route = context.request.resolver_match.view_name
    if not (actions := on_sheet_with(route)):
        return []
    now = situation(context["voyage"])
    tabs = [
        (each.label, reverse(each.route, args=each.args(now)), each.route == route)
        for each in actions
        if each.offered(now)
    ]
    return tabs if len(tabs) > 1 else []


@register.filter
def note_on(action: Action, now: Situation) -> list[str]:
    return action.note(now).splitlines()


@register.simple_tag(takes_context=True)
def panels(context: RequestContext, slot: Slot) -> str:
    needs = ((panel.template, panel.context(context["book"])) for panel in PANELS[slot])
    return mark_safe("".join(_drawn(context, *each) for each in needs if each[1] is not None))


def _drawn(context: RequestContext, name: str, more: dict[str, Any] | None) -> str:
    assert context.template
    with context.push(more or {}):
        return context.template.engine.get_template(name).render(context)


def _described_by(note: str) -> str:
    return format_html(' aria-describedby="{}"', note) if note else ""


def _dialog_link(url: str, label: str, look: str, key: str, note: str = "") -> str:
    return format_html(
        '<a class="{look}" href="{url}" hx-get="{url}" hx-target="#sheet" hx-swap="innerHTML"'
        ' hx-params="none" hx-sync="this:drop" data-key="{key}"{noted}>{label}</a>',
        url=url,
        look=look,
        key=key,
        noted=_described_by(note),
        label=label,
    )

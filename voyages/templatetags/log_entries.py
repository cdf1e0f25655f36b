"""Drawing a day of the log once, though every click and poll shows it again."""

import hashlib
from types import SimpleNamespace
from typing import cast

from django import template
from django.core.cache import cache
from django.template import Context

from common import measures
from voyages.log.caching import KEPT_SECONDS
from voyages.log.entries import Entry

register = template.Library()


@register.simple_tag(takes_context=True)
def log_entry(context: Context, entry: Entry) -> str:
    """The template gets only what is in the key, so no change can leave a stale copy."""
    assert context.template
    page = context.template.engine.get_template("voyages/log/_entry.html")
    if entry.writings:  # Their forms carry tokens.
        with context.push(entry=entry):
            return page.render(context)
    given = {"entry": entry, "prefix": context.get("prefix", "")}
    if context.get("editable"):
        given |= {"editable": True, "voyage": SimpleNamespace(pk=context["voyage"].pk)}
    key = "entry-" + hashlib.sha256(repr([given, measures.active()]).encode()).hexdigest()
    return cast(str, cache.get_or_set(key, lambda: page.render(context.new(given)), KEPT_SECONDS))

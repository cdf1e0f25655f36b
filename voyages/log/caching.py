"""Caching what is worked out from a whole log."""

import hashlib
import json
from collections.abc import Callable
from typing import TypeVar, cast

from django.core.cache import cache

from common import measures
from voyages.models import Voyage

KEPT_SECONDS = 24 * 60 * 60

T = TypeVar("T")


def until_changed(voyage: Voyage, name: str, work_out: Callable[[], T]) -> T:
    """The etag changes with anything in the log but its dates and its measures."""
    calendar, measured = voyage.ship.campaign.calendar, repr(measures.active())
    version = json.dumps([voyage.etag, voyage.start_date, calendar, measured])
    key = f"{name}-{hashlib.sha256(version.encode()).hexdigest()}"
    return cast(T, cache.get_or_set(key, work_out, KEPT_SECONDS))

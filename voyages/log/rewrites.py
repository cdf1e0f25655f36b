"""How the log knows that a day has changed since the GM rewrote it."""

import hashlib
import json
from dataclasses import fields

from hazards.engine.events import Event, Secrecy, Secret
from hazards.engine.packs.schema import Pack
from voyages.log.allowed import public_events
from voyages.log.corrections import is_told


def fingerprint(events: list[Event], pack: Pack) -> str:
    """Players see the mark, so only what no setting hides can bear on it.

    It is stored with each rewrite, so the way that it is made must never change.
    """
    seen = public_events(events, Secrecy(pack, hides_dcs=True, hides_quality=True))
    facts = [
        [event.kind, _facts(event)]
        for event in seen
        if is_told(event) and not isinstance(event, Secret)
    ]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def _facts(event: Event) -> dict[str, object]:
    """Without defaults, so that a field added in a later release changes nothing."""
    defaults = {each.name: each.default for each in fields(event)}
    return {
        name: f"{value:z.2f}" if type(value) in (int, float) else value
        for name, value in event.figures.items()
        if value != defaults[name]
    }

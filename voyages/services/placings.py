"""Where a voyage lies on a map, and how that follows Undo and Redo."""

from django.db.models import QuerySet

from voyages.models import Placing, PlacingChange, Step, Voyage


def set_placing(voyage: Voyage, placing: Placing | None) -> Placing | None:
    """Gives the one that she had."""
    former = Placing.objects.filter(voyage=voyage).first()
    if placing:
        placing.pk, placing.voyage = former.pk if former else None, voyage
        placing.save()
    elif former:
        Placing.objects.filter(voyage=voyage).delete()
    return former


def exchange_placings(voyage: Voyage, steps: QuerySet[Step], *, undoing: bool) -> None:
    changes = PlacingChange.objects.filter(step__in=steps)
    for change in changes.order_by("-step__number" if undoing else "step__number"):
        other = change.other
        # Showing a map is no part of a step, so Undo never shows one that the GM has since hidden.
        if other and (same := Placing.objects.filter(voyage=voyage, map=other.map_id).first()):
            other.shown_to_players = same.shown_to_players
        change.hold(set_placing(voyage, other))
        change.save()

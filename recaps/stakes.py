"""The aims that a recap tells of, and which of its passages rest on their being known."""

import math
from collections.abc import Iterator

from aims.queries import Board
from aims.words import time_left
from hazards.engine.events import all_of
from hazards.engine.events.stakes import AimChanged
from recaps.logbooks import Excerpt
from voyages import stored
from voyages.log import ties
from voyages.log.ties import Tie
from voyages.models import EventRow

LEAD = "Aims:"
MOST_AIMS = 6


def line(books: list[Excerpt]) -> str:
    """Those that ended in the chapter, and then those left open, the most pressing first."""
    campaign = books[0].voyage.ship.campaign
    if not campaign.has_stakes:
        return ""
    board, today = Board(campaign.pk), max(book.voyage.clock_day for book in books)
    changes, told = _last_changes(campaign.pk, books), []
    for aim in board.aims:
        if aim.secret or aim.key not in changes:
            continue
        change, is_new = changes[aim.key]
        if change.status == "open":
            last_day = board.stakes.aims[aim.key].last_day
            left = None if last_day is None else last_day - today
            words = time_left(left).lower() or "still to do"
            told.append((math.inf if left is None else left, f"“{aim.title}”, {words}."))
        elif is_new:
            told.append((-math.inf, f"“{aim.title}”, {change.status}."))
    sentences = [words for _, words in sorted(told, key=lambda each: each[0])]
    # No count of the rest, which would outlast the hiding of one of them.
    sentences[MOST_AIMS:] = ["There are more."] * (len(sentences) > MOST_AIMS)
    return " ".join([LEAD, *sentences]) if sentences else ""


def _last_changes(campaign_id: int, books: list[Excerpt]) -> dict[str, tuple[AimChanged, bool]]:
    """By aim, its last change by the chapter's end, and whether that was in the chapter."""
    steps = {pk for book in books for pk in book.step_ids}
    rows = EventRow.standing((AimChanged.kind,)).filter(
        step__voyage__ship__campaign=campaign_id, step__lte=max(steps)
    )
    found = [
        (change, step in steps)
        for step, figures, format in rows.values_list("step", "figures", "step__format")
        for change in all_of(AimChanged, [stored.event_from_row(AimChanged.kind, figures, format)])
    ]
    return {it[0].key or "": it for it in sorted(found, key=lambda each: each[0].turn or 0)}


def tie(campaign_id: int, words: str, drafted: str, before: str) -> Iterator[Tie]:
    plain, old = set(ties.passages(drafted)), set(ties.passages(before))
    listing = (ties.passages(each)[1:] for each in words.splitlines() if each.startswith(LEAD))
    beside = [each for passages in listing for each in passages]
    for aim in Board(campaign_id).aims:
        secret, quoted = ties.AIM + aim.key, ties.passages_naming(words, f"“{aim.title}”")
        if aim.secret:
            # It may have been hidden since the form was opened.
            doubted = [each for each in quoted if each not in old]
        else:
            yield from (Tie(0, secret, each) for each in quoted if each in plain)
            doubted = [*ties.passages_naming(words, aim.title), *beside]
        yield from (Tie(0, secret, each, in_doubt=True) for each in doubted if each not in plain)


def broken(campaign_id: int, some: list[Tie]) -> list[Tie]:
    """Those whose aim is secret now, or has been deleted and so may have been."""
    if not (tied := [each for each in some if each.aim]):
        return []
    known = {aim.key for aim in Board(campaign_id).aims if not aim.secret}
    return [each for each in tied if each.aim not in known]

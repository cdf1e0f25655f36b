"""The GM's own words and headline for a day."""

from common.refusals import Refusal, Stale
from voyages.log.entries import Entry
from voyages.log.gm import GmLogbook
from voyages.log.types import LogDay
from voyages.models import Voyage
from voyages.services.lock import locked

# A headline and a story.
Words = tuple[str, str]


def rewrite_day(
    *,
    voyage: Voyage,
    day: int,
    headline: str,
    story: str,
    was: Words | None = None,
    fingerprint: str = "",
) -> None:
    """Words that are blank, or the log's own, are left to the log.

    `was` and `fingerprint` are the rewrite and the day that the GM started from.
    """
    with locked(voyage, None, moves=False) as voyage:
        book = GmLogbook(voyage)
        read = book.days(day, day)
        # A day may have been undone while it was being rewritten, and the words are still kept.
        if not (fingerprint or any(each.fix or each.rewrite for each in read)):
            raise Refusal(f"Day {day} has not been sailed.")
        entry = Entry(read[0] if read else LogDay(day), book.masthead.ship)
        words = (
            "" if headline == entry.own_headline else headline,
            "" if story == entry.own_story else story,
        )
        rewrite = entry.log.rewrite
        present = (rewrite.headline, rewrite.story) if rewrite else ("", "")
        if was is not None and present not in (was, words):
            now = " ".join(filter(None, [entry.headline and f"{entry.headline}.", entry.story]))
            raise Stale(f"Somebody has rewritten this day meanwhile. It now reads: {now}")
        if not any(words):
            voyage.rewrites.filter(day=day).delete()
            return
        fields = dict(zip(("headline", "story"), words, strict=True))
        fields["fingerprint"] = fingerprint or book.fingerprint(day)
        voyage.rewrites.update_or_create(day=day, defaults=fields)

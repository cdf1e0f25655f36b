"""A saved recap follows the secrets that it tells of. See `voyages.log.ties`."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from django.db.models import QuerySet, prefetch_related_objects

from recaps import reckoning, stakes
from recaps.draft import draft
from recaps.logbooks import excerpts
from recaps.models import Chapter, Span
from voyages.log import ties, tying
from voyages.log.held import Held
from voyages.log.places import Gazetteer
from voyages.log.ties import Tie
from voyages.models import Voyage


def spans_of(chapters: Iterable[Chapter]) -> list[Span]:
    spans = Span.objects.filter(chapter__in=chapters)
    return list(spans.select_related("chapter", "voyage__ship__campaign", "voyage__head"))


def tie(span: Span, words: str, before: str = "") -> list[Tie]:
    if span.voyage is None or not words.strip():
        return []
    books = excerpts(span.chapter)
    drafted = draft(books)
    # Its first day may be one that it shares with the chapter before.
    days = range(max(span.first_day - 1, 0), span.last_day + 1)
    found = tying.tie(
        span.voyage, days, words, drafted=f"{drafted.title}\n{drafted.text}", before=before
    )
    found += stakes.tie(span.chapter.campaign_id, words, drafted.text, before)
    return [*found, *_discoveries(words, sorted({each.place for each in found} - {""}))]


def _discoveries(words: str, places: list[str]) -> Iterator[Tie]:
    """The draft's own ways of telling of one, in which a stand-in for its name would not do."""
    first, *_ = passages = ties.passages(words)
    for passage in passages:
        for place in places:
            if passage.endswith(f"{reckoning.CHARTED}.") and place in passage:
                yield Tie(0, ties.PLACE + place, passage)
                if way := re.fullmatch("Discovery ((on the way to|out of) .*)", first):
                    yield Tie(0, ties.PLACE + place, first, way[1])


def ties_of(span: Span) -> list[Tie]:
    return tie(span, span.chapter.words) if span.ties is None else ties.loaded(span.ties)


def hidden(spans: Iterable[Span]) -> dict[int, list[Tie]]:
    """By chapter, the ties that are broken."""
    tied = {span: some for span in spans if (some := ties_of(span))}
    by_voyage: dict[Voyage, list[Tie]] = {}
    for span, some in tied.items():
        if span.voyage:
            by_voyage.setdefault(span.voyage, []).extend(some)
    broken, places = tying.broken_in(by_voyage), cache(Gazetteer)
    found: dict[int, list[Tie]] = {}
    for span, some in tied.items():
        if span.voyage:
            own = {each.key for each in some}
            now = [it for it in broken[span.voyage] if it.key in own]
        else:
            names = places(span.chapter.campaign_id).names(for_gm=False)
            now = ties.broken(some, Voyage(), names, [])
        now += stakes.broken(span.chapter.campaign_id, some)
        found.setdefault(span.chapter_id, []).extend(now)
    return found


def held(spans: QuerySet[Span]) -> Iterator[Held]:
    tied = spans.exclude(ties=[])
    if not (in_doubt := [span for span in tied if any(each.in_doubt for each in ties_of(span))]):
        return
    prefetch_related_objects(in_doubt, "chapter")
    broken = hidden(in_doubt)
    for chapter in (span.chapter for span in in_doubt):
        if passages := ties.doubtful(chapter.words, broken[chapter.pk]):
            yield Held(f"chapter {chapter.number}", chapter.get_absolute_url(), passages)

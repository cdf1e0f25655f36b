"""Reads of chapters and their recaps."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from recaps import pictures
from recaps.draft import Draft, draft
from recaps.logbooks import Excerpt, excerpts
from recaps.models import Chapter, Span
from voyages.log.book import Logbook
from voyages.log.chapters import Heading
from voyages.models import Voyage

UNDONE = "Some or all of this chapter’s days were undone afterwards, so the log may differ."


@dataclass(frozen=True, slots=True)
class Recap:
    """All that players may know of a chapter. `text` is plain text."""

    title: str
    text: str
    played_on: date
    png: bytes | None


def published(chapter_id: int) -> Recap | None:
    """None if the chapter is unpublished or gone. It draws the picture, so call it from a job."""
    chapter = Chapter.objects.filter(pk=chapter_id, published=True).first()
    if chapter is None:
        return None
    return Recap(str(chapter), chapter.recap, chapter.played_on, pictures.png(chapter))


def readable(*, for_gm: bool) -> QuerySet[Chapter]:
    """Newest first, each with `undone` and `has_picture`."""
    spans = Span.objects.filter(chapter=OuterRef("pk"))
    chapters = Chapter.objects.annotate(
        undone=Exists(spans.filter(Q(last_step=None) | Q(last_step__undone=True))),
        has_picture=Exists(
            spans.filter(
                steps__undone=False, voyage__archived_at=None, voyage__ship__archived_at=None
            )
        ),
    )
    return (chapters if for_gm else chapters.filter(published=True)).order_by("-number")


def with_spans(chapters: QuerySet[Chapter]) -> QuerySet[Chapter]:
    return chapters.prefetch_related(Prefetch("spans", Span.objects.select_related("voyage__ship")))


def latest(voyage: Voyage, *, for_gm: bool) -> Chapter | None:
    """The last chapter that she sailed in on this voyage, or else the campaign's last."""
    chapters = readable(for_gm=for_gm).filter(campaign=voyage.ship.campaign_id)
    return chapters.filter(spans__voyage=voyage).first() or chapters.first()


def wording(chapter: Chapter) -> Draft:
    """What the GM saved, or until then a draft."""
    return Draft(chapter.title, chapter.recap) if chapter.recap else _drafted(chapter)


def _drafted(chapter: Chapter) -> Draft:
    drafted = draft(excerpts(chapter))
    return Draft(chapter.title or drafted.title, drafted.text)


def so_far(voyage: Voyage) -> str:
    return draft([Excerpt(voyage, 0, voyage.last_step.number)]).text


def headings(book: Logbook) -> list[Heading]:
    spans = Span.objects.filter(voyage=book.voyage_id).select_related("chapter", "last_step")
    if not book.for_gm:
        spans = spans.filter(chapter__published=True)
    heavy = (f"last_step__{name}" for name in ("after", "rolls", "command", "slate"))
    return [
        Heading(str(it.chapter), it.chapter.played_on, it.first_day, it.last_day, it.is_undone)
        for it in spans.defer("chapter__recap", *heavy).order_by("chapter__number")
    ]

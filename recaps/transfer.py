"""Chapters in the GM's JSON export. One voyage's file has the chapters that she sailed in."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Annotated

from django.db.models import Max, Min
from pydantic import Field, TypeAdapter, with_config

from common.words import counted
from hazards.engine.faults import Fault
from hazards.engine.limits import STRICT
from recaps import secrets, services
from recaps.models import NOTE_LENGTH, RECAP_LENGTH, TITLE_LENGTH, Chapter, Span
from voyages.log.ties import Tie, loaded, retold, stored
from voyages.models import Step
from voyages.transfer.parts import Part, Rows
from voyages.transfer.shapes import Export, Many

MOST_CHAPTERS = 10_000

Number = Annotated[int, Field(ge=0, le=1_000_000)]
_FIELDS = ("number", "played_on", "title", "recap", "published", "next_time", "pinned")


@dataclass
class SpanCopy:
    # None for a voyage whose departure was undone.
    voyage: Number | None
    first_day: Number
    last_day: Number
    # The first and last of its steps that are still kept, and the one that an Undo would mark.
    steps: tuple[Number, Number] | None
    last_step: Number | None
    ties: Many[Tie] | None = None


@with_config(STRICT)
@dataclass
class ChapterCopy:
    number: Annotated[Number, Field(ge=1)]
    played_on: date
    title: Annotated[str, Field(max_length=TITLE_LENGTH)]
    recap: Annotated[str, Field(max_length=RECAP_LENGTH)]
    published: bool
    next_time: Annotated[str, Field(max_length=NOTE_LENGTH)]
    pinned: bool
    spans: Many[SpanCopy]


def _write(rows: Rows) -> list[ChapterCopy]:
    index: dict[int | None, int] = {voyage.pk: at for at, voyage in enumerate(rows.voyages)}
    spans = Span.objects.filter(chapter__campaign=rows.campaign)
    if not rows.whole_campaign:
        spans = spans.filter(voyage__in=rows.voyages)
    numbered = spans.annotate(first=Min("steps__number"), last=Max("steps__number")).order_by("pk")
    copies: dict[int, list[SpanCopy]] = {}
    columns = ("chapter", "voyage", "first_day", "last_day", "first", "last", "last_step__number")
    for (
        ties,
        chapter_id,
        voyage_id,
        first_day,
        last_day,
        first,
        last,
        marked,
    ) in numbered.values_list("ties", *columns):
        steps = None if first is None else (first, last)
        copy = SpanCopy(index.get(voyage_id), first_day, last_day, steps, marked)
        copy.ties = None if ties is None else loaded(ties)
        copies.setdefault(chapter_id, []).append(copy)
    chapters = [it for it in rows.campaign.chapters.all() if rows.whole_campaign or it.pk in copies]
    if not rows.whole_campaign:
        _drop_others_secrets(chapters, rows)
    return [
        ChapterCopy(
            **{name: getattr(each, name) for name in _FIELDS}, spans=copies.get(each.pk, [])
        )
        for each in chapters
    ]


def _drop_others_secrets(chapters: list[Chapter], rows: Rows) -> None:
    """The file has no other voyage, so nothing in it could keep these hidden."""
    others = (span for span in secrets.spans_of(chapters) if span.voyage not in rows.voyages)
    hidden = secrets.hidden(others)
    for each in chapters:
        each.title, each.recap = (
            retold(text, hidden.get(each.pk, [])) for text in (each.title, each.recap)
        )
        each.published &= bool(each.recap)


def _check(chapters: list[ChapterCopy], export: Export) -> Iterator[Fault]:
    if len({chapter.number for chapter in chapters}) < len(chapters):
        yield Fault((), "two chapters have the same number")
    taken: dict[int, int] = {}
    for at, chapter in enumerate(chapters):
        if chapter.published and not chapter.recap.strip():
            yield Fault((at, "recap"), "a published chapter needs a recap")
        for place, span in enumerate(chapter.spans):
            if fault := _fault_in(span, export, taken):
                yield Fault((at, "spans", place), fault)


def _fault_in(span: SpanCopy, export: Export, taken: dict[int, int]) -> str:
    """`taken` is the last step of each voyage that an earlier chapter has."""
    if span.voyage is not None and span.voyage >= len(export.voyages):
        return f"the file has no voyage {span.voyage}"
    if span.steps is None:
        return "" if span.last_step is None else "its last step is not among its steps"
    first, last = span.steps
    if span.voyage is None or not first <= last < len(export.voyages[span.voyage].steps):
        return f"its voyage has no steps {first} to {last}"
    if span.last_step is not None and not first <= span.last_step <= last:
        return "its last step is not among its steps"
    earlier, taken[span.voyage] = taken.get(span.voyage, -1), last
    return f"step {first} is in an earlier chapter" if first <= earlier else ""


def _restore(chapters: list[ChapterCopy], rows: Rows) -> None:
    """Chapters that join a campaign which has its own are numbered after those, and unpinned."""
    present = rows.campaign.chapters.last()
    for place, copy in enumerate(chapters, 1):
        chapter = Chapter(campaign=rows.campaign, **{name: getattr(copy, name) for name in _FIELDS})
        if present:
            chapter.number, chapter.pinned = present.number + place, False
        chapter.save()
        for each in copy.spans:
            voyage = None if each.voyage is None else rows.voyages[each.voyage]
            steps = Step.objects.filter(voyage=voyage, number__range=each.steps or (0, -1))
            ids = dict(services.chapter_steps(steps).values_list("number", "pk"))
            span = Span(voyage=voyage, first_day=each.first_day, last_day=each.last_day)
            span.last_step_id = None if each.last_step is None else ids.get(each.last_step)
            span.ties = None if each.ties is None else stored(each.ties)
            services.add_span(chapter=chapter, span=span, step_ids=list(ids.values()))


PART = Part(
    shape=TypeAdapter(Annotated[Many[ChapterCopy], Field(max_length=MOST_CHAPTERS)]),
    write=_write,
    check=_check,
    restore=_restore,
    describe=lambda chapters: counted(len(chapters), "chapter"),
)

"""Ending a game session, and writing its recap."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.visibility import one_change
from common.refusals import Refusal, Stale
from recaps.models import Chapter, Span
from voyages.models import Step

CHANGED_MEANWHILE = (
    "This chapter has been changed since you opened it, so nothing was saved. What you typed is "
    "kept, and the preview shows the other version. Save again to replace it."
)


@contextmanager
def _locked(campaign_id: int) -> Iterator[None]:
    with one_change():
        Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)
        yield


def end_session(*, campaign: Campaign) -> Chapter:
    """Closes a chapter over every step that none has yet.

    A session spent ashore has no steps and is still a chapter, unless one has been closed today.
    """
    with _locked(campaign.pk):
        last, today = campaign.chapters.last(), timezone.localdate()
        spans = list(_open_spans(campaign))
        if last and not spans and last.played_on == today:
            return last
        unpin_note(campaign=campaign)
        chapter = campaign.chapters.create(number=last.number + 1 if last else 1, played_on=today)
        for span, step_ids in spans:
            add_span(chapter=chapter, span=span, step_ids=step_ids)
        return chapter


def _open_spans(campaign: Campaign) -> Iterator[tuple[Span, list[int]]]:
    steps = Step.objects.filter(voyage__ship__campaign=campaign, undone=False, spans=None)
    rows = chapter_steps(steps).order_by("voyage", "number")
    by_voyage: dict[int, list[tuple[int, int, str]]] = {}
    for voyage_id, pk, day, do in rows.values_list("voyage", "pk", "day_log__day", "command__do"):
        by_voyage.setdefault(voyage_id, []).append((pk, day, do))
    for voyage_id, taken in by_voyage.items():
        if played := [(pk, day) for pk, day, do in taken if do != "correct"]:
            (_, first_day), (last_id, last_day) = played[0], played[-1]
            span = Span(voyage_id=voyage_id, last_step_id=last_id, last_day=last_day)
            # A day that two sessions share is read under the earlier one's heading.
            shared = Step.objects.filter(voyage=voyage_id, day_log__day=first_day, undone=False)
            span.first_day = min(last_day, first_day + shared.exclude(spans=None).exists())
            yield span, [pk for pk, _, _ in taken]


def chapter_steps(steps: QuerySet[Step]) -> QuerySet[Step]:
    """Without players' own edits. Undo renumbers those, which would stretch a span over others."""
    return steps.exclude(Q(command__do="correct") & ~Q(command__by=""))


def add_span(*, chapter: Chapter, span: Span, step_ids: list[int]) -> None:
    span.chapter = chapter
    span.save()
    span.steps.add(*step_ids)


def write_recap(
    *,
    chapter: Chapter,
    title: str,
    recap: str,
    played_on: date,
    published: bool,
    next_time: str | None = None,
    seen: str | None = None,
) -> None:
    """`seen` is the `version` that the GM was editing. A new note for next time is pinned."""
    with _locked(chapter.campaign_id):
        present = Chapter.objects.filter(pk=chapter.pk).first()
        if present is None:
            raise Refusal("This chapter has been reopened, so nothing was saved.")
        if seen not in (None, present.version):
            raise Stale(CHANGED_MEANWHILE)
        present.title, present.recap, present.played_on = title, recap, played_on
        present.published = published
        if next_time is not None and next_time != present.next_time:
            unpin_note(campaign=present.campaign)
            present.next_time, present.pinned = next_time, bool(next_time)
        present.save()


def unpin_note(*, campaign: Campaign) -> None:
    campaign.chapters.filter(pinned=True).update(pinned=False)


def store_chapter(*, chapter: Chapter) -> None:
    """For import, which announces nothing."""
    chapter.save()


def reopen_session(*, chapter: Chapter) -> None:
    """Removes the last chapter, so that its days join the next one."""
    with _locked(chapter.campaign_id):
        if chapter.campaign.chapters.filter(number__gt=chapter.number).exists():
            raise Refusal("Only the last chapter can be reopened.")
        Chapter.objects.filter(pk=chapter.pk).delete()

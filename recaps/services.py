"""Ending a game session, and writing its recap."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.visibility import one_change
from common.refusals import Refusal
from recaps.models import Chapter, Span
from recaps.signals import recap_changed
from voyages.models import Step

# These are renumbered when Undo passes them, so they would stretch a span over other steps.
_PLAYERS_EDIT = Q(command__do="correct") & ~Q(command__by="")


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
        campaign.chapters.filter(pinned=True).update(pinned=False)
        chapter = campaign.chapters.create(number=last.number + 1 if last else 1, played_on=today)
        for span, step_ids in spans:
            add_span(chapter=chapter, span=span, step_ids=step_ids)
        return chapter


def _open_spans(campaign: Campaign) -> Iterator[tuple[Span, list[int]]]:
    steps = Step.objects.filter(voyage__ship__campaign=campaign, undone=False, spans=None)
    rows = steps.exclude(_PLAYERS_EDIT).order_by("voyage", "number")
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


def add_span(*, chapter: Chapter, span: Span, step_ids: list[int]) -> None:
    span.chapter = chapter
    span.save()
    span.steps.add(*step_ids)


def write_recap(
    *, chapter: Chapter, title: str, recap: str, played_on: date, published: bool
) -> None:
    with _locked(chapter.campaign_id):
        Chapter.objects.filter(pk=chapter.pk).update(
            title=title, recap=recap, played_on=played_on, published=published
        )
        _announce(chapter)


def reopen_session(*, chapter: Chapter) -> None:
    """Removes the last chapter, so that its days join the next one."""
    with _locked(chapter.campaign_id):
        if chapter.campaign.chapters.filter(number__gt=chapter.number).exists():
            raise Refusal("Only the last chapter can be reopened.")
        Chapter.objects.filter(pk=chapter.pk).delete()
        _announce(chapter)


def _announce(chapter: Chapter) -> None:
    recap_changed.send(Chapter, campaign_id=chapter.campaign_id, chapter_id=chapter.pk)

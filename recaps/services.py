"""Ending a game session, and writing its recap."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.visibility import one_change, raise_counter
from common import measures
from common.refusals import Refusal, Stale
from recaps import queries, secrets, stakes
from recaps.models import Chapter, Span
from voyages.log import ties, tying
from voyages.models import Step

REOPENED = (
    "This session has been reopened, so nothing was saved. What you typed is kept here. "
    "Saving it ends the session again."
)


@contextmanager
def _locked(campaign_id: int) -> Iterator[None]:
    with one_change():
        Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)
        yield


def end_session(*, campaign: Campaign, today: date | None = None, anew: bool = False) -> Chapter:
    """Closes a chapter over every step that none has yet.

    A session spent ashore has no steps and is still a chapter, unless one has been closed today
    and this is not `anew`.
    """
    with _locked(campaign.pk):
        last, today = campaign.chapters.last(), today or timezone.localdate()
        spans = list(_open_spans(campaign))
        if last and not (spans or anew) and last.played_on == today:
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
            span = Span(voyage_id=voyage_id, last_step_id=last_id, last_day=last_day, ties=[])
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
    cleared: bool = False,
) -> None:
    """`cleared` frees the passages that were held back. A new note for next time is pinned."""
    with _locked(chapter.campaign_id):
        present = Chapter.objects.filter(pk=chapter.pk).first()
        if present is None:
            raise Stale(REOPENED)
        _reword(present, title, recap, cleared)
        present.played_on, present.published = played_on, published
        if next_time is not None and next_time != present.next_time:
            unpin_note(campaign=present.campaign)
            present.next_time, present.pinned = next_time, bool(next_time)
        present.save()


def _reword(chapter: Chapter, title: str, recap: str, cleared: bool) -> None:
    """Words that the GM left alone stay whole, for a secret that is revealed once more."""
    before, shown = chapter.words, queries.to_edit(chapter)[0]
    is_changed = not (chapter.recap and recap) or (title, recap) != (shown.title, shown.text)
    if is_changed:
        chapter.title, chapter.recap = title, recap
    for span in secrets.spans_of([chapter]):
        if span.voyage:
            new = secrets.tie(span, chapter.words, before) if is_changed else None
            old = secrets.ties_of(span)
            aims = stakes.broken(chapter.campaign_id, old)
            kept = tying.retie(span.voyage, old, new, cleared=cleared, also_broken=aims)
        else:
            kept = [tie for tie in secrets.ties_of(span) if not (cleared and tie.in_doubt)]
        Span.objects.filter(pk=span.pk).update(ties=ties.stored(kept))
    if cleared and chapter.published:
        raise_counter(campaign_id=chapter.campaign_id)


def tie_an_old_recap() -> bool:
    """A scheduled task, for words that an earlier release saved or exported."""
    untied = Span.objects.filter(ties__isnull=True)
    # A campaign has no GM while it is being imported.
    if span := untied.filter(chapter__campaign__gms__isnull=False).first():
        with measures.override(span.chapter.campaign.measures):
            untied.filter(pk=span.pk).update(ties=ties.stored(secrets.ties_of(span)))
    return span is not None


def unpin_note(*, campaign: Campaign) -> None:
    campaign.chapters.filter(pinned=True).update(pinned=False)


def reopen_session(*, chapter: Chapter) -> None:
    """Removes the last chapter, so that its days join the next one."""
    with _locked(chapter.campaign_id):
        if chapter.campaign.chapters.filter(number__gt=chapter.number).exists():
            raise Refusal("Only the last chapter can be reopened.")
        Chapter.objects.filter(pk=chapter.pk).delete()

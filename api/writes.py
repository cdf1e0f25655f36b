"""What a GM's key can do. Each gives what it has changed, as that then stands."""

from collections.abc import Callable

import pydantic
from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from ninja import Router
from ninja.errors import ValidationError
from pydantic import TypeAdapter

from aims.models import Counter
from aims.services import move_counter
from api.answers import gm_input
from api.auth import GmKey
from api.once import IdempotencyKey, once
from api.reads import find_voyage, list_aims, read_voyage
from api.schemas import AnswerIn, IncidentIn, MoveIn, NoteIn, StakesOut, VoyageOut
from hazards.engine.commands import Day, Incident
from voyages.models import Note, Voyage
from voyages.queries import pending_step
from voyages.services import answers, notes, steps
from voyages.services.undo import undo

router = Router(auth=GmKey(), tags=["Writing"])


def on_voyage(
    request: HttpRequest, voyage_id: int, token: str, service: Callable[[Voyage], Voyage | None]
) -> JsonResponse:
    def write() -> VoyageOut:
        moved_to = service(find_voyage(request, voyage_id))
        return read_voyage(request, moved_to.pk if moved_to else voyage_id)

    return once(request, token, write)


@router.post("/voyages/{int:voyage_id}/days", response=VoyageOut)
def sail_a_day(request: HttpRequest, voyage_id: int, token: IdempotencyKey) -> JsonResponse:
    """As **Next day**. If the day stops for a roll, the reply has a `call`."""
    return on_voyage(
        request,
        voyage_id,
        token,
        lambda voyage: steps.take_step(voyage=voyage, revision=voyage.revision, command=Day()),
    )


@router.post("/voyages/{int:voyage_id}/undo", response=VoyageOut)
def undo_last_order(request: HttpRequest, voyage_id: int, token: IdempotencyKey) -> JsonResponse:
    """As **Undo**. One that Redo could not reverse is refused, and must be made on the bridge."""
    return on_voyage(
        request, voyage_id, token, lambda voyage: undo(voyage=voyage, revision=voyage.revision)
    )


@router.post("/voyages/{int:voyage_id}/answers", response=VoyageOut)
def answer_a_roll(
    request: HttpRequest, voyage_id: int, answer: AnswerIn, token: IdempotencyKey
) -> JsonResponse:
    """The last answer settles the call."""

    def service(voyage: Voyage) -> None:
        given = gm_input(pending_step(voyage), answer)
        answers.answer_call(
            voyage=voyage, revision=voyage.revision, call_id=answer.call, gm_input=given
        )

    return on_voyage(request, voyage_id, token, service)


@router.post("/voyages/{int:voyage_id}/incidents", response=VoyageOut)
def log_an_incident(
    request: HttpRequest, voyage_id: int, incident: IncidentIn, token: IdempotencyKey
) -> JsonResponse:
    """Its figures are changes, so a loss is negative."""
    try:
        command = TypeAdapter(Incident).validate_python(incident.model_dump())
    except pydantic.ValidationError as error:
        faults = [{"loc": it["loc"], "msg": it["msg"]} for it in error.errors()]
        raise ValidationError(faults) from None
    return on_voyage(
        request,
        voyage_id,
        token,
        lambda voyage: steps.take_step(voyage=voyage, revision=None, command=command),
    )


@router.post("/voyages/{int:voyage_id}/notes", response=VoyageOut)
def add_a_note(
    request: HttpRequest, voyage_id: int, note: NoteIn, token: IdempotencyKey
) -> JsonResponse:
    """It follows what the day's public note, or its secret one, says already."""
    kind = Note.Kind.GM if note.secret else Note.Kind.PUBLIC
    return on_voyage(
        request,
        voyage_id,
        token,
        lambda voyage: notes.add_to_note(voyage=voyage, day=note.day, kind=kind, text=note.text),
    )


@router.post("/voyages/{int:voyage_id}/counters/{int:counter_id}", response=StakesOut)
def move_a_counter(
    request: HttpRequest, voyage_id: int, counter_id: int, move: MoveIn, token: IdempotencyKey
) -> JsonResponse:
    """It is an order of that voyage, whose Undo takes it back."""

    def write() -> StakesOut:
        voyage = find_voyage(request, voyage_id)
        counter = get_object_or_404(Counter, campaign=voyage.ship.campaign, pk=counter_id)
        move_counter(voyage=voyage, revision=None, counter=counter, by=move.by)
        return list_aims(request, voyage_id)

    return once(request, token, write)

"""Writing back one voyage's steps, her writings, and the step at which she was waiting."""

from hazards.engine.play import Played
from ships.models import Ship
from voyages import limits, stored
from voyages.models import DayLog, Event, Note, Plan, Reveal, RulesCopy, Step, Voyage
from voyages.services.pending import play_step, update_what_players_see
from voyages.transfer.embedded_files import pack_in
from voyages.transfer.shapes import VoyageCopy

_AT_A_TIME = 200


def restore_voyage(copy: VoyageCopy, ship: Ship, *, rules_choice: str) -> Voyage:
    state = copy.head.state
    voyage = Voyage.objects.create(
        ship=ship,
        seed=copy.seed,
        fresh_dice=copy.fresh_dice,
        rules_choice=rules_choice,
        pause=copy.pause,
        hide_dcs=copy.hide_dcs,
        hide_quality=copy.hide_quality,
        show_dawn_wind=copy.show_dawn_wind,
        start_date=copy.start_date,
        archived_at=copy.archived_at,
        origin=state.route.origin,
        destination=state.route.destination,
        day=state.day,
        status=state.status,
        ended=state.ended,
        revision=copy.revision,
        undone_pauses=[
            stored.pause(each.command, each.slate, same_click=each.same_click)
            for each in copy.undone_pauses
        ],
        ship_revision=ship.revision if copy.has_ship else 0,
    )
    _steps(voyage, copy)
    voyage.head = voyage.steps.filter(undone=False).latest("number")
    voyage.save(update_fields=["head"])
    _writings(voyage, copy)
    if pending := copy.pending:
        stretch = voyage.head.stretch if pending.same_click else voyage.head.number + 1
        play_step(voyage, pending.command, pending.slate, stretch)
        update_what_players_see(voyage)
    return voyage


def _steps(voyage: Voyage, copy: VoyageCopy) -> None:
    rules = [RulesCopy.of(pack_in(toml)) for toml in copy.rules]
    last_day = copy.steps[-1].state.day
    days = DayLog.objects.bulk_create(DayLog(voyage=voyage, day=day) for day in range(last_day + 1))
    stretch = weight = 0
    for first in range(0, len(copy.steps), _AT_A_TIME):
        batch = {}
        for number, each in enumerate(copy.steps[first : first + _AT_A_TIME], first):
            stretch = stretch if each.same_click else number
            played = Played(each.state, each.events, each.rolls)
            step = batch[number] = Step.build(each.command, each.slate, played)
            step.undone = each.undone
            step.voyage, step.day_log, step.rules = voyage, days[each.state.day], rules[each.rules]
            # A full log is full, and the column could not hold every sum.
            weight = min(weight + step.weight, limits.HISTORY_BYTES)
            step.number, step.stretch, step.weight = number, stretch, weight
        Step.objects.bulk_create(batch.values())
        Event.objects.bulk_create(
            row
            for number, step in batch.items()
            for row in step.event_rows(copy.steps[number].events)
        )


def _writings(voyage: Voyage, copy: VoyageCopy) -> None:
    Note.objects.bulk_create((Note(voyage=voyage, **vars(n)) for n in copy.notes), _AT_A_TIME)
    Plan.objects.bulk_create(
        Plan(voyage=voyage, **vars(plan) | {"command": stored.COMMAND.dump(plan.command)})
        for plan in copy.plans
    )
    Reveal.objects.bulk_create(Reveal(voyage=voyage, **vars(each)) for each in copy.reveals)

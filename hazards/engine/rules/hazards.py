"""How a hazard arises, and how the ship faces it."""

from dataclasses import replace
from itertools import chain

from common.refusals import Refusal
from hazards.engine.commands import ChosenHazard
from hazards.engine.events.hazards import (
    CauseFound,
    HazardArose,
    HazardEndedByRuling,
    HazardFaced,
    HazardGoesOn,
)
from hazards.engine.packs.schema import Grade, Hazard
from hazards.engine.packs.validation import GRADES
from hazards.engine.pauses import Call, Paused, Ruling
from hazards.engine.rules import adjust, checks, effort, group_check, results, suspects, weather
from hazards.engine.state import Running
from hazards.engine.step import LiveStep

_NO_RULING = Ruling()


def roll_for_hazard(step: LiveStep, *, weather_too: bool = True) -> None:
    pack = step.pack
    if step.roll_die("hazard.occurs", pack.occurs.die) >= effort.hazard_from(pack, step.effort):
        kind = pack.kinds.row(step.roll_die("hazard.kind", pack.kinds.die)).hazard
        if weather_too or not pack.hazards[kind].is_weather:
            begin(step, ChosenHazard(kind))


def begin(step: LiveStep, chosen: ChosenHazard) -> None:
    state, kind = step.state, chosen.kind
    hazard = step.pack.hazards.get(kind)
    if hazard is None:
        known = ", ".join(step.pack.hazards)
        raise Refusal(f"There is no hazard “{kind}” in these rules. They have {known}.")
    if state.running(kind):
        return
    if chosen.dc is None:
        severity = hazard.severity.row(step.roll_die(f"{kind}.severity", hazard.severity.die))
    else:
        severity = hazard.severity_at(chosen.dc)
    dc = chosen.dc or severity.dc
    last_day = state.day + (chosen.days or hazard.days) - 1 if hazard.days else None
    state.hazards.append(Running(kind, dc, last_day))
    step.emit(
        HazardArose(
            hazard=kind, name=hazard.name, text=hazard.opening, dc=dc, severity=severity.text
        )
    )
    if chosen.cause and chosen.cause > (hazard.causes.die if hazard.causes else 0):
        raise Refusal(f"{hazard.name} has no cause numbered {chosen.cause} in these rules.")
    if hazard.causes:
        face = chosen.cause or step.roll_die(f"{kind}.cause", hazard.causes.die)
        step.emit(CauseFound(hazard=kind, name=hazard.name, text=hazard.causes.row(face).text))
    if hazard.is_among_crew:
        suspects.suggest_quarrel(step, kind)


def face_all(step: LiveStep, volunteers: list[str] | None, *, as_consort: bool = False) -> None:
    for kind, hazard in step.pack.hazards.items():
        if as_consort and hazard.only_hinders:
            continue
        if step.state.status == "at_sea" and step.state.running(kind):
            _face(step, kind, hazard, volunteers)
    step.rolling_on = False


def _face(step: LiveStep, kind: str, hazard: Hazard, volunteers: list[str] | None) -> None:
    state, hull = step.state, step.state.ship.hull
    step.rolling_on, why_asked = False, ""
    for round in range(1, hazard.most_rounds + 1):
        call_id = f"{kind}.{round}"
        step.take_changes(call_id)
        ruling = step.inputs.rulings.get(call_id, _NO_RULING)
        if ruling.ends:
            _end(step, kind)
            step.emit(HazardEndedByRuling(hazard=kind, name=hazard.name, text=ruling.reason))
            weather.after_ruling(step)
            return
        if ruling.volunteers is not None:
            volunteers = ruling.volunteers
        was_sound = hull.hp * 2 >= hull.max_hp
        grade, extra_passes = _check(step, kind, hazard, round, ruling, volunteers, why_asked)
        step.rolling_on |= ruling.roll_on
        result = hazard.result(grade)
        results.apply(step, call_id, hazard, result, extra_passes)
        adjust.check_wrecked_or_swamped(step)
        if result.has("end") or state.status == "wrecked":
            _end(step, kind)
        if state.status != "at_sea" or not result.has("repeat"):
            return
        why_asked = ""
        if step.rolling_on and was_sound and hull.hp * 2 < hull.max_hp:
            step.rolling_on = False
            why_asked = "Stopped to ask, because the hull has fallen below half."
    step.emit(HazardGoesOn(hazard=kind, name=hazard.name, rounds=hazard.most_rounds))


def _check(
    step: LiveStep,
    kind: str,
    hazard: Hazard,
    round: int,
    ruling: Ruling,
    volunteers: list[str] | None,
    why_asked: str,
) -> tuple[Grade, int]:
    """One round's grade, and the passes beyond those that a muster's total success needs."""
    state, call_id = step.state, f"{kind}.{round}"
    if ruling.dc:
        state.hazards = [
            replace(each, dc=ruling.dc) if each.kind == kind else each for each in state.hazards
        ]
        weather.after_ruling(step)
    dc = next(each.dc for each in state.hazards if each.kind == kind)
    rows = group_check.rows_for(step, call_id, hazard, dc, volunteers)
    muster, tie = hazard.muster, state.options.tie
    # In an open muster anyone with a post might step forward, and for a vacant post anyone at all.
    vacancy = any(row.vacant and row.may_stand_in for row in rows)
    able = (it.id for it in state.crew.officers if (vacancy or (muster and it.posts)) and it.is_fit)
    if step.stops_for(
        call_id, chain((row.officer for row in rows), able), "checks", "officers", "all"
    ):
        step.show_answered(rows)
        checks.set_passed(rows)
        chances = group_check.odds(rows, muster, tie)
        raise Paused(
            Call(
                call_id,
                "group",
                rows,
                odds=[(grade, float(chance)) for grade, chance in chances.items()],
                hazard=kind,
                name=hazard.name,
                text=hazard.severity_at(dc).text,
                dc=dc,
                round=round,
                has_rounds=any(hazard.result(grade).has("repeat") for grade in GRADES),
                most_volunteers=muster.most if muster else None,
                why_asked=why_asked,
            )
        )
    checks.roll_rows(step, rows)
    passes = sum([bool(row.passed) for row in rows])
    grade = group_check.grade(passes, len(rows) - passes, muster, tie)
    if hazard.takes_evening:
        step.busy_posts |= {row.post for row in rows}
    step.riding_out_storm |= hazard.replaces_seamanship
    step.blind |= hazard.hides_the_sky
    step.emit(
        HazardFaced(
            hazard=kind,
            name=hazard.name,
            round=round,
            minutes=round * hazard.round_minutes,
            dc=dc,
            passes=passes,
            failures=len(rows) - passes,
            result=grade,
            text=hazard.result(grade).text,
        )
    )
    return grade, max(0, passes - muster.total_success_passes) if muster else 0


def _end(step: LiveStep, kind: str) -> None:
    step.state.hazards = [each for each in step.state.hazards if each.kind != kind]


def drop_expired(step: LiveStep) -> None:
    """Drops the hazards whose last day this was."""
    state = step.state
    state.hazards = [
        each for each in state.hazards if each.last_day is None or each.last_day > state.day
    ]

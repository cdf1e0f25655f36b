"""The order of a day."""

from contextlib import suppress

from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.almanac import Clime
from hazards.engine.commands import AnchorDay, ChosenWind, Day, PortDay
from hazards.engine.company import Lead
from hazards.engine.events.anchor import LayAtAnchor
from hazards.engine.events.crew import BoostLapsed
from hazards.engine.events.port import LeftPort
from hazards.engine.events.sailing import HoveTo, Reefed
from hazards.engine.others import OtherShips
from hazards.engine.rules import (
    adjust,
    anchor,
    consorts,
    effort,
    encounters,
    evening,
    hazards,
    lanes,
    meetings,
    mutiny,
    other_ships,
    people,
    port,
    sailing,
    seamanship,
    seasons,
    standing_jobs,
    stores,
    wages,
    weather,
)
from hazards.engine.state import Want
from hazards.engine.step import Interrupted, LiveStep

_AWAITED = {
    "mutiny": "The crew is in mutiny. Say how it ended first.",
    "swamped": "She is swamped. Say how it ended first.",
    "wrecked": "Her hull is gone. Say whether she is lost first.",
}


def at_sea(step: LiveStep, command: Day) -> None:
    state, hazard_rules = step.state, step.pack.hazard_rules
    step.jobs = command.jobs
    if state.company:
        if command.lead:
            _as_consort(step, command, command.lead)
            return
        consorts.note_consorts(step, command.consorts)
    if not _get_under_way(step, command):
        meetings.end_day(step)
        return
    try:
        if hazard_rules and command.hazard is None:
            hazards.roll_for_hazard(step)
        elif command.hazard is not None and command.hazard != "none":
            hazards.begin(step, command.hazard)
        ahead = None
        if state.options.encounters or command.encounter:
            ahead = encounters.at_dawn(step, command)
        if state.options.finds_wind:
            weather.find_wind(step, command.wind)
        if state.hazards:
            hazards.face_all(step, command.volunteers)
        if hazard_rules and state.status == "at_sea":
            mutiny.check(step)
        if state.status == "at_sea" and not state.stopped_for:
            places = command.places and standing_jobs.watched_for(step, command.places)
            sailing.sail(step, command.stop, places)
        if step.offing and not state.stopped_for:
            meetings.watch_where_she_lies(step)
        if ahead:
            encounters.play(step, ahead, encounters.CALL_ID, command.names_taken)
        if command.lanes:
            lanes.watch_for_traffic(step, command.lanes, command.names_taken, command.sailing_on)
        if step.jobs and state.status == "at_sea":
            standing_jobs.fish(step)
        if hazard_rules and state.status in ("at_sea", "at_anchor"):
            evening.pass_evening(step)
    except Interrupted:
        pass
    if state.hazards:
        hazards.drop_expired(step)
    if step.offing or state.stopped_for:
        meetings.end_day(step)


def _as_consort(step: LiveStep, command: Day, lead: Lead) -> None:
    """Her Seamanship decides what the wind does to her, but not how far she goes."""
    state, hazard_rules = step.state, step.pack.hazard_rules
    if _get_under_way(step, command):
        with suppress(Interrupted):
            consorts.meet_hazards(step, command, lead)
            consorts.share_wind(step, lead)
            hazards.face_all(step, command.volunteers, as_consort=True)
            if hazard_rules and state.status == "at_sea":
                mutiny.check(step)
            handled = state.options.sailing == "wind" and not step.riding_out_storm
            if state.wind and handled and state.status == "at_sea":
                seamanship.handle_ship(step, state.wind)
    consorts.follow(step, lead)
    if step.jobs and state.status == "at_sea":
        with suppress(Interrupted):
            standing_jobs.fish(step)
    if hazard_rules and state.status in ("at_sea", "at_anchor"):
        with suppress(Interrupted):
            evening.pass_evening(step)
    hazards.drop_expired(step)


def _get_under_way(step: LiveStep, command: Day) -> bool:
    """Gives False if she was wrecked or swamped as she put out."""
    state = step.state
    _refuse_impossible(step, command)
    leaving = state.status == "in_port" or state.day == 0
    ordered = command.effort or state.options.effort != "steady"
    made = effort.of_day(state.options, command) if ordered else "steady"
    days_pressed = state.days_pressed
    _dawn(step, command.clime, command.others)
    if state.anchorage:
        anchor.weigh(step, state.anchorage)
    if leaving:
        _put_out(step)
    if state.status != "at_sea":
        return False
    _keep_the_crew(step)
    if made != "steady":
        effort.make(step, made, days_pressed)
    if command.reef:
        step.reefed = True
        step.emit(Reefed())
    if command.heave_to:
        step.hove_to = True
        step.emit(HoveTo())
    return True


def at_anchor(step: LiveStep, command: AnchorDay) -> None:
    state, hazard_rules = step.state, step.pack.hazard_rules
    _refuse_for_any_day(step, command.wind)
    if state.anchorage is None:
        raise Refusal("She is not at anchor.")
    if command.work not in anchor.possible_work(state):
        raise Refusal("Food and water are not counted on this voyage.")
    _dawn(step, command.clime, command.others)
    if state.day == 1:
        wages.settle_before_sailing(step)
    place, work, winter = state.anchorage.place or "", command.work, command.wintering
    if winter:
        work, left = anchor.most_needed(step.pack, state), winter.of - winter.day
        step.emit(LayAtAnchor(place=place, work=work, wintered=winter.day, days_left=left))
    else:
        step.emit(LayAtAnchor(place=place, work=work))
    _keep_the_crew(step)
    with suppress(Interrupted):
        # A winter is one order, so only the mutiny check is put to the table.
        step.rolling_on = bool(winter)
        if command.lead:
            consorts.share_wind(step, command.lead)
        elif state.options.finds_wind:
            weather.find_wind(step, command.wind)
        if hazard_rules:
            step.rolling_on = False
            mutiny.check(step)
            step.rolling_on = bool(winter)
        if step.offing:
            meetings.watch_where_she_lies(step)
        if state.status == "at_anchor":
            anchor.do_work(step, work)
            if command.lanes and not winter:
                passing = state.anchorage is not None and state.anchorage.repairing
                lanes.watch_for_traffic(step, command.lanes, command.names_taken, passing)
            if hazard_rules:
                evening.pass_evening(step)
    hazards.drop_expired(step)
    meetings.end_day(step)


def in_port(step: LiveStep, command: PortDay) -> None:
    port.require_port(step)
    _dawn(step, command.clime)
    if step.state.options.wages:
        wages.accrue(step)
    port.lie_in_port(step, command)
    hazards.drop_expired(step)


def _keep_the_crew(step: LiveStep) -> None:
    if step.state.options.wages:
        wages.accrue(step)
    if step.state.options.stores:
        stores.serve_rations(step)


def _refuse_for_any_day(step: LiveStep, wind: ChosenWind | None) -> None:
    state = step.state
    if state.status in _AWAITED:
        raise Refusal(_AWAITED[state.status])
    if wind and not state.options.finds_wind:
        raise Refusal("The wind can be set only under the wind rules, or with weather on.")


def _refuse_impossible(step: LiveStep, command: Day) -> None:
    state = step.state
    _refuse_for_any_day(step, command.wind)
    if command.heave_to and not state.options.heave_to:
        raise Refusal("Heaving to is switched off on this voyage.")
    if command.reef and state.options.sailing != "wind":
        raise Refusal("She can reef only under the wind rules.")
    if command.reef and command.heave_to:
        raise Refusal("She can reef or heave to, but not both.")
    if command.hazard not in (None, "none") and not step.pack.hazard_rules:
        raise Refusal("This voyage is played without hazards.")


def _dawn(step: LiveStep, clime: Clime | None, others: OtherShips = ()) -> None:
    state = step.state
    if state.day >= limits.DAYS:
        raise Refusal(f"A voyage can last at most {limits.DAYS:,} days.")
    state.day += 1
    state.wind, state.days_pressed = None, 0
    if others or state.met_today or state.stopped_for:
        other_ships.at_dawn(step, others)
    if state.options.seasons:
        seasons.turn(step, clime)
    if state.foraged:
        seasons.let_ground_recover(step.pack, state)
    crew = state.crew
    if crew.boosts and min(crew.boosts) < state.day:
        crew.boosts = [last_day for last_day in crew.boosts if last_day >= state.day]
        step.emit(BoostLapsed(after=crew.quality))
    state.nameless_lost = 0
    for person in crew.officers:
        if person.back_in:
            people.count_down(step)
            break


def _put_out(step: LiveStep) -> None:
    state = step.state
    if state.status == "in_port":
        state.status, state.refit_days, state.want = "at_sea", 0, Want()
        step.emit(LeftPort(place=state.route.last_place))
    wages.settle_before_sailing(step)
    adjust.check_wrecked_or_swamped(step)

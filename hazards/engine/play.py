"""The way into the engine: rules, a state, a command and dice go in."""

from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never

from hazards.engine import commands as do
from hazards.engine.dice import StreamDice, Thrower
from hazards.engine.events import Event
from hazards.engine.events.stored import AnyEvent
from hazards.engine.land.coast import Coast, Lands
from hazards.engine.land.shape import Land
from hazards.engine.packs.schema import Pack
from hazards.engine.pauses import Call, Inputs, Paused
from hazards.engine.records import Roll
from hazards.engine.rules import (
    alongside,
    anchor,
    cargo,
    chase,
    consorts,
    corrections,
    crossing,
    day,
    encounters,
    endings,
    hazards,
    incidents,
    markets,
    meetings,
    mutiny,
    officers,
    orders,
    people,
    port,
    shares,
    stakes,
    table,
    yard,
)
from hazards.engine.state import State
from hazards.engine.step import Interrupted, LiveStep, UnattendedStep

_NO_ANSWERS = Inputs()


@dataclass(slots=True)
class Played:
    """With a `call`, the step has only got so far. Add to its inputs and play it again."""

    state: State
    events: list[AnyEvent]
    rolls: list[Roll]
    call: Call | None = None


def no_land(digest: str) -> Land:
    raise LookupError(f"The command names the land {digest}, but `play` was given no `lands`.")


def play(
    pack: Pack,
    state: State,
    command: do.Command,
    dice: Thrower,
    inputs: Inputs | None = None,
    lands: Lands = no_land,
) -> Played:
    """Plays one step on a copy of `state`. Raises Refusal if the rules do not allow it."""
    coast = Coast.named(do.land_of(command), lands)
    step = LiveStep(pack, state.copy(), dice, inputs or Inputs(), _dispatch, coast)
    try:
        with suppress(Interrupted):
            _dispatch(step, command)
    except Paused as paused:
        return Played(step.state, step.events, step.rolls, paused.call)
    return Played(step.state, step.events, step.rolls)


def play_in_place(
    pack: Pack, state: State, command: do.Command, dice: Thrower, coast: Coast | None = None
) -> list[Event]:
    """The same step with no pause and no copy, for forecasts."""
    step = UnattendedStep(pack, state, dice, _NO_ANSWERS, _dispatch, coast)
    if isinstance(dice, StreamDice):
        # A stream needs no day, and most of a day's rolls are single dice.
        step.roll_die = dice.roll_die  # type: ignore[method-assign]
    _dispatch(step, command)
    return step.events


def _dispatch(step: LiveStep, command: do.Command) -> None:
    if step.state.ended:
        endings.require_allowed_afterwards(step.state, command)
    if step.state.chase:
        chase.require_allowed(command)
    match command:
        case do.Day():
            day.at_sea(step, command)
        case do.Anchor():
            anchor.let_go(step, command.place)
        case do.AnchorDay():
            day.at_anchor(step, command)
        case do.Steer():
            orders.steer(step, command)
        case do.PortDay():
            day.in_port(step, command)
        case do.Depart():
            orders.depart(step)
        case do.Refit():
            port.order_refit(step, command)
        case do.Trade():
            port.trade(step, command)
        case do.BuyComponent():
            yard.buy_component(step, command)
        case do.SellComponent():
            yard.sell_component(step, command)
        case do.SellPrize():
            yard.sell_prize(step, command)
        case do.ChangeHands():
            yard.change_hands(step, command)
        case do.TakeWork():
            port.take_work(step, command)
        case do.Hear():
            port.hear(step, command)
        case do.Buy():
            cargo.buy(step, command)
        case do.Sell():
            cargo.sell(step, command)
        case do.SeePrices():
            markets.see_prices(step, command)
        case do.ShareOut():
            shares.share_out(step, command)
        case do.Appoint():
            officers.appoint(step, command)
        case do.AmendOfficer():
            officers.amend(step, command)
        case do.SetState():
            people.set_state(step, command)
        case do.NameTheLost():
            people.name_the_lost(step, command)
        case do.Incident():
            incidents.record(step, command)
        case do.CallForSkill():
            table.call_for_skill(step, command)
        case do.Decide():
            table.decide(step, command)
        case do.Correct():
            corrections.correct(step, command)
        case do.EndMutiny():
            mutiny.end(step, command)
        case do.EndSwamping():
            endings.end_swamping(step, command)
        case do.EndWreck():
            endings.end_wreck(step, command)
        case do.EndInPort():
            endings.end_in_port(step)
        case do.CallOff():
            endings.call_off(step, command)
        case do.SetOptions():
            orders.set_options(step, command)
        case do.Reroute():
            orders.reroute(step, command)
        case do.AdoptRules():
            orders.adopt_rules(step)
        case do.EncounterNow():
            encounters.draw_now(step, command)
        case do.Meet():
            meetings.bring(step, command)
        case do.GiveChase():
            chase.give(step, command)
        case do.ChaseRound():
            chase.run_round(step, command)
        case do.EndChase():
            chase.end_by_ruling(step, command)
        case do.Speak():
            alongside.speak(step, command)
        case do.Regroup():
            consorts.regroup(step, command)
        case do.KeepStation():
            consorts.keep_station(step, command.station)
        case do.Send():
            crossing.send(step, command)
        case do.Receive():
            crossing.receive(step, command)
        case do.SetAim():
            stakes.set_aim(step, command)
        case do.MoveCounter():
            stakes.move_counter(step, command)
        case do.FaceHazard():
            hazards.begin(step, command.hazard)
            hazards.face_all(step, None)
            hazards.drop_expired(step)
        case _:
            assert_never(command)

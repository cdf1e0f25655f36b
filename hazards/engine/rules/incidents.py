"""What the rules did not cause, as the GM logs it."""

from common.measures import worded
from common.refusals import Refusal
from hazards.engine.commands import Blow, Incident
from hazards.engine.events.hazards import FightLogged, IncidentLogged
from hazards.engine.rules import adjust, alongside, cargo, officers, people, sailing, stores, wages
from hazards.engine.step import LiveStep


def record(step: LiveStep, incident: Incident) -> None:
    ship = step.state.ship
    named = {*incident.components, *(blow.component for blow in incident.blows)}
    if unknown := named - {part.id for part in ship.components}:
        raise Refusal(f"She has no component “{min(unknown)}”.")
    chosen = [part for part in ship.components if part.id in incident.components]
    title = incident.title
    step.emit(
        FightLogged(title=title, text=incident.text)
        if incident.fight
        else IncidentLogged(title=title)
    )
    if incident.damage:
        amount = step.roll(f"incident.{incident.number}.damage", incident.damage)
        for part in chosen or [ship.hull]:
            adjust.damage(
                step, part, amount, incident.damage_type, "Incident", threshold=incident.threshold
            )
    for blow in incident.blows:
        _strike(step, incident, blow)
    for part in chosen or ship.components:
        adjust.mend(step, part, incident.repair)
    adjust.change_quality(step, incident.quality, blame=f"“{title}”")
    adjust.change_hands(step, incident.hands)
    for fate in incident.casualties:
        people.befall(step, fate, in_fight=incident.fight)
    adjust.change_seaworthiness(step, incident.seaworthiness)
    stores.change(step, "food", incident.food)
    stores.change(step, "water", incident.water)
    purse = step.state.hold.purse
    wages.change_purse(step, incident.gold)
    for lost in incident.lost:
        cargo.lose_lot(step, lost)
    for lot in incident.loot:
        cargo.buy(step, lot)
    if incident.theirs:
        alongside.record(step, incident, incident.theirs, round(step.state.hold.purse - purse, 2))
    if incident.appoint:
        officers.appoint(step, incident.appoint)
    resume_if_mended(step)
    adjust.check_wrecked_or_swamped(step)
    if incident.miles:
        _move(step, incident.miles)


def resume_if_mended(step: LiveStep) -> None:
    """A change that undoes what stopped her sets her going again."""
    state = step.state
    if state.status == "wrecked" and state.ship.hull.hp:
        adjust.refloat(step)
    elif state.status == "swamped" and state.ship.seaworthiness:
        state.status = "at_sea"


def _move(step: LiveStep, miles: float) -> None:
    state, route = step.state, step.state.route
    if state.in_port:
        raise Refusal(worded("She is in port, and cannot gain or lose {units} there."))
    if state.anchorage:
        raise Refusal(worded("She is at anchor, and cannot gain or lose {units} there."))
    if miles > 0 and state.status != "at_sea" and route.has_destination:
        # She cannot make harbour until the GM has said how her trouble ended.
        harbour = route.next_port()[1] if state.options.ports else route.remaining
        miles = min(miles, max(0, harbour - 1))
    sailing.shift(step, miles)


def _strike(step: LiveStep, incident: Incident, blow: Blow) -> None:
    part = next(each for each in step.state.ship.components if each.id == blow.component)
    threshold = incident.threshold
    if blow.damage:
        amount = step.roll(f"incident.{incident.number}.damage.{part.id}", blow.damage)
    elif (hp := blow.hp or 0) > part.max_hp:
        raise Refusal(f"{part.name} has only {part.max_hp:,} HP when whole.")
    else:
        amount, threshold = part.hp - hp, False
        adjust.mend(step, part, max(0, -amount))
    kind = blow.damage_type or incident.damage_type
    adjust.damage(step, part, amount, kind, "Incident", threshold=threshold)

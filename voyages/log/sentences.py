"""One event in one plain sentence. A figure that is hidden from the reader is None."""

from functools import singledispatch

from common.measures import distance, money
from common.words import score, signed
from hazards.engine.events import (
    Event,
    anchor,
    crew,
    hazards,
    hold,
    land,
    orders,
    places,
    port,
    sailing,
    ship,
)
from hazards.engine.lanes import THE_LANE
from hazards.engine.route import compass
from voyages.log import words
from voyages.log.words import capital, count, part, stopped

RESULTS = {
    "total_success": "total success",
    "success": "success",
    "stalemate": "stalemate",
    "failure": "failure",
    "total_failure": "total failure",
    "critical": "critical",
    "fumble": "fumble",
}
_OUTCOMES = {
    "quelled": "The mutiny was put down, and the hands went back to their work.",
    "deposed": "The mutiny ended with the captain deposed.",
    "seized": "The mutineers took the ship.",
    "bailed": "All hands bailed until she swam again.",
    "foundered": "The pumps could not save her, and she foundered.",
    "lost": "She was lost.",
    "afloat": "Somehow she stayed afloat.",
}
_MISHAPS = {"": "came to grief", "aground": "ran aground", "capsized": "capsized"}
_WORK = {
    "rest": "the hands rested",
    "repair": "all hands turned to repairs",
    "water": "a party went ashore for water",
    "forage": "a party went ashore to forage",
}


@singledispatch
def sentence(event: Event) -> str:
    raise NotImplementedError(f"{type(event).__name__} has no sentence.")


def _went(event: ship.FigureChanged | hold.PurseChanged) -> str:
    return "rose" if event.after > event.before else "fell"


@sentence.register
def _departed(event: orders.Departed) -> str:
    if not event.miles:
        began = "lay at" if event.in_port else "set out from"
        return f"She {began} {event.origin}, with no destination."
    if event.in_port:
        return f"She lay at {event.origin}, bound for {event.place}, {distance(event.miles)} away."
    return f"She set out from {event.origin} for {event.place}, {distance(event.miles)} away."


@sentence.register
def _rerouted(event: orders.Rerouted) -> str:
    return f"A new course was laid for {event.place}, {distance(event.miles)} away."


@sentence.register
def _rules_adopted(event: orders.RulesAdopted) -> str:
    return f"From here she sails under the rules “{event.name}”."


@sentence.register
def _called_off(event: orders.CalledOff) -> str:
    return stopped(f"The voyage was called off. {event.text}".strip())


@sentence.register
def _wind(event: sailing.WindFound) -> str:
    if event.strength == 0:
        return "There was not a breath of wind."
    band = f"{event.band} ({event.strength})" if event.band else "Storm winds"
    return f"{band} from the {words.QUARTERS[event.blows_from]}, {words.POINTS[event.point]}."


@sentence.register
def _seamanship(event: sailing.SeamanshipRolled) -> str:
    captain = event.officer or "Whoever took the helm"
    if event.result == "fumble":
        return f"{captain} misjudged the sea badly. She {_MISHAPS[event.mishap]}, and made no way."
    if event.hove_to:
        return f"{captain} {'could not ease' if event.result == 'failure' else 'eased'} her."
    return {
        "critical": f"{captain} got the very best out of her.",
        "success": f"{captain} handled her well.",
        "failure": f"{captain} could make only poor progress.",
    }[event.result]


@sentence.register
def _strained(event: sailing.Strained) -> str:
    if event.passed:
        return "She laboured, but held."
    return "She laboured, and her seams began to work."


@sentence.register
def _navigation(event: sailing.NavigationChecked) -> str:
    return f"{event.officer or 'The ship'} {'kept' if event.passed else 'lost'} the reckoning."


@sentence.register
def _hove_to(event: sailing.HoveTo) -> str:
    return "She lay hove to, and made no way."


@sentence.register
def _sailed(event: sailing.Sailed) -> str:
    if not event.miles:
        return "She made no way."
    run = f"{'rowed' if event.rowed else 'made'} {distance(event.miles)}"
    pace = "Short-handed, she" if event.short_handed else "Slowed, she" if event.slowed else "She"
    if event.astray:
        return f"{pace} {run}, but astray, to the {words.QUARTERS[event.heading]}."
    return f"{pace} {run}."


@sentence.register
def _moved(event: sailing.Moved) -> str:
    return f"She {'gained' if event.miles >= 0 else 'lost'} {distance(abs(event.miles))}."


@sentence.register
def _waypoint(event: sailing.PassedWaypoint) -> str:
    if not event.place:
        return "She began a new leg of her course."
    return f"She {'joined' if event.place == THE_LANE else 'passed'} {event.place}."


@sentence.register
def _made_port(event: sailing.MadePort) -> str:
    return f"She made port at {event.place}."


@sentence.register
def _arrived(event: sailing.Arrived) -> str:
    return f"She arrived at {event.place}."


@sentence.register
def _hazard(event: hazards.HazardArose) -> str:
    opening = event.text.rstrip(".") or f"The ship met a hazard ({event.name})"
    return stopped(f"{opening}: {event.severity}" if event.severity else opening)


@sentence.register
def _check(event: hazards.HazardFaced) -> str:
    return stopped(event.text or f"{event.name}: {RESULTS[event.result]}")


@sentence.register
def _goes_on(event: hazards.HazardGoesOn) -> str:
    return f"After {count(event.rounds, 'round')} it was left for the morning."


@sentence.register
def _ruling(event: hazards.HazardEndedByRuling) -> str:
    return stopped(f"The {event.name.lower()} was brought to an end. {event.text}".strip())


@sentence.register
def _incident(event: hazards.IncidentLogged) -> str:
    return stopped(event.title)


@sentence.register
def _damage(event: ship.Damaged) -> str:
    return capital(
        f"{part(event.name)} took {event.amount} {event.type} damage, "
        f"from {event.before} HP to {event.after}."
    )


@sentence.register
def _withstood(event: ship.Withstood) -> str:
    return capital(
        f"{part(event.name)} withstood {event.amount} {event.type} damage, "
        f"being under the threshold of {event.threshold}."
    )


@sentence.register
def _repair(event: ship.Mended) -> str:
    return capital(
        f"{part(event.name)} regained {event.amount} HP, from {event.before} to {event.after}."
    )


@sentence.register
def _seaworthiness(event: ship.SeaworthinessChanged) -> str:
    return f"Her seaworthiness {_went(event)} to {event.after}."


@sentence.register
def _armour(event: ship.ArmourChanged) -> str:
    return f"Her armour {_went(event)} to {event.after}."


@sentence.register
def _swamped(event: ship.Swamped) -> str:
    return "She was swamped."


@sentence.register
def _swamping_ended(event: ship.SwampingEnded) -> str:
    return _OUTCOMES[event.outcome]


@sentence.register
def _wrecked(event: ship.Wrecked) -> str:
    return "Her hull gave way."


@sentence.register
def _wreck_ended(event: ship.WreckEnded) -> str:
    return _OUTCOMES[event.outcome]


@sentence.register
def _mood(event: crew.MoodChanged) -> str:
    if event.mood in ("mutinous", "murderous"):
        return f"The crew turned {event.mood}."
    return f"That left the crew {event.mood}."


@sentence.register
def _quality(event: crew.QualityChanged) -> str:
    cause = f" ({event.reason})" if event.reason else ""
    if event.after == event.before:
        return f"Crew quality stayed at {score(event.after)}{cause}."
    return f"Crew quality {_went(event)} to {score(event.after)}{cause}."


@sentence.register
def _boost(event: crew.Boosted) -> str:
    return f"Crew quality is up to {signed(event.after)} for {count(event.days, 'day')}."


@sentence.register
def _boost_lapsed(event: crew.BoostLapsed) -> str:
    return f"High spirits wore off, leaving quality at {signed(event.after)}."


@sentence.register
def _hands(event: crew.HandsChanged) -> str:
    hands, were = count(abs(event.amount), "hand"), "was" if abs(event.amount) == 1 else "were"
    if event.amount > 0:
        return capital(f"{hands} came aboard, making {event.after:,}.")
    fate = f"died of {event.reason}" if event.reason else f"{were} lost"
    left = f"{event.after:,}" if event.after else "none"
    return capital(f"{hands} {fate}, leaving {left}.")


@sentence.register
def _appointed(event: crew.Appointed) -> str:
    post = event.post.lower()
    gone = f"{event.former} left the ship’s company. " if event.former_left else ""
    if not event.officer:
        return f"{gone}The post of {post} fell vacant."
    instead = f" in place of {event.former}" if event.former and not gone else ""
    return f"{gone}{event.officer} became {post}{instead}."


@sentence.register
def _officer_amended(event: crew.OfficerAmended) -> str:
    return f"The ship’s books were corrected for {event.officer}."


@sentence.register
def _morale(event: crew.MoraleChecked) -> str:
    if event.passed:
        return f"{event.officer} put some heart into the crew."
    return f"{event.officer} could not cheer the crew."


@sentence.register
def _repairs(event: crew.RepairsChecked) -> str:
    if event.passed:
        return f"{event.officer} spent the evening on repairs."
    return f"{event.officer} got nowhere with the repairs."


@sentence.register
def _unrest(event: crew.Unrest) -> str:
    if event.passed is None:
        return "There was muttering forward."
    if not event.passed:
        return "There was muttering forward, and it spread."
    outcome = f"{event.officer} kept order" if event.officer else "it came to nothing"
    return f"There was muttering forward, but {outcome}."


@sentence.register
def _mutiny(event: crew.Mutinied) -> str:
    return "The crew rose in mutiny."


@sentence.register
def _mutiny_ended(event: crew.MutinyEnded) -> str:
    return _OUTCOMES[event.outcome]


@sentence.register
def _port_day(event: port.LayInPort) -> str:
    return f"She lay at {event.place}" + (
        ", and the hands had shore leave." if event.shore_leave else "."
    )


@sentence.register
def _left_port(event: port.LeftPort) -> str:
    return f"She put out from {event.place}."


@sentence.register
def _refit(event: port.RefitOrdered) -> str:
    if not event.days:
        return f"The yard put her to rights on the spot, for {money(event.price)}."
    return f"The yard took her in for {count(event.days, 'day')}, at {money(event.price)}."


@sentence.register
def _traded(event: port.Traded) -> str:
    return f"The purser spent {money(event.price)} at {event.place}."


@sentence.register
def _stores(event: hold.StoresChanged) -> str:
    amount = f"{count(abs(event.amount), 'ration')} of {event.store}"
    if event.amount > 0:
        return f"She took on {amount}."
    return capital(f"{amount} spoiled.") if event.reason else f"She lost {amount}."


@sentence.register
def _ran_out(event: hold.RanOut) -> str:
    return f"The {event.store} will not stretch to another day."


@sentence.register
def _went_without(event: hold.WentWithout) -> str:
    return (
        f"There had been no {event.store} for {count(event.days, 'day')}."
        if event.days > 1
        else f"There was no {event.store} to go round."
    )


@sentence.register
def _purse(event: hold.PurseChanged) -> str:
    return f"The purse {_went(event)} by {money(abs(event.amount))} to {money(event.after)}."


@sentence.register
def _wages(event: hold.WagesPaid) -> str:
    owed = f", and {money(event.owed)} is still owed" if event.owed else ""
    return f"The hands were paid {money(event.amount)}{owed}."


@sentence.register
def _steered(event: orders.Steered) -> str:
    course = f"{words.QUARTERS[compass(event.heading)]} ({round(event.heading) % 360}°)"
    if event.gave_up:
        return f"She gave up {event.gave_up}, and steered {course}."
    return f"She steered {course}."


@sentence.register
def _reefed(event: sailing.Reefed) -> str:
    return "She went under reefed sail."


@sentence.register
def _anchored(event: anchor.Anchored) -> str:
    return f"She anchored at {event.place}." if event.place else "She came to anchor."


@sentence.register
def _anchor_day(event: anchor.LayAtAnchor) -> str:
    where = f" off {event.place}" if event.place else ""
    return f"She lay at anchor{where}, and {_WORK[event.work]}."


@sentence.register
def _fished(event: hold.Fished) -> str:
    return f"{event.officer} caught enough fish to feed {event.rations}."


@sentence.register
def _searched(event: anchor.Searched) -> str:
    found = "no" if not event.percent else "plenty of" if event.passed else "little"
    return f"{event.officer or 'With nobody to lead them, they'} found {found} {event.store}."


@sentence.register
def _weighed_anchor(event: anchor.WeighedAnchor) -> str:
    return f"She weighed anchor and left {event.place}." if event.place else "She weighed anchor."


@sentence.register
def _discovered(event: places.Discovered) -> str:
    return f"They sighted {event.place} to the {words.QUARTERS[event.bearing]}."


@sentence.register
def _place_charted(event: places.PlaceCharted) -> str:
    return f"{event.name} was put on the chart."


@sentence.register
def _land_sighted(event: land.LandSighted) -> str:
    stayed = ", and she brought to" if event.stopped else ""
    return f"They sighted land to the {words.QUARTERS[event.bearing]}{stayed}."


@sentence.register
def _landfall(event: land.Landfall) -> str:
    if event.struck:
        return "She struck the shore."
    return f"Land {'still ' * event.already}lay across her course."


@sentence.register
def _rounded_bends(event: land.RoundedBends) -> str:
    return ""


@sentence.register
def _passed_unnoticed(event: places.PassedUnnoticed) -> str:
    return f"She came within sight of {event.place}, unknown to the players."


@sentence.register
def _reached_anchorage(event: sailing.ReachedAnchorage) -> str:
    return "She stood in towards the shore."

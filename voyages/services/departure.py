from dataclasses import replace
from typing import Any

from campaigns.visibility import one_change
from common.refusals import Refusal
from hazards.engine.commands import Depart
from hazards.engine.play import play
from hazards.engine.route import Route, TypedLeg, plot
from hazards.engine.state import Options, State
from hazards.queries import chosen_pack
from ships.models import Ship
from ships.queries import sheet
from voyages.models import RulesCopy, Voyage
from voyages.models.voyage import new_secret
from voyages.services.history import commit


def starting_state(
    ship: Ship,
    origin: str,
    legs: list[TypedLeg],
    options: Options,
    loaded: dict[str, Any],
    heading: float | None = None,
) -> State:
    """`loaded` replaces figures of her hold, such as `food`. A `heading` goes with no legs."""
    now = sheet(ship)
    hold = replace(now.hold, **loaded)
    return State(now.ship, now.crew, Route(origin, plot(legs), heading=heading), options, hold)


def harbour_state(ship: Ship) -> State:
    """A ship in harbour, for the engine, which always wants a route."""
    return starting_state(ship, "Here", [TypedLeg("There", 1)], Options(), {})


@one_change()
def set_out(
    *,
    ship: Ship,
    origin: str,
    legs: list[TypedLeg],
    heading: float | None = None,
    rules: str = "standard",
    options: Options,
    loaded: dict[str, float] | None = None,
    pause: str = Voyage.Pause.CHECKS,
    hide_dcs: bool = False,
    hide_quality: bool = False,
    start_date: int | None = None,
    seed: str | None = None,
) -> Voyage:
    ship = Ship.objects.select_for_update().get(pk=ship.pk)
    if ship.at_sea:
        raise Refusal(f"{ship.name} is already on a voyage.")
    if ship.fate:
        raise Refusal(f"{ship.name} was {ship.fate}. Recover her from her page first.")
    if ship.archived_at:
        raise Refusal(f"{ship.name} is in the archive. Bring her back first.")
    pack = chosen_pack(ship.campaign, rules)
    voyage = Voyage.objects.create(
        ship=ship,
        origin=origin,
        rules_choice=rules,
        pause=pause,
        hide_dcs=hide_dcs,
        hide_quality=hide_quality,
        start_date=start_date,
        seed=seed or new_secret(),
    )
    state = starting_state(ship, origin, legs, options, loaded or {}, heading)
    played = play(pack, state, Depart(), voyage.dice(0))
    commit(voyage, Depart(), played, rules_id=RulesCopy.of(pack).pk)
    voyage.save()
    return voyage

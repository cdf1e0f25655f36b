"""What a company has in common outside its history: the table's settings, and one chart."""

import math
from collections.abc import Container
from dataclasses import replace
from typing import Any

from common.refusals import Refusal
from common.words import counted
from voyages.company import at_a_check
from voyages.models import Placing, Voyage
from voyages.queries import previous_voyage
from voyages.services import clock
from voyages.services.locked_voyages import LockedVoyages
from voyages.services.placings import set_placing

# A DC that one ship's log hides would otherwise be read in another's. Each has its stricter value.
SECRETS = {"hide_dcs": True, "hide_quality": True, "show_dawn_wind": False}
SETTINGS = ("pause", *SECRETS)


def settings_of(voyage: Voyage) -> dict[str, Any]:
    return {name: getattr(voyage, name) for name in (*SETTINGS, "start_day", "dated")}


def share(held: LockedVoyages, settings_before: dict[str, Any]) -> None:
    """A setting that was changed on one bridge is changed for the whole company."""
    if (company := held.company_of(held.own)) is None:
        return
    # A ship at a check is part of a day behind the rest.
    behind = at_a_check(company.consorts)
    for name, value in settings_of(held.own).items() - settings_before.items():
        for each in company.ships:
            if name == "start_day":
                adopt_date(each, held.own, lag=(each.pk in behind) - (held.own.pk in behind))
            else:
                setattr(each, name, value)
            held.moved.add(each.pk)
    lay_on_one_chart(company.flagship, [each for each in company.consorts if each.pk not in behind])


def adopt_date(voyage: Voyage, model: Voyage, lag: int = 0) -> None:
    clock.move(voyage, model.clock_day - lag - voyage.day)
    voyage.dated = model.dated


def meet_on_one_day(former: list[Voyage], joined: list[Voyage], founded: Container[int]) -> None:
    """No ship goes back on the clock to join. With no date to keep, the others catch her up."""
    leader = former[0]
    for voyage in joined:
        last = previous_voyage(voyage) if voyage.pk in founded else voyage
        if last and (gap := last.clock_day - leader.clock_day) > 0:
            if leader.start_date is not None:
                raise Refusal(days_apart(voyage, gap))
            for each in former:
                each.start_day += gap
    for voyage in joined:
        adopt_date(voyage, leader)


def days_apart(voyage: Voyage, lead: int) -> str:
    gap, way = abs(lead), "ahead" if lead > 0 else "behind"
    return (
        f"{voyage.ship.name} is {counted(gap, 'day')} {way}. "
        "Let the days pass, or change her date under “Pauses, secrets and dates”."
    )


def hide_as_much(voyage: Voyage, other: Voyage) -> None:
    for name, strict in SECRETS.items():
        if getattr(other, name) == strict:
            setattr(voyage, name, strict)


def keep_secrets(held: LockedVoyages) -> None:
    """After ships may have come together: each hides whatever any ship of her company hides."""
    for voyage in held.voyages.values():
        if company := held.company_of(voyage):
            before = settings_of(voyage)
            for other in company.ships:
                hide_as_much(voyage, other)
            if settings_of(voyage) != before:
                held.moved.add(voyage.pk)


def lay_on_one_chart(flagship: Voyage, consorts: list[Voyage]) -> None:
    found = Placing.objects.filter(voyage__in=[flagship, *consorts]).select_related("map")
    frames = {each.voyage_id: each.frame for each in found}
    led = frames[flagship.pk]
    for consort in consorts:
        here, there, own = consort.last_step, flagship.last_step, frames[consort.pk]
        x, y = led.pixels(there.x - here.x, there.y - here.y)
        if replace(own, x=led.x, y=led.y) != led or math.dist((own.x, own.y), (x, y)) > 1e-3:
            set_placing(consort, replace(led, x=x, y=y))

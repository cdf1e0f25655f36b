"""What a company has in common outside its history: the table's settings, and one chart."""

import math
from typing import Any

from squadrons import queries
from squadrons.services.squadron import Squadron
from voyages.models import Placing, Voyage
from voyages.services.placings import set_placing

# A DC that one ship's log hides would otherwise be read in another's.
SETTINGS = ("pause", "hide_dcs", "hide_quality", "show_dawn_wind")


def settings_of(voyage: Voyage) -> dict[str, Any]:
    return {name: getattr(voyage, name) for name in (*SETTINGS, "start_date")}


def share(squadron: Squadron, settings_before: dict[str, Any]) -> None:
    holder = squadron.holder
    if squadron.doomed or (company := squadron.company_of(holder)) is None:
        return
    # A ship at a check is part of a day behind the rest.
    behind = queries.at_a_check(company.consorts)
    if settings_of(holder) != settings_before:
        for each in company.ships:
            adopt_settings(each, holder, lag=(each.pk in behind) - (holder.pk in behind))
            squadron.moved.add(each.pk)
    lay_on_one_chart(company.flagship, [each for each in company.consorts if each.pk not in behind])


def adopt_settings(voyage: Voyage, model: Voyage, lag: int = 0) -> None:
    for name in SETTINGS:
        setattr(voyage, name, getattr(model, name))
    today = queries.date_of(model)
    voyage.start_date = None if today is None else today - lag - voyage.day


def lay_on_one_chart(flagship: Voyage, consorts: list[Voyage]) -> None:
    found = Placing.objects.filter(voyage__in=[flagship, *consorts])
    placings = {each.voyage_id: each for each in found}
    if (led := placings.get(flagship.pk)) is None:
        return
    for consort in consorts:
        here, there = consort.last_step, flagship.last_step
        x, y = led.pixels(there.x - here.x, there.y - here.y)
        wanted = Placing(
            map_id=led.map_id,
            x=x,
            y=y,
            miles_per_pixel=led.miles_per_pixel,
            shown_to_players=led.shown_to_players,
        )
        own = placings.get(consort.pk)
        pairs = zip(own.figures, wanted.figures, strict=True) if own else ()
        if own is None or not all(math.isclose(a, b, abs_tol=1e-3) for a, b in pairs):
            set_placing(consort, wanted)

from typing import Any

from django import template

from charts.models import Map
from others import words
from others.forms import ChartShipForm
from others.roster import Roster
from voyages.log.places import Gazetteer

register = template.Library()

# Of those that have only been met. A lane brings a new one every few days.
MET_LISTED = 20


@register.simple_tag
def other_ship_form(map: Map, sent: ChartShipForm | str) -> ChartShipForm:
    return sent if isinstance(sent, ChartShipForm) else ChartShipForm(Roster.on(map))


@register.inclusion_tag("others/_list.html")
def other_ships(roster: Roster, base: str, in_dialog: bool = False) -> dict[str, Any]:
    """Each leads to her form, whose address begins with `base`."""
    places = Gazetteer(roster.view.frame.map.campaign_id)
    shown = roster.everyone[: len(roster.listed) + MET_LISTED]
    ships = [(each.ship, words.doings(each, roster.view, places)) for each in shown]
    return {"ships": ships, "base": base, "in_dialog": in_dialog}

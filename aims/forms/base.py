from functools import cached_property

from campaigns.fields import WorldDateField
from charts.models import Place
from charts.queries import named
from others.roster import Roster
from voyages.forms.base import VoyageForm

ALREADY_TOLD = "What their log has told them of it stays there."


def by_name(waypoint: str) -> str:
    """As a form sends it, so that no name is taken for a place's id."""
    return f"named {waypoint}"


class StakeForm(VoyageForm):
    """One that may name her map's places and other ships, or a date."""

    @cached_property
    def places(self) -> dict[str, Place]:
        places = Place.objects.filter(map=self.voyage.frame().map)
        return {str(it.pk): it for it in sorted(places, key=lambda it: it.name.casefold())}

    @cached_property
    def goals(self) -> dict[str, Place | str]:
        """The places, and by name any waypoints of a route that was typed."""
        route, charted = self.state.route, self.places.values()
        names = [route.origin, *(leg.to for leg in route.legs if route.has_destination)]
        return self.places | {by_name(it): it for it in names if not named(charted, it)}

    @cached_property
    def vessels(self) -> dict[str, str]:
        """The names of those that are not sunk or taken, by key."""
        return {it.key: it.ship.name for it in Roster.of(self.voyage).listed if not it.fate}

    def add_date(self, name: str, label: str, help_text: str = "") -> None:
        calendar = self.voyage.ship.campaign.world_calendar
        if calendar and self.voyage.start_date is not None:
            self.fields[name] = WorldDateField(
                calendar, label=label, required=False, help_text=help_text
            )

    def on_the_clock(self, date: int) -> int:
        return date - (self.voyage.ship.campaign.epoch or 0)

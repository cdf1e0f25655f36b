"""Reads of maps and ports."""

from campaigns.models import Campaign
from ships.models import Ship
from voyages.models import Voyage


def port_names(campaign: Campaign) -> list[str]:
    """Each kept port once, and wherever a voyage began or was bound."""
    voyages = Voyage.objects.filter(ship__campaign=campaign, archived_at=None)
    ends = [name for pair in voyages.values_list("origin", "destination") for name in pair]
    kept = campaign.ports.values_list("name", flat=True)
    by_spelling = {name.casefold(): name for name in (*ends, *kept)}
    return [by_spelling[spelling] for spelling in sorted(by_spelling)]


def lying_at(ship: Ship) -> str:
    """Where her last voyage brought her, or "" if it did not arrive."""
    last = ship.voyages.last()
    return last.destination if last and last.status == "arrived" else ""

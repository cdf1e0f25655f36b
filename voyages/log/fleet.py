"""A campaign's ships and voyages, as players may see them."""

from dataclasses import dataclass

from campaigns.models import Campaign
from hazards.engine.crew import mood
from hazards.engine.ship import Ship
from ships.queries import sheet, with_sheets
from voyages.models import Voyage


@dataclass(frozen=True, slots=True)
class ListedVoyage:
    id: int
    origin: str
    destination: str
    day: int
    status: str


@dataclass(frozen=True, slots=True)
class ListedShip:
    ship: Ship
    rig: str
    fate: str
    at_sea: bool
    hands: int
    mood: str
    passages: list[ListedVoyage]


def fleet(campaign: Campaign) -> list[ListedShip]:
    passages: dict[int, list[ListedVoyage]] = {}
    voyages = Voyage.objects.filter(ship__campaign=campaign, archived_at=None).order_by("-pk")
    for row in voyages.values_list("ship", "pk", "origin", "destination", "day", "status"):
        passages.setdefault(row[0], []).append(ListedVoyage(*row[1:]))
    # A ship's own rows leave out her boosts, which a second mood would give away.
    at_sea = dict(voyages.filter(ended=False).values_list("ship", "head__quality"))
    return [
        ListedShip(
            ship=sheet(ship).ship,
            rig=ship.rig,
            fate=ship.fate,
            at_sea=ship.at_sea,
            hands=ship.crew.hands,
            mood=mood(at_sea.get(ship.pk, ship.crew.quality)),
            passages=passages.get(ship.pk, []),
        )
        for ship in with_sheets(campaign.ships.filter(archived_at=None))
    ]

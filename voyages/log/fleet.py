"""A campaign's ships and voyages, as players may see them."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Max, QuerySet

from campaigns.models import Campaign
from hazards.engine.crew import mood
from hazards.engine.ship import ShipState
from ships import models
from ships.queries import sheet, with_sheets
from voyages.log.allowed import public_copy
from voyages.log.places import Gazetteer
from voyages.models import RulesCopy, Voyage

SHIPS_TO_CHOOSE = 8


@dataclass(frozen=True, slots=True)
class ShipChoice:
    name: str
    voyage_id: int


@dataclass(frozen=True, slots=True)
class ListedVoyage:
    id: int
    origin: str
    destination: str
    day: int
    status: str


@dataclass(frozen=True, slots=True)
class FleetShip:
    ship: ShipState
    rig: str
    fate: str
    at_sea: bool
    hands: int
    mood: str
    passages: list[ListedVoyage]


def fleet(campaign: Campaign, *, for_gm: bool = False) -> list[FleetShip]:
    passages: dict[int, list[ListedVoyage]] = {}
    voyages = Voyage.objects.filter(ship__campaign=campaign, archived_at=None).order_by("-pk")
    places = Gazetteer(campaign.pk)
    columns = "ship", "placing__map", "pk", "origin", "destination", "day", "status"
    for ship_id, map_id, pk, origin, destination, *rest in voyages.values_list(*columns):
        told = places.names(for_gm=for_gm, map_id=map_id).name
        listed = ListedVoyage(pk, told(origin), told(destination), *rest)
        passages.setdefault(ship_id, []).append(listed)
    ships = list(with_sheets(campaign.ships.filter(archived_at=None)))
    mood_of = moods(ships)
    return [
        FleetShip(
            ship=public_copy(sheet(ship).ship),
            rig=ship.rig,
            fate=ship.fate,
            at_sea=ship.at_sea,
            hands=ship.crew.hands,
            mood=mood_of[ship.pk],
            passages=passages.get(ship.pk, []),
        )
        for ship in ships
    ]


def ships_to_choose(voyages: QuerySet[Voyage]) -> list[ShipChoice]:
    """The ships last played, each with her latest voyage, in an order that play does not change."""
    latest = Voyage.objects.filter(pk__in=voyages.values("ship").annotate(n=Max("pk")).values("n"))
    rows = latest.order_by(*Voyage.LAST_PLAYED_FIRST).values_list("ship", "ship__name", "pk")
    return [ShipChoice(name, pk) for _, name, pk in sorted(rows[:SHIPS_TO_CHOOSE])]


def moods(ships: Collection[models.Ship]) -> dict[int, str]:
    """Each crew's mood by its ship's id, under the rules of her latest voyage."""
    found = {ship.pk: mood(ship.crew.quality) for ship in ships}
    qualities = {ship.pk: ship.crew.quality for ship in ships}
    latest = Voyage.objects.filter(ship__in=ships).values("ship").annotate(last=Max("pk"))
    heads = Voyage.objects.filter(pk__in=latest.values("last"))
    for ship_id, ended, quality, rules_id in heads.values_list(
        "ship", "ended", "head__quality", "head__rules"
    ):
        # Her own rows leave out the boosts that she has at sea.
        line = RulesCopy.pack(rules_id).mutiny.below_quality
        found[ship_id] = mood(qualities[ship_id] if ended else quality, line)
    return found

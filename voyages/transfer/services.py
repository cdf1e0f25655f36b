"""Saving an export that has been read: all of it, with new ids and links, or none."""

from contextlib import ExitStack
from dataclasses import dataclass

from django.contrib.auth.models import User

from campaigns.models import Campaign
from campaigns.services import create_campaign, set_calendar, set_measures
from campaigns.visibility import one_change
from common.refusals import Refusal
from hazards.engine.limits import NAME_LENGTH
from hazards.models import HouseRules
from ships.models import Ship
from ships.services import create_ship, store_sheet
from ships.sheets import Sheet
from voyages.charts import limits, map_files
from voyages.models import Map, Placing, PlacingChange, Voyage
from voyages.services.placings import set_placing
from voyages.transfer import parts
from voyages.transfer.embedded_files import map_in
from voyages.transfer.history import restore_voyage
from voyages.transfer.shapes import Export, MapCopy, PlacingCopy, ShipCopy, VoyageCopy

# No row has this id, so they read as house rules that have since been deleted.
_RULES_LEFT_BEHIND = "house-0"


@dataclass(frozen=True)
class Restored:
    campaign: Campaign
    ships: list[Ship]
    voyages: list[Voyage]


def restore(*, gm: User, export: Export, campaign: Campaign | None = None) -> Restored:
    """A voyage joins `campaign`, or else a new one. A campaign is always new. Raises Refusal."""
    if campaign and export.holds == "campaign":
        raise Refusal("This file holds a whole campaign, so it cannot be added to another.")
    with ExitStack() as on_failure:
        with one_change():
            restored = _restore(export, _home(gm, export, campaign), on_failure)
        on_failure.pop_all()
    return restored


def _home(gm: User, export: Export, campaign: Campaign | None) -> Campaign:
    if campaign is None:
        name = export.name or f"The voyages of {export.ships[0].ship.name}"[:NAME_LENGTH].strip()
        campaign = create_campaign(gm=gm, name=name)
        # A voyage that joins a campaign takes that campaign's measures instead.
        if export.measures:
            set_measures(campaign=campaign, **vars(export.measures))
    campaign = Campaign.objects.select_for_update().get(pk=campaign.pk)
    if export.calendar and not campaign.calendar:
        set_calendar(campaign=campaign, calendar=export.calendar)
    return campaign


def _restore(export: Export, campaign: Campaign, on_failure: ExitStack) -> Restored:
    house_rules = [
        campaign.house_rules.create(name=rules.name, toml=rules.toml)
        for rules in export.house_rules
    ]
    # A voyage that comes home finds her map there already.
    present = {map.digest: map for map in campaign.maps.all()}
    maps = [_map(campaign, copy, present, on_failure) for copy in export.maps]
    for port in export.ports:
        map = None if port.map is None else maps[port.map]
        campaign.ports.create(name=port.name, map=map, x=port.x, y=port.y)
    ships = [_ship(campaign, copy) for copy in export.ships]
    voyages = [_voyage(copy, ships[copy.ship], house_rules, maps) for copy in export.voyages]
    parts.restore(export, parts.Rows(campaign, export.holds == "campaign", maps, ships, voyages))
    return Restored(campaign, ships, voyages)


def _map(campaign: Campaign, copy: MapCopy, present: dict[str, Map], on_failure: ExitStack) -> Map:
    image = map_in(copy.jpeg)
    if known := present.get(image.digest if image.jpeg else ""):
        return known
    if campaign.maps.count() >= limits.MAPS:
        raise Refusal(
            f"{campaign.name} already has {limits.MAPS} maps, and this voyage brings another. "
            "Remove one, or choose another campaign."
        )
    map = Map(campaign=campaign, name=copy.name, miles_per_pixel=copy.miles_per_pixel)
    map.width, map.height = image.width, image.height
    if image.jpeg:
        on_failure.enter_context(map_files.stored(map, image))
    map.save()
    return map


def _ship(campaign: Campaign, copy: ShipCopy) -> Ship:
    return create_ship(
        campaign=campaign,
        sheet=Sheet(copy.ship, copy.crew, copy.hold),
        ashore=copy.ashore,
        preset=copy.preset,
        berths=copy.berths,
        cargo_tons=copy.cargo_tons,
        fate=copy.fate,
        archived_at=copy.archived_at,
        # Above that of a voyage which no longer has her.
        revision=1,
    )


def _voyage(copy: VoyageCopy, ship: Ship, house_rules: list[HouseRules], maps: list[Map]) -> Voyage:
    state, choice = copy.head.state, copy.rules_choice
    if not state.ended:
        store_sheet(
            ship=ship, sheet=Sheet(state.ship, state.crew, state.hold), at_sea=True, fate=""
        )
    if isinstance(choice, int):
        choice = house_rules[choice].choice
    voyage = restore_voyage(copy, ship, rules_choice=choice or _RULES_LEFT_BEHIND)
    set_placing(voyage, _placing(copy.placing, maps))
    for each in copy.placing_changes:
        change = PlacingChange(step=voyage.steps.get(number=each.step))
        change.hold(_placing(each.other, maps))
        change.save()
    return voyage


def _placing(copy: PlacingCopy | None, maps: list[Map]) -> Placing | None:
    return Placing(**vars(copy) | {"map": maps[copy.map]}) if copy else None

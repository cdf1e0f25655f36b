from campaigns.models import Campaign
from cargo.markets import market_at
from cargo.services import store_market
from charts.models import LandVersion, Map, Place
from charts.services import require_room_for_map, store_place
from hazards.engine.cargo import Supply, stored_key
from seas.lanes import lay_lanes
from seas.sea import Sea, Site
from voyages.services.places import changing_places


def store_sea(*, campaign: Campaign, sea: Sea) -> Map:
    """As a new map, with its places, markets and lanes. One that is there is not added again."""
    with changing_places(campaign):
        same = {
            "name": sea.name,
            "miles_per_pixel": sea.miles_per_pixel,
            "land_version": LandVersion.of(sea.land),
        }
        if map := campaign.maps.filter(**same).first():
            return map
        require_room_for_map(campaign)
        map = campaign.maps.create(
            width=sea.width, height=sea.height, shown=sea.shown, waters=sea.waters, **same
        )
        for site in sea.sites:
            store_place(place=_place(site, map))
            _stock(campaign, site)
        lay_lanes(map, list(map.places.filter(kind=Place.Kind.PORT)))
    return map


def _place(site: Site, map: Map) -> Place:
    return Place(
        campaign_id=map.campaign_id,
        map=map,
        name=site.name,
        kind=site.kind,
        knowledge=site.knowledge,
        x=site.spot[0],
        y=site.spot[1],
        note=site.note,
        secret=site.secret,
    )


def _stock(campaign: Campaign, site: Site) -> None:
    """A market goes by its name, so the GM may have notes on this one already. Those stand."""
    supply: dict[str, Supply] = {stored_key(goods): "plentiful" for goods in site.plentiful}
    supply |= {stored_key(goods): "scarce" for goods in site.scarce}
    if supply and market_at(campaign.pk, site.name).pk is None:
        store_market(campaign=campaign, port=site.name, supply=supply, prices={})

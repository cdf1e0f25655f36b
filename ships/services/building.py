"""New ships."""

from collections.abc import Sequence
from datetime import datetime

from campaigns.models import Campaign
from campaigns.visibility import one_change
from hazards.engine import limits
from hazards.engine.crew import CrewState, Person
from hazards.engine.presets import PRESETS, Preset
from hazards.engine.sheet import Sheet
from hazards.engine.ship import ShipPart
from ships import models
from ships.duties import campaign_duties
from ships.names import officer_names
from ships.sheets import columns, crew_columns, ship_columns

BARE_HULL = Preset(
    "Bare hull",
    hands=10,
    armour=10,
    seaworthiness=20,
    passengers=0,
    cargo_tons=0,
    components=(ShipPart("hull", "Hull", "hull", max_hp=100, hp=100),),
)


def fit_out(*, campaign: Campaign, name: str, preset: str) -> models.Ship:
    """A ship with a named officer in every post. With no preset she is only a hull."""
    plan = PRESETS[preset] if preset else BARE_HULL
    return create_ship(
        campaign=campaign,
        sheet=Sheet(
            plan.ship(name), CrewState(plan.hands, officers=named_officers(campaign, name))
        ),
        preset=preset,
        berths=plan.passengers,
        cargo_tons=plan.cargo_tons,
    )


def named_officers(campaign: Campaign, ship_name: str) -> list[Person]:
    duties = campaign_duties(campaign)
    posts = [*duties.posts, *duties.dormant][: limits.POSTS]
    names = officer_names(ship_name, len(posts))
    return [Person(post, name, [post]) for post, name in zip(posts, names, strict=True)]


@one_change()
def create_ship(
    *,
    campaign: Campaign,
    sheet: Sheet,
    preset: str = "",
    berths: int = 0,
    cargo_tons: float = 0,
    fate: str = "",
    revision: int = 0,
    archived_at: datetime | None = None,
    ashore: Sequence[Person] = (),
) -> models.Ship:
    """`ashore` are her former officers, kept because Undo in an imported voyage may need them."""
    ship = models.Ship.objects.create(
        campaign=campaign,
        preset=preset,
        berths=berths,
        cargo_tons=cargo_tons,
        fate=fate,
        revision=revision,
        archived_at=archived_at,
        **ship_columns(sheet),
    )
    models.Crew.objects.create(ship=ship, **crew_columns(sheet))
    models.Component.objects.bulk_create(
        models.Component(ship=ship, **columns(part, order))
        for order, part in enumerate(sheet.ship.components)
    )
    aboard = sheet.crew.officers
    models.Officer.objects.bulk_create(
        models.Officer(ship=ship, aboard=order < len(aboard), **columns(officer, order))
        for order, officer in enumerate([*aboard, *ashore])
    )
    return ship

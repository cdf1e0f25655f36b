"""A ship bound east at 120 miles a day, and short ways to put others in her way."""

from django.urls import reverse

from hazards.engine.others import OtherShip
from hazards.engine.route import TypedLeg
from others import services
from others.orders import Orders
from others.roster import Roster
from tests.voyages.sailing import post, put_to_sea
from voyages.services.undo import undo

EAST = [TypedLeg("Far Skerry", 1200, bearing=90)]


def eastward(campaign, **more):
    more = {"legs": EAST, "rules": "none"} | more
    return put_to_sea(campaign, **more)


def put(voyage, at, task="lie", to=None, name="Marigold", wait=0, **figures):
    frame, day = voyage.frame(), voyage.clock_day + 1 + wait
    ship = OtherShip(id="new", name=name, **{"pace": 48, "hands": 12} | figures)
    orders = Orders(day=day, task=task, at=frame.pixels(*at), to=to and frame.pixels(*to))
    row = services.add_ship(map=frame.map, ship=ship, orders=orders)
    voyage.ship.campaign.refresh_from_db()
    return row


def listed(voyage, name="Marigold"):
    voyage.refresh_from_db()
    return next(each for each in Roster.of(voyage).everyone if each.ship.name == name)


def spot(voyage, name="Marigold"):
    found = listed(voyage, name).spot
    return found and (round(found[0]), round(found[1]))


def click(voyage, east, north):
    return "{}, {}".format(*voyage.frame().pixels(east, north))


def tell(client, voyage, name="Marigold", **typed):
    """Sends her form as it opens, but for what is `typed`."""
    key = listed(voyage, name).key
    form = client.get(reverse("voyage-other-ship-edit", args=[voyage.pk, key])).context["form"]
    shown = {it.name: it.value() for it in form if it.value() not in (None, False)}
    return post(client, voyage, "voyage-other-ship-edit", key, dialog=True, **shown | typed)


def back(voyage):
    voyage.refresh_from_db()
    undo(voyage=voyage, revision=voyage.revision, confirmed=True)

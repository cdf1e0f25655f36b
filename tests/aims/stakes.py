"""A ship bound for Tern Island, three days off, and short ways to put things at stake."""

from aims import services
from aims.queries import at_stake
from hazards.engine.cargo import Lot
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from tests.voyages.sailing import post, put_to_sea
from voyages.services.undo import redo, undo

BARK = [Lot("Fever bark", 10, cost=100)]


def bound_for_tern(campaign, **more):
    more = {"loaded": {"cargo": BARK}, "legs": [TypedLeg("Tern Island", 300)]} | more
    options = Options(route=True, ports=True, cargo=True)
    voyage = put_to_sea(campaign, options=options, rules="none", **more)
    chart(voyage, "Grey Quay", 0, 0)
    for leg in voyage.last_step.state.route.legs:
        chart(voyage, leg.to, leg.x, leg.y)
    return voyage


def chart(voyage, name, east, north, kind="port"):
    x, y = (frame := voyage.frame()).pixels(east, north)
    places = voyage.ship.campaign.places
    return places.create(name=name, kind=kind, knowledge="known", map=frame.map, x=x, y=y)


def place(voyage, name="Tern Island"):
    return voyage.ship.campaign.places.get(name=name)


def aim(voyage, title="Bring the bark", **terms):
    return services.open_aim(
        voyage=voyage, revision=None, terms=services.Terms(title=title, **terms)
    )


def counter(voyage, name="Wrath", top=6, **more):
    return services.make_counter(voyage=voyage, name=name, top=top, **more)


def values(voyage):
    return [each.value for each in at_stake(voyage.ship.campaign, for_gm=True).counters]


def statuses(voyage):
    return [each.status for each in at_stake(voyage.ship.campaign, for_gm=True).aims]


def press(client, voyage, **button):
    return post(client, voyage, "stake-press", **{name: it.pk for name, it in button.items()})


def plan(client, voyage, **typed):
    response = post(client, voyage, "plan-new", **typed)
    assert response.status_code == 302, response.context["form"].errors


def back(voyage):
    undo(voyage=voyage, revision=voyage.revision, confirmed=True)


def forward(voyage):
    redo(voyage=voyage, revision=voyage.revision)

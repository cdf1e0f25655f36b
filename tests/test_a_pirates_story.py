"""A job, a prize, a governor's wrath and a hunter, pressed through as a GM would."""

from django.urls import reverse

from aims.models import Aim, Counter
from hazards.engine.land.shape import Land
from hazards.engine.packs import pack_from
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from tests.aims.stakes import plan, statuses, values
from tests.chase.test_card import as_opened, log, roll_round
from tests.others.sea import click, listed, spot
from tests.ports.ashore import press, screen
from tests.voyages.charts.maps import a_map
from tests.voyages.sailing import pending, post, put_to_sea, state
from voyages.services.land import set_land
from voyages.services.lanes import draw_lane
from voyages.services.maps import show_map

TRADER = {"name": "Trader", "preset": "sailing-ship", "pace": 96, "skill": 1, "hands": "9"}
TRADER |= {"purse": "400", "laden_percent": 20}


def test_she_sells_her_prize_with_a_day_to_spare(as_gm, as_stranger, campaign, link):
    map = a_map(campaign, miles_per_pixel=1, Grey_Quay=(100, 300), Holm=(700, 300))
    set_land(map=map, land=Land([[(350, 260), (390, 260), (390, 295), (350, 295)]]))
    show_map(map=map, shown="whole")
    quay, holm = map.places.order_by("x")
    draw_lane(map=map, start=quay, end=holm, knowledge="known")
    voyage = put_to_sea(
        campaign,
        legs=[TypedLeg("Holm", 600, 90)],
        options=Options(route=True, ports=True, cargo=True),
        pack=pack_from({"extends": "none", "traffic": {"at_least": 1, "rows": [TRADER]}}),
    )

    def send(route, **typed):
        reply = post(as_gm, voyage, route, dialog=True, **typed)
        assert reply.status_code in (200, 204, 302), reply.context["form"].errors

    def next_day(do="resolve"):
        assert post(as_gm, voyage, "order-day").status_code == 200
        if waiting := pending(voyage):
            assert waiting.call.other.kind == "Trader"
            post(as_gm, voyage, "mark-call", query=f"?do={do}", call=waiting.call.id)

    hunter = {"kind": "warship", "name": "Retribution", "task": "away"}
    send("voyage-other-ship", at=click(voyage, 60, 60), **hunter)
    send("counter-new", name="The governor’s wrath", top=3, with_prizes="on", secret="on")
    wrath = {"when": "counter", "counter": Counter.objects.get().pk, "value": 1}
    key = listed(voyage, "Retribution").key
    plan(as_gm, voyage, **wrath, then="ship", ship=key, ship_orders="hunt")

    press(as_gm, voyage, screen(as_gm, voyage).work[0][1], tons="5", days="6", pay="300")
    send("cruise", lane=f"{quay.pk}-{holm.pk}", lengths=1)
    next_day("chase")
    for _ in range(2):
        post(as_gm, voyage, "order-round")
        roll_round(voyage, 20, 1)
    assert log(as_gm, voyage, their_fate="struck").status_code == 204
    assert (values(voyage), spot(voyage, "Retribution")) == ([0], None)
    send("take-prize", **as_opened(as_gm, voyage, "take-prize"))
    assert (values(voyage), spot(voyage, "Retribution")) == ([1], (60, 60))

    next_day()
    assert spot(voyage, "Retribution") == (151, 30)
    # She is still within a hunter's 100 miles, but the island lies between them.
    next_day()
    assert spot(voyage, "Retribution") == (151, 30)
    next_day()
    next_day()

    assert (voyage.status, Aim.objects.get().last_day - voyage.clock_day) == ("arrived", 1)
    post(as_gm, voyage, "stake-press", done=Aim.objects.get().pk)
    assert (statuses(voyage), state(voyage).hold.purse) == (["done"], 300)
    (prize,) = screen(as_gm, voyage).prizes
    press(as_gm, voyage, prize)
    assert state(voyage).hold.purse == 300 + 400 + float(prize.values["price"])
    told = as_stranger.get(reverse("players-story", args=[link.token, voyage.pk])).text
    assert ("found a buyer" in told, "Retribution" in told, "wrath" in told) == (True, False, False)

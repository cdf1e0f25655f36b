"""Places as they are drawn on charts."""

from collections.abc import Iterator

from places import queries
from places.models import Place
from voyages.charts import symbols
from voyages.charts.layers import Scene, Sign
from voyages.charts.pens import at, path, pen

SYMBOLS: dict[str, str] = {
    Place.Kind.PORT: symbols.PORT,
    Place.Kind.ANCHORAGE: at((0, 0), symbols.BADGES["port"], scale=0.75),
    Place.Kind.DANGER: path("M0-7 7 5H-7Z", pen(fill="paper", stroke="danger", width=1.4))
    + path("M0-2.5V1M0 2.8V3", pen(stroke="danger", width=1.4, stroke_linecap="round")),
    Place.Kind.SIGHT: path(
        "M0-7 2-2 7 0 2 2 0 7-2 2-7 0-2-2Z", pen(fill="paper", stroke="accent", width=1.4)
    ),
}
# Around a place on the GM's chart that the players cannot see.
UNKNOWN = f'<circle r="11" {pen(stroke="danger", width=1.2, stroke_dasharray="3 2.5")}/>'


def on_chart(scene: Scene) -> Iterator[Sign]:
    if (placing := scene.placing) is None:
        return
    # The GM's chart is the players', and then what they do not know.
    everything = queries.with_knowledge(placing.map) if scene.for_gm else []
    secrets = {place.name: place.secret for place, _ in everything}
    for each in queries.charted(placing.map):
        spot = placing.miles(*each.spot)
        if not each.radius:
            secret = secrets.get(each.name, "")
            yield Sign(each.name, spot, SYMBOLS[each.kind], note=each.note, secret=secret)
        elif scene.for_gm:
            yield Sign("", spot, "", each.radius * placing.miles_per_pixel)
        else:
            yield Sign(f"{each.name}?", spot, "", each.radius * placing.miles_per_pixel)
    for place, knowledge in everything:
        if knowledge != Place.Knowledge.KNOWN:
            spot, untold = placing.miles(*place.spot), f"{place.note}\n\n{place.secret}".strip()
            yield Sign(place.name, spot, UNKNOWN + SYMBOLS[place.kind], secret=untold)
    if scene.book is None:
        for voyage, spot in queries.ships_on(placing.map):
            ship = at((0, 0), symbols.SHIP, turn=voyage.last_step.state.route.course, scale=0.7)
            yield Sign(voyage.ship.name, placing.miles(*spot), ship)

"""The voyage as it stands and each what-if, named for the page."""

from collections.abc import Iterator

from common.measures import distance, money
from hazards.engine.forecasts import what_ifs as what_if
from hazards.engine.packs.schema import Pack
from hazards.engine.rules import port
from hazards.engine.state import State
from voyages.forecasts.question import EVERY_POST, Case, WhatIfs
from voyages.log import words


def cases(pack: Pack, state: State, asked: WhatIfs) -> Iterator[Case]:
    if not state.route.has_destination:
        state = what_if.bound_along_heading(state, asked.miles, point_ahead(state, asked))
    yield Case("As she stands", "", state)
    if asked.fill:
        every = asked.fill == EVERY_POST
        posts = what_if.vacant_posts(pack, state) if every else [asked.fill]
        title = "Every post filled" if every else f"{pack.posts[asked.fill].name}’s post filled"
        filled = what_if.posts_filled(state, posts)
        yield Case(title, f"at {filled.crew.officers[-1].bonus:+}", filled)
    if asked.captain:
        gains = [f"bonuses {asked.bonus:+}"]
        if state.options.sailing == "wind":
            gains.append(f"Seamanship {asked.seamanship:+}")
        bettered = what_if.better_captain(state, asked.bonus, asked.seamanship)
        yield Case("A better captain", ", ".join(gains), bettered)
    if asked.climate:
        name = pack.climates[asked.climate].name
        yield Case("Another climate", name, what_if.other_climate(state, asked.climate))
    if asked.repairs:
        yield Case("Repairs first", refit_terms(pack, state), what_if.repaired(state))
    if asked.stores:
        yield Case("Stores to spare", "never short", what_if.well_stored(state))
    if asked.reef:
        reefing = what_if.reefing_early(state)
        yield Case("Reefing early", f"from strength {reefing.options.reef_from}", reefing)
    if asked.coast:
        yield Case("Hugging the coast", "anchoring at need", what_if.hugging_the_coast(state))
    if asked.reef and asked.coast:
        yield Case("Reefing and coasting", "both", what_if.hugging_the_coast(reefing))


def point_ahead(state: State, asked: WhatIfs) -> str:
    return f"a point {distance(asked.miles)} {words.QUARTERS[state.route.towards]}"


def refit_terms(pack: Pack, state: State) -> str:
    """Empty if she needs no refit."""
    quote = port.quote(pack, state.ship)
    days = "1 day" if quote.days == 1 else f"{quote.days:,} days"
    return f"{days} and {money(round(quote.price))} in a yard" if quote.days else ""

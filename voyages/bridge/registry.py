"""The bridge's actions, and the panels of the bridge and the players' page.

A feature registers its own from its app's `ready`.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from voyages.log.book import Logbook
from voyages.queries import Situation

# The card has one primary button and four others. Any further ones go under More.
CARD_BUTTONS = 5

# "course" is over the chart. "chart" is in the menu that a click on it opens, and gets `?at=x,y`.
Place = Literal["card", "course", "chart", "tools", "heading", "more"]
# The actions of one sheet are a single entry under More, which has eight at most, and the tabs of
# its dialog.
Sheet = Literal[
    "",
    "Orders and options…",
    "Crew…",
    "Cargo and shares…",
    "Prizes and company…",
    "Aim or counter…",
]
Slot = Literal[
    # The GM's. "held" opens over the chart, and takes the card of orders away. "helm" and "stakes"
    # are round the ship, and "starboard" is under her.
    "held",
    "helm",
    "stakes",
    "forecast",
    "mutiny",
    "starboard",
    # The players'. The first two are round the chart, and "players" is under Ship.
    "players_top",
    "players_stakes",
    "players_recap",
    "players",
    # An officer's own, besides those. An element's `data-wants` goes into the tab's title.
    "officer_top",
    "officer_seat",
    # The table's screen: beside the chart, and under it.
    "screen",
    "screen_stage",
]


@dataclass(frozen=True, kw_only=True)
class Action:
    label: str
    # The name of a route, and what it takes.
    route: str
    args: Callable[[Situation], list[object]] = lambda now: [now.voyage.pk]
    # A dialog opens over the bridge, a press posts `values` at once, and a page is a plain link.
    how: Literal["dialog", "press", "page"] = "dialog"
    values: Mapping[str, str] = field(default_factory=dict)
    offered: Callable[[Situation], bool] = lambda now: True
    place: Place = "more"
    sheet: Sheet = ""
    # Lowest first. The first on the card is its primary button.
    rank: int = 50
    # Its keyboard shortcut.
    key: str = ""
    # A few words under its button on the card.
    note: Callable[[Situation], str] = lambda now: ""
    # Draws it in place of the usual control.
    template: str = ""


@dataclass(frozen=True, kw_only=True)
class Panel:
    template: str
    slot: Slot
    rank: int = 50
    # What its template needs beyond the page's context, or None to leave it out. In a players'
    # slot it is given the players' logbook.
    context: Callable[[Logbook], dict[str, Any] | None] = lambda book: {}


ACTIONS: list[Action] = []
PANELS: dict[Slot, list[Panel]] = defaultdict(list)


def register(*parts: Action | Panel) -> None:
    for part in parts:
        if isinstance(part, Action):
            insort(ACTIONS, part, key=lambda action: action.rank)
        else:
            insort(PANELS[part.slot], part, key=lambda panel: panel.rank)


def actions_now(now: Situation) -> dict[Place, list[Action]]:
    offered: dict[Place, list[Action]] = {place: [] for place in get_args(Place)}
    for action in ACTIONS:
        if action.sheet and any(each.sheet == action.sheet for each in offered["more"]):
            continue
        # At a check, or while she waits for the GM's word, that is all that the card holds.
        if (action.place != "card" or now.is_free) and action.offered(now):
            if action.place == "card" and len(offered["card"]) == CARD_BUTTONS:
                action = replace(action, place="more")
            if action.sheet:
                action = replace(action, label=action.sheet)
            offered[action.place].append(action)
    return offered


def on_sheet_with(route: str) -> list[Action]:
    """The actions that share a dialog with that route's, and its own."""
    sheet = next((each.sheet for each in ACTIONS if each.route == route and each.sheet), "")
    return [each for each in ACTIONS if sheet and each.sheet == sheet]

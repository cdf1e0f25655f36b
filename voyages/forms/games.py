"""The kinds of game. Each is only a way to fill in the form for setting out, and is not stored."""

from dataclasses import dataclass
from typing import Any

from hazards.engine.packs import BUILT_IN
from hazards.engine.state import Options


@dataclass(frozen=True)
class Game:
    name: str
    line: str
    rules: str
    sailing: str
    switches: tuple[str, ...] = ()

    def settings(self, rules_now: str) -> dict[str, Any]:
        """What it makes of the form's fields. House rules that the GM has chosen stay."""
        rules = self.rules if rules_now in ("", *BUILT_IN) else rules_now
        ticks = {name: name in self.switches for name in _SWITCHES}
        return {"rules": rules, "sailing": self.sailing, **ticks}


GAMES = {
    "adventure": Game(
        "Fifth-edition adventure",
        "A steady pace, with hazards that the officers roll against. No bookkeeping.",
        rules="standard",
        sailing="pace",
    ),
    "traders": Game(
        "Pirates and traders",
        "The same hazards, with cargo, shares, stores, wages and strange sails.",
        rules="standard",
        sailing="pace",
        switches=(
            "stores",
            "wages",
            "cargo",
            "encounters",
            "navigation",
            "short_handed",
            "weather",
        ),
    ),
    "runequest": Game(
        "RuneQuest voyage",
        "The wind sets her run, and the skipper rolls Seamanship. No d20 hazards or mutiny.",
        rules="none",
        sailing="wind",
    ),
}
_SWITCHES = {name for game in GAMES.values() for name in game.switches}


def nearest_game(options: Options) -> str:
    if options.sailing == "wind":
        return "runequest"
    return "traders" if options.wages else "adventure"

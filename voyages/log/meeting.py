"""The ship that she has stopped for, and any chase, as one reader may see them."""

from dataclasses import dataclass, replace

from hazards.engine.packs.schema import Pack
from hazards.engine.pursuit import ChaseAim, Terms
from hazards.engine.rules import chase, chase_odds
from hazards.engine.state import State


@dataclass(frozen=True, slots=True)
class ChaseTrack:
    aim: ChaseAim
    gap: int
    escape_gap: int
    round: int
    last_round: int
    # With no further gambit. None where DCs are hidden, since it tells the other ship's skill.
    alongside: float | None

    @property
    def gaps(self) -> range:
        return range(self.escape_gap + 1)

    @property
    def escapes(self) -> float | None:
        return None if self.alongside is None else 1 - self.alongside


@dataclass(frozen=True, slots=True)
class SeenMeeting:
    # Blank for a ship that this reader does not know.
    name: str
    terms: Terms
    chase: ChaseTrack | None


def seen_meeting(
    pack: Pack, state: State, seen: State, *, for_gm: bool, hides_dcs: bool
) -> SeenMeeting | None:
    """The odds come from `seen`, the reader's copy, so that they tell of no secret cargo."""
    other, pursuit, rules = state.stopped_for, state.chase, pack.chase
    if other is None or state.ended or state.in_port:
        return None
    track = None
    if pursuit:
        edge = chase.edge(pack, replace(seen, company=state.company), pursuit, other)
        chance = None if hides_dcs else float(chase_odds.chance_alongside(rules, pursuit, edge))
        track = ChaseTrack(
            pursuit.aim, pursuit.gap, rules.escape_gap, pursuit.rounds + 1, rules.rounds, chance
        )
    return SeenMeeting(other.name if for_gm or other.known else "", state.terms, track)

"""What stays with a ship from one voyage to the next."""

from dataclasses import dataclass, field

from hazards.engine.crew import Crew
from hazards.engine.limits import Hands, Stores
from hazards.engine.ship import Hold, Ship


@dataclass(slots=True)
class Sheet:
    ship: Ship
    crew: Crew
    hold: Hold = field(default_factory=Hold)


@dataclass(frozen=True, slots=True)
class Room:
    """What she is built to carry."""

    berths: Hands
    cargo_tons: Stores

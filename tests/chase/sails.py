from hazards.engine.cargo import Lot
from hazards.engine.others import OtherShip

# The equal of a sailing ship whose captain has +4.
MARIGOLD = OtherShip(
    id="marigold",
    name="Marigold",
    pace=120,
    skill=4,
    preset="cog",
    hands=12,
    purse=420,
    cargo=[Lot("Brandy", 6), Lot("Wool", 20)],
    known=True,
)

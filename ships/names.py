"""Names for the officers that a new ship comes with."""

from random import Random

# fmt: off
GIVEN = (
    "Adaeze", "Ansel", "Bram", "Brida", "Caspar", "Corin", "Dagny", "Edda", "Emeric", "Farida",
    "Gideon", "Halla", "Idris", "Ilse", "Jory", "Kesi", "Lorcan", "Maren", "Nadim", "Oda",
    "Osric", "Perrin", "Quilla", "Rafe", "Runa", "Sabine", "Tamsin", "Teodor", "Una", "Vasco",
    "Wenna", "Yusra",
)
FAMILY = (
    "Ashgrove", "Blackwater", "Brine", "Calloway", "Carrick", "Dunmore", "Fairweather", "Farrow",
    "Gannet", "Hale", "Harrow", "Kettle", "Larkin", "Marlin", "Merrow", "Nettle", "Okoro", "Pike",
    "Quill", "Reeve", "Rook", "Salazar", "Shoal", "Skerry", "Tarrow", "Teal", "Thorne", "Vane",
    "Varga", "Whitlock", "Wick", "Yarrow",
)
# fmt: on


def officer_names(ship_name: str, count: int) -> list[str]:
    """No two share a first or last name, and the same ship's name always gives the same people."""
    random = Random(ship_name)
    pairs = zip(random.sample(GIVEN, count), random.sample(FAMILY, count), strict=True)
    return [f"{given} {family}" for given, family in pairs]

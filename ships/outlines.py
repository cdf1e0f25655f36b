"""The lines from which a ship is drawn: side on, bow to the right, on a page of 400 by 260."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Outline:
    """A piece's SVG paths. `scars` appear one by one with damage; at 0 HP only `ruin` is drawn."""

    body: str = ""
    lines: str = ""
    spars: str = ""
    scars: tuple[str, ...] = ()
    ruin: str = ""


@dataclass(frozen=True, slots=True)
class Build:
    """A shape of hull, and where things stand on it."""

    hull: Outline
    deck: int
    helm: tuple[int, int]
    # The height of the ports that weapons show through, and of the oars' locks.
    ports: int
    locks: int


def _hole(x: int, y: int, size: float = 1) -> str:
    steps = (
        (7, -6),
        (3, 4),
        (8, -5),
        (-1, 7),
        (7, 3),
        (-9, 3),
        (-2, 6),
        (-5, -5),
        (-7, 2),
        (2, -5),
    )
    return f"M{x} {y}l" + " ".join(f"{dx * size:g} {dy * size:g}" for dx, dy in steps) + "z"


def _tear(x: int, y: int, size: float = 1) -> str:
    steps = ((7, 6), (-1, 5), (6, 6), (-3, 3), (2, 9), (-8, -8), (1, -4), (-6, -6), (3, -4))
    return f"M{x} {y}l" + " ".join(f"{dx * size:g} {dy * size:g}" for dx, dy in steps) + "z"


_HOLES = (_hole(268, 194), _hole(104, 192), _hole(178, 196, 1.2), _hole(226, 193, 0.9))

TALL = Build(
    Outline(
        body="M50 142l76 5 4 17q78 7 152-1l4-11 62-6q-10 52-48 80H94q-34-30-44-84z",
        lines="M53 153l74 4M58 171q142 24 283-1M69 195q131 18 257-1M286 161l58-6"
        "M70 159v7m12-6v8m12-7v8",
        spars="M332 148l56-26",
        scars=_HOLES,
    ),
    deck=168,
    helm=(72, 130),
    ports=176,
    locks=190,
)
LONG = Build(
    Outline(
        body="M66 128q-22-4-22 22c2 42 28 72 66 76h184c36-4 60-36 60-80q0-10 16-10-4-14-16-11"
        "t-13 23c-4 16-20 22-44 24q-97 7-190 0c-28-2-48-8-51-24q-1-12 10-11z",
        lines="M51 175c40 22 256 22 298-2M66 201c50 13 220 13 268-1",
        scars=_HOLES,
    ),
    deck=176,
    helm=(84, 152),
    ports=181,
    locks=192,
)
OPEN = Build(
    Outline(
        body="M64 150q136 26 278-12-12 60-60 88H110q-38-26-46-76z",
        lines="M67 162q133 27 272-12M75 184q125 24 252-8M90 207q110 14 218-2",
        spars="M340 140l3-12",
        scars=_HOLES,
    ),
    deck=160,
    helm=(86, 140),
    ports=176,
    locks=164,
)

# The origin of each of these drawings is its own foot or centre.
_STUMP = "M0 0v-46l3 7M2 -40l44 34M10 -34l4 16 7-7 5 13 6-8"
TWO_SAILS = Outline(
    body="M-35-78h70q14 32 3 60-34-12-71 0 10-28-2-60zM-26-134h52q12 24 6 49-30-8-62 0 10-25 4-49z"
    "M0-152q12-2 26 4-14 0-26 5z",
    lines="M-11-78q12 26 3 54M13-78q12 26 3 55M-8-134q9 22 1 45M10-134q9 22 3 45",
    spars="M0 0v-22M0-78v-10M0-134v-19M-39-78h78M-30-134h60",
    scars=(_tear(14, -66), _tear(-12, -124, 0.9), _tear(-20, -64, 1.1), _tear(14, -122, 0.8)),
    ruin=_STUMP,
)
ONE_SAIL = Outline(
    body="M-62-134h124q20 54 2 106-60-16-122 0 16-52-4-106zM0-156q14-2 30 4-16 0-30 5z",
    lines="M-37-134q20 50 3 101M-12-134q20 50 3 98M13-134q20 50 3 98M38-134q20 50 2 101",
    spars="M0 0v-35M0-134v-23M-68-134h136",
    scars=(_tear(34, -112, 1.3), _tear(-34, -84, 1.3), _tear(6, -84, 1.4), _tear(-20, -126, 1.1)),
    ruin=_STUMP,
)
JIB = Outline(body="M304 50q40 36 72 74-30 0-56 12 2-44-16-86z", scars=(_tear(328, 92, 0.8),))
WHEEL = Outline(
    body="M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0z",
    spars="M-13 0h26M0-13v29M-9-9l18 18M9-9l-18 18",
    scars=("M3-12l4 6 6-1-3 7-8-3z", "", "M-12 2l7 1 1 8-7-2z"),
    ruin="M0 16V2M-9 2a9 9 0 0 1 3-9M-4 4l-10 8M5 7l9 7",
)
OAR = Outline(body="M-15 24l4 2-6 15-7-3z", spars="M0 0l-14 27", ruin="M0 0l-6 11 5-1")
PORT = Outline(
    body="M-7-6h14v12h-14z",
    lines="M-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
    scars=("M7-6l-9 1 4 3-1 4 6 2z",),
    ruin="M-6-6l12 12M6-6l-12 12",
)
RAM = Outline(
    body="M0-12l44 7 8 5-8 5H-14z",
    lines="M30-7v12M38-6v11",
    scars=("M14-10l6 6 5-4-2 9-9-3z",),
    ruin="M0-10l14 2-4 4 6 3-22 5",
)
CRATE = Outline(
    body="M-7-13h14v13h-14z",
    lines="M-7-9h14M-7-4h14",
    scars=("M7-13l-8 1 3 3-1 4 6 1z",),
    ruin="M-7-12l14 12M7-12l-14 12",
)

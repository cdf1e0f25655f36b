"""Edits to a ship's figures. Only the GM sees them, and they are no part of her story."""

from hazards.engine.events.base import Event, GmOnly, Words


class Correction(Event, about=("correction",)):
    def is_routine(self, *, in_port: bool) -> bool:
        return True


class FigureCorrected(Correction, kind="corrected"):
    """`name` is the component, person or ship, and `figure` the name of a field of theirs."""

    name: GmOnly[Words]
    figure: GmOnly[Words]
    was: GmOnly[Words]
    now: GmOnly[Words]


class Added(Correction, kind="added"):
    name: GmOnly[Words]


class Removed(Correction, kind="removed"):
    name: GmOnly[Words]


class Recovered(Correction, kind="recovered"):
    pass


class CorrectionExplained(Correction, kind="correction_reason"):
    text: GmOnly[Words]

"""Setting out, and changes to a voyage's route, options and rules."""

from hazards.engine.events.base import Number, Public, PublicEvent, Whole, Words


class Departed(PublicEvent, kind="departed"):
    origin: Public[Words]
    place: Public[Words]
    miles: Public[Number]
    in_port: Public[bool]

    def headline(self) -> str:
        return "Departure"


class Rerouted(PublicEvent, kind="rerouted"):
    place: Public[Words]
    miles: Public[Number]


class Steered(PublicEvent, kind="steered"):
    heading: Public[Number]
    # The destination that she had, or "".
    gave_up: Public[Words]


class OptionChanged(PublicEvent, kind="option", about=("correction",)):
    option: Public[Words]
    value: Public[bool | Whole | Words | None]


class RulesAdopted(PublicEvent, kind="rules_adopted", about=("correction",)):
    name: Public[Words]


class CalledOff(PublicEvent, kind="called_off"):
    text: Public[Words]

    def headline(self) -> str:
        return "Called off"

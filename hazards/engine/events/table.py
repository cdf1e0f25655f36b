"""What the GM has asked of the table."""

from hazards.engine.events.base import GmOnly, Public, PublicEvent, TellsDc, Whole, Words


class SkillChecked(PublicEvent, kind="skill_checked", about=("crew",)):
    skill: Public[Words]
    reason: Public[Words]
    names: Public[list[Words]]
    totals: Public[list[Whole]]
    # It has one of these, or neither.
    dc: TellsDc[Whole] = None
    secret_dc: GmOnly[Whole] = None


class Decided(PublicEvent, kind="decided"):
    question: Public[Words]
    # One of these: words, or the name of a place.
    choice: Public[Words]
    place: Public[Words]
    # How many voted for it, and how many voted.
    votes: Public[Whole]
    voters: Public[Whole]

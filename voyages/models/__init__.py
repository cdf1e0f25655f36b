from voyages.models.history import DayLog, Event, RulesCopy, Step
from voyages.models.pending import Answer, PendingStep
from voyages.models.voyage import Voyage
from voyages.models.writings import Note, Plan, Reveal

__all__ = [
    "Answer",
    "DayLog",
    "Event",
    "Note",
    "PendingStep",
    "Plan",
    "Reveal",
    "RulesCopy",
    "Step",
    "Voyage",
]

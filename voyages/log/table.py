"""What the GM has asked of the table, in words."""

from django.contrib.humanize.templatetags.humanize import apnumber

from common.words import listed
from hazards.engine.events.table import Decided, SkillChecked
from voyages.log.sentences import sentence
from voyages.log.words import count, stopped


@sentence.register
def _skill_checked(event: SkillChecked) -> str:
    totals = list(zip(event.names, event.totals, strict=False))
    called = stopped(", ".join(filter(None, [f"{event.skill} was called for", event.reason])))
    if (dc := event.dc or event.secret_dc) is None:
        return f"{called} {listed(f'{name} rolled {total}' for name, total in totals)}."
    return f"{called} {_who_passed(event, dc)}."


def secret_verdict(event: SkillChecked) -> str:
    dc = event.secret_dc or 0
    return f"{event.skill}, against DC {dc}: {_who_passed(event, dc)}."


def _who_passed(event: SkillChecked, dc: int) -> str:
    totals = list(zip(event.names, event.totals, strict=False))
    outcomes = {
        "succeeded": [name for name, total in totals if total >= dc],
        "failed": [name for name, total in totals if total < dc],
    }
    told = (f"{listed(names)} {outcome}" for outcome, names in outcomes.items() if names)
    return ", but ".join(told)


@sentence.register
def _decided(event: Decided) -> str:
    against = event.voters - event.votes
    if not event.voters:
        how = "It was decided"
    elif event.votes == event.voters:
        how = "All were agreed" if event.voters > 1 else "It was decided"
    elif 2 * event.votes < event.voters:
        how = f"With {count(against, 'voice')} against, it was decided"
    elif event.votes == against:
        how = "With the voices evenly split, it was decided"
    else:
        how = f"By {count(event.votes, 'voice')} to {apnumber(against)}, it was decided"
    return f"{stopped(event.question)} {how}: {stopped(event.choice or event.place)}"

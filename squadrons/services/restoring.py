from squadrons.models import Member, Tie
from voyages.models import Voyage


def restore_member(*, voyage: Voyage, squadron: str, pauses: bool, ties: dict[int, Tie]) -> None:
    """`ties` are unsaved, and go by the number of their step."""
    Member.objects.create(voyage=voyage, squadron=squadron, pauses=pauses)
    steps = dict(voyage.steps.values_list("number", "pk"))
    for number, tie in ties.items():
        tie.step_id = steps[number]
    Tie.objects.bulk_create(ties.values())

"""A sample campaign, with a voyage that the real engine plays."""

from django.contrib.auth.models import User
from django.db import transaction

from campaigns.services import create_campaign
from hazards.engine.commands import ChosenHazard, ChosenWind, Command, Day, EndMutiny
from hazards.engine.pauses import Answer
from hazards.engine.route import TypedLeg
from hazards.engine.state import Options
from ships.services import fit_out
from voyages.gm_input import GmInput
from voyages.models import Voyage
from voyages.queries import pending_step
from voyages.services.answers import answer_call
from voyages.services.departure import set_out
from voyages.services.notes import write_notes
from voyages.services.settings import reseed
from voyages.services.steps import take_step

_FAIR = Day(hazard="none", wind=ChosenWind(22, blows_from="W"))
_FRESH = Day(hazard="none", wind=ChosenWind(17, blows_from="SW"))

# Each order, with the dice that the table types for each of its rounds.
SCRIPT: list[tuple[Command, list[list[int]]]] = [
    (_FAIR, []),
    (_FRESH, []),
    (
        Day(hazard=ChosenHazard("fire", 15), wind=_FAIR.wind),
        [[14, 6, 3, 12, 8], [17, 13, 15, 4, 12]],
    ),
    (_FAIR, []),
    (Day(hazard=ChosenHazard("storm", 15)), [[16, 5, 9, 13, 2]]),
    (_FRESH, []),
    (Day(hazard=ChosenHazard("conflict", 20), wind=_FRESH.wind), [[7, 11, 2, 9]]),
    (EndMutiny(outcome="quelled"), []),
    (_FAIR, []),
    (_FRESH, []),
]
NOTES = {
    3: ("It started in the **lamp room**. Nobody will say who left the door open.", ""),
    7: (
        "The captain promised double shares, and the cutlasses went back in the rack.",
        "There is not enough in the strongbox to keep that promise.",
    ),
}


@transaction.atomic
def make_demo(*, gm: User) -> Voyage:
    campaign = create_campaign(gm=gm, name="The Amber Coast")
    voyage = set_out(
        ship=fit_out(campaign=campaign, name="Kittiwake", preset="sailing-ship"),
        origin="Gannet Bay",
        legs=[TypedLeg("Tern Island", 900, 65, port=True)],
        rules="open-muster",
        options=Options(sailing="wind", climate="trades", prevailing="W"),
        seed="demo",
    )
    for command, rounds in SCRIPT:
        take_step(voyage=voyage, revision=None, command=command)
        for dice in rounds:
            _type(voyage, dice)
    for day, (public, secret) in NOTES.items():
        write_notes(voyage=voyage, day=day, texts={"public": ("", public), "gm": ("", secret)})
    # The story so far is the same for everyone. What comes next must not be.
    reseed(voyage=voyage)
    return voyage


def _type(voyage: Voyage, dice: list[int]) -> None:
    pending = pending_step(voyage)
    assert pending
    answers = {row.key: Answer(die) for row, die in zip(pending.call.rows, dice, strict=True)}
    gm_input = GmInput(answers=answers, settles=True)
    answer_call(voyage=voyage, revision=voyage.revision, call_id=pending.call.id, gm_input=gm_input)

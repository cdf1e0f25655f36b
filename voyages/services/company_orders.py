"""A company order takes a step in each of several ships, which one Undo takes back together."""

from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import F

from common.refusals import Refusal
from hazards.engine import in_company, limits
from hazards.engine.commands import Command, Regroup
from hazards.engine.pauses import Inputs, Pause, Ruling
from hazards.engine.play import Played
from hazards.engine.rules.convoy import sailer
from hazards.engine.state import Company, State
from voyages import stored
from voyages.company import ShipsInCompany, at_a_check, hold_up, way_to
from voyages.models import CompanyStep, Step, Voyage
from voyages.services import sharing
from voyages.services.history import discard_redo
from voyages.services.locked_voyages import LockedVoyages, new_key
from voyages.services.pending import new_inputs, play_step


@dataclass
class CompanyOrder:
    held: LockedVoyages
    key: str = field(default_factory=new_key)
    steps: list[Step] = field(default_factory=list)
    # Steps that have paused. Each gets its row when it is finished.
    waiting: int = 0
    # By voyage, a `CompanyStep.Founding`.
    founded: dict[int, str] = field(default_factory=dict)

    def give(self, voyage: Voyage, command: Command, pause: Pause = "never") -> Played:
        takes_a_day = isinstance(command, in_company.TAKE_A_DAY)
        inputs = new_inputs(voyage, command, pause) if takes_a_day else Inputs(pause=pause)
        # An Undo on another bridge may have taken this day back. Her table's dice still stand.
        if takes_a_day and (undone := _undone_inputs(voyage, command)):
            inputs.answers |= undone.answers
            inputs.rulings = {
                call: Ruling(volunteers=each.volunteers) for call, each in undone.rulings.items()
            }
        played = play_step(voyage, command, inputs, self.held.batches[voyage.pk])
        if played.call:
            discard_redo(voyage)
            self.waiting += 1
            self.held.moved.add(voyage.pk)
        else:
            self.include(voyage)
        return played

    def include(self, voyage: Voyage) -> None:
        """Her newest step."""
        self.steps.append(voyage.last_step)
        self.held.moved.add(voyage.pk)

    def store(self) -> None:
        size = len(self.steps) + self.waiting
        CompanyStep.objects.bulk_create(
            CompanyStep(
                step=step,
                order_key=self.key,
                size=size,
                founded=self.founded.get(step.voyage_id, ""),
            )
            for step in self.steps
        )


def _undone_inputs(voyage: Voyage, command: Command) -> Inputs | None:
    """What the table had said in the step that Redo would bring back, if it was such an order."""
    ahead = voyage.steps.filter(number=voyage.last_step.number + 1)
    kept = [*voyage.undone_pauses, *ahead.values("command", "format", slate=F("inputs"))]
    if not (kept and kept[-1]["slate"] and kept[-1]["command"]["do"] == command.do):
        return None
    return stored.INPUTS.load(kept[-1]["slate"], kept[-1]["format"])


def require_no_check(*voyages: Voyage) -> None:
    checking = at_a_check(voyages)
    for each in voyages:
        if each.pk in checking:
            raise Refusal(f"{each.ship.name} has a roll to finish first.")


def require_no_hold_up(company: ShipsInCompany, but: Voyage) -> None:
    if (waiting := hold_up(company)) and waiting[0] != but:
        raise Refusal(f"{waiting[0].ship.name} {waiting[1]}, and the company waits for her.")


def require_room(ships: int) -> None:
    if ships > limits.SHIPS_IN_COMPANY:
        raise Refusal(f"At most {limits.SHIPS_IN_COMPANY} ships can sail in company.")


def form_company(
    order: CompanyOrder,
    former: list[Voyage],
    ships: list[Voyage],
    captor: Voyage | None = None,
    *,
    same_flag: bool = False,
    manned: State | None = None,
) -> None:
    """Each list begins with its flagship. With a `captor`, the ship that joins is her prize,
    and `manned` is that prize as she will be with her damage and her crew.

    With `same_flag`, a company is setting out again, on an order from any of its bridges.
    """
    require_room(len(ships))
    leader, flagship = former[0], ships[0]
    joined = [each for each in ships if each not in former]
    parted = [each for each in former if each not in ships]
    sharing.meet_on_one_day(former, joined, order.founded)
    led, pack, key = leader.last_step.state, leader.last_step.pack, new_key()
    shifts = flagship != leader and not same_flag
    states = (manned if manned and it in joined else it.last_step.state for it in ships[1:])
    consorts = tuple(sailer(pack, each) for each in states)
    met = captor.last_step.state.stopped_for if captor else None
    for each in (*ships, *parted):
        if each in parted:
            command = Regroup(company=None, parted=_names(ships))
        else:
            place = Company(key, True, consorts) if each == flagship else Company(key)
            command = Regroup(
                company=place if consorts else None,
                joined=_names(ships, but=each) if each in joined else _names(joined),
                parted=[] if each in joined else _names(parted),
                flagship=flagship.ship.name if consorts and shifts else None,
            )
        if each in joined:
            east, north = way_to(leader, each) or (0, 0)
            station = replace(in_company.station(led, led), east=east, north=north)
            command = replace(command, station=station)
        if captor:
            names: dict[str, Any] = {"prize": joined[0].ship.name, "captor": captor.ship.name}
            command = replace(command, joined=[], other=met.id if met else None, **names)
        order.give(each, command)
    sharing.keep_secrets(order.held)


def _names(voyages: list[Voyage], but: Voyage | None = None) -> list[str]:
    return [each.ship.name for each in voyages if each != but]

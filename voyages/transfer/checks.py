"""What the types of an export cannot say: that its parts agree, and that play can go on."""

from collections.abc import Iterator, Sized

from common.refusals import Refusal
from hazards.engine.commands import Day, land_of
from hazards.engine.events.base import LARGEST
from hazards.engine.faults import Fault, FaultyFile, Path
from hazards.engine.land.coast import Lands
from hazards.engine.packs import BUILT_IN
from hazards.engine.packs.schema import Pack
from hazards.engine.play import play
from hazards.engine.state import State
from voyages.models import Voyage
from voyages.transfer.embedded_files import map_in, pack_in
from voyages.transfer.shapes import Export, PendingCopy, StepCopy, VoyageCopy

_ALWAYS_THE_END = ("arrived", "seized", "sold", "called_off")


def first_fault(export: Export) -> Fault | None:
    """Only the first is sought, so each check may rely on those before it."""
    return next(_faults(export), None)


def _faults(export: Export) -> Iterator[Fault]:
    if export.holds == "campaign" and export.name is None:
        yield Fault(("name",), "a campaign needs a name")
    if export.holds == "voyage":
        if (len(export.ships), len(export.voyages)) != (1, 1):
            yield Fault(("holds",), "a voyage’s export holds one ship and one voyage")
        if export.house_rules or export.ports:
            yield Fault(("holds",), "a voyage’s export holds no house rules and no ports")
    for at, rules in enumerate(export.house_rules):
        yield from _pack(("house_rules", at), rules.toml)
    for at, port in enumerate(export.ports):
        yield from _among(("ports", at, "map"), port.map, export.maps)
    for at, ship in enumerate(export.ships):
        ids = [officer.id for officer in (*ship.crew.officers, *ship.ashore)]
        if len(set(ids)) != len(ids):
            yield Fault(("ships", at, "ashore"), "two officers have the same id")
    lands = {copy.digest: copy.land for copy in export.lands}
    for path, digest in _lands_named(export):
        if digest not in lands:
            yield Fault(path, "the file does not hold this land")
    held = set()
    for at, voyage in enumerate(export.voyages):
        for fault in _voyage(voyage, export, lands.__getitem__):
            yield Fault(("voyages", at, *fault.path), fault.message)
        if voyage.has_ship:
            if voyage.ship in held:
                yield Fault(("voyages", at, "has_ship"), "another voyage has this ship")
            held.add(voyage.ship)
    for at, map in enumerate(export.maps):
        try:
            map_in(map.jpeg)
        except ValueError as error:
            yield Fault(("maps", at, "jpeg"), str(error))


def _lands_named(export: Export) -> Iterator[tuple[Path, str]]:
    for at, map in enumerate(export.maps):
        if map.land:
            yield ("maps", at, "land"), map.land
    for at, voyage in enumerate(export.voyages):
        for each in *voyage.steps, *voyage.undone_pauses, voyage.pending:
            if each and (ref := land_of(each.command)):
                yield ("voyages", at), ref.digest


def _voyage(voyage: VoyageCopy, export: Export, lands: Lands) -> Iterator[Fault]:
    yield from _among(("ship",), voyage.ship, export.ships)
    if isinstance(voyage.rules_choice, int):
        yield from _among(("rules_choice",), voyage.rules_choice, export.house_rules)
    elif voyage.rules_choice not in (None, *BUILT_IN):
        yield Fault(("rules_choice",), f"the built-in rules are {', '.join(BUILT_IN)}")
    if voyage.placing:
        yield from _among(("placing", "map"), voyage.placing.map, export.maps)
    for at, change in enumerate(voyage.placing_changes):
        yield from _among(("placing_changes", at, "step"), change.step, voyage.steps)
        if at and change.step <= voyage.placing_changes[at - 1].step:
            yield Fault(("placing_changes", at, "step"), "the steps must rise")
        if change.other:
            yield from _among(
                ("placing_changes", at, "other", "map"), change.other.map, export.maps
            )
    for at, toml in enumerate(voyage.rules):
        yield from _pack(("rules", at), toml)
    for at, step in enumerate(voyage.steps):
        yield from _among(("steps", at, "rules"), step.rules, voyage.rules)
        messages = [
            *_order(voyage.steps, at),
            *_state(step.state, pack_in(voyage.rules[step.rules])),
        ]
        yield from (Fault(("steps", at), message) for message in messages)
    if not voyage.head.state.ended and (voyage.archived_at or not voyage.has_ship):
        yield Fault((), "a voyage that is under way has her ship, and is not in the archive")
    if voyage.pending:
        messages = list(_pending(voyage, voyage.pending, lands))
        yield from (Fault(("pending",), message) for message in messages)
    notes = [(note.day, note.kind) for note in voyage.notes if note.kind != "entry"]
    if len(set(notes)) != len(notes):
        yield Fault(("notes",), "a day has at most one public note and one of the GM’s")
    if len(set(voyage.reveals)) != len(voyage.reveals):
        yield Fault(("reveals",), "a secret is revealed twice")


def _order(steps: list[StepCopy], at: int) -> Iterator[str]:
    step = steps[at]
    if step.inputs and not step.inputs.settled:
        yield "a step that paused must have settled a call"
    if step.same_click and at < 2:
        yield "the departure shares its click with no other step"
    if at == 0:
        if step.undone or step.state.day:
            yield "the first step is the departure, on day 0, and cannot be undone"
        return
    before = steps[at - 1]
    if step.state.day - before.state.day not in (0, 1):
        yield f"day {step.state.day} cannot follow day {before.state.day}"
    if before.undone and not step.undone:
        yield "this step stands, but the one before it is undone"
    # A prize can be sold in the harbour where her voyage ended.
    still_over = step.state.ended and step.state.status in (before.state.status, "sold")
    if before.state.ended and not still_over:
        yield "the voyage had already ended"


def _state(state: State, pack: Pack) -> Iterator[str]:
    kinds = [hazard.kind for hazard in state.hazards]
    if unknown := set(kinds) - pack.hazards.keys():
        yield f"her rules have no hazard “{min(unknown)}”"
    if len(set(kinds)) != len(kinds):
        yield "the same hazard is running twice"
    climates = {state.options.climate, *(leg.climate for leg in state.route.legs if leg.climate)}
    if unknown := climates - pack.climates.keys():
        yield f"her rules have no climate “{min(unknown)}”"
    if state.weather and state.weather.band >= len(pack.wind.bands):
        yield "her rules have no such band of wind"
    if state.status != "wrecked" and state.ended != (state.status in _ALWAYS_THE_END):
        yield f"“ended” does not agree with the status “{state.status}”"
    if state.route.sailed > LARGEST:
        yield "she cannot have sailed so far"


def _pending(voyage: VoyageCopy, pending: PendingCopy, lands: Lands) -> Iterator[str]:
    """It is played as far as it goes, just as it is after every answer."""
    head = voyage.head
    if pending.same_click and head is voyage.steps[0]:
        yield "the departure shares its click with no other step"
    day = head.state.day + isinstance(pending.command, Day)
    dice = Voyage(seed=voyage.seed, fresh_dice=voyage.fresh_dice).dice(day)
    pack = pack_in(voyage.rules[head.rules])
    try:
        if not play(pack, head.state, pending.command, dice, pending.inputs, lands=lands).call:
            yield "this step is not waiting for anything"
    except Refusal as refusal:
        yield str(refusal)


def _pack(path: Path, toml: str) -> Iterator[Fault]:
    try:
        pack_in(toml)
    except FaultyFile as error:
        yield Fault(path, str(error.faults[0]))


def _among(path: Path, place: int | None, items: Sized) -> Iterator[Fault]:
    if place is not None and place >= len(items):
        yield Fault(path, f"the file has nothing at place {place}")

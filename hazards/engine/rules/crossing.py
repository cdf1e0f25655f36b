"""Hands, people, stores, cargo and gold that cross between two ships. None of it is ever lost."""

from dataclasses import replace

from common.measures import money
from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.commands import Receive, Send
from hazards.engine.company import Consignment
from hazards.engine.crew import CAPTAIN, CrewState, Person
from hazards.engine.events.company import (
    CargoPassed,
    CommandGiven,
    GoldPassed,
    HandsCrossed,
    PersonCrossed,
    StoresPassed,
)
from hazards.engine.rules import cargo, wages
from hazards.engine.state import State
from hazards.engine.step import LiveStep

STORES = ("food", "water")


def require_hands(state: State, hands: int) -> None:
    if hands > state.crew.hands:
        raise Refusal(f"{state.ship.name} has only {state.crew.hands:,} hands.")


def require_store(state: State, store: str, amount: float) -> None:
    if amount > (held := getattr(state.hold, store)):
        raise Refusal(f"{state.ship.name} has only {_figure(held)} rations of {store}.")


def require_gold(state: State, gold: float) -> None:
    if gold > state.hold.purse:
        raise Refusal(f"The purse of {state.ship.name} holds only {money(state.hold.purse)}.")


def _figure(amount: float) -> str:
    return f"{amount:,.2f}".rstrip("0").rstrip(".")


def as_received(state: State, load: Consignment) -> Consignment:
    """The load as it leaves this ship: each lot with its share of what it cost."""
    hold = replace(state.hold)
    return replace(load, lots=[cargo.unload(hold, lot) for lot in load.lots])


def send(step: LiveStep, order: Send) -> None:
    state, load = step.state, order.load
    if load == Consignment():
        raise Refusal("Choose something to send across.")
    require_hands(state, load.hands)
    state.crew.hands -= load.hands
    for person in load.people:
        aboard = state.crew.officer(person.id)
        if aboard is None or aboard.is_gone:
            raise Refusal(f"{person.name} is not aboard {state.ship.name}.")
        state.crew.officers.remove(aboard)
    for store in STORES:
        require_store(state, store, amount := getattr(load, store))
        setattr(state.hold, store, round(getattr(state.hold, store) - amount, 2))
    require_gold(state, load.gold)
    state.hold.purse = round(state.hold.purse - load.gold, 2)
    for lot in load.lots:
        cargo.unload(state.hold, lot)
    _log(step, load, order.to, received=False)


def receive(step: LiveStep, order: Receive) -> None:
    state, load, name = step.state, order.load, step.state.ship.name
    state.crew.hands += load.hands
    if state.crew.hands > limits.HANDS:
        raise Refusal(f"{name} can have at most {limits.HANDS:,} hands.")
    for person in load.people:
        sign_on(state.crew, person)
    for store in STORES:
        total = round(getattr(state.hold, store) + getattr(load, store), 2)
        if total > limits.STORES:
            raise Refusal(f"{name} has no room for so much {store}.")
        setattr(state.hold, store, total)
    if load.gold and not state.options.keeps_purse:
        raise Refusal(f"{name} keeps no purse. Switch on her wages or cargo first.")
    wages.earn(step, load.gold)
    for lot in load.lots:
        if not state.options.cargo:
            raise Refusal(f"Cargo is switched off for {name}.")
        cargo.stow(state.hold, lot)
    _log(step, load, order.sender, received=True)
    if order.master:
        _give_command(step, order.master)


def sign_on(crew: CrewState, person: Person) -> None:
    """They keep those of their posts that are vacant here."""
    if len(crew.officers) >= limits.OFFICERS:
        raise Refusal(f"A ship can have at most {limits.OFFICERS} named people.")
    if crew.officer(person.id):
        raise Refusal(f"{person.name} is aboard already.")
    posts = [post for post in person.posts if not crew.incumbent(post)]
    crew.officers.append(_holding(person, posts))


def _holding(person: Person, posts: list[str]) -> Person:
    """A captain who is left with no post is not thereby a hand."""
    loses_command = CAPTAIN in person.posts and not posts
    return replace(person, posts=posts, title=person.title or "Former captain" * loses_command)


def _give_command(step: LiveStep, master: Person) -> None:
    """A prize master is captain, and does the work of every vacant post.

    One who is not yet among her people is raised from her hands.
    """
    crew = step.state.crew
    if crew.officer(master.id) is None:
        if not crew.hands:
            raise Refusal("She needs a prize master. Send a hand or somebody with a name.")
        crew.hands -= 1
        sign_on(crew, master)
    crew.officers = [
        _holding(each, [post for post in each.posts if post != CAPTAIN]) for each in crew.officers
    ]
    vacant = [post for post in step.pack.posts if not crew.incumbent(post)]
    crew.officers = [
        replace(each, posts=[*vacant, *each.posts][: limits.POSTS])
        if each.id == master.id
        else each
        for each in crew.officers
    ]
    step.emit(CommandGiven(name=master.name))


def _log(step: LiveStep, load: Consignment, other: str, *, received: bool) -> None:
    for person in load.people:
        step.emit(PersonCrossed(other=other, received=received, person=person.id, name=person.name))
    if load.hands:
        step.emit(HandsCrossed(other=other, received=received, hands=load.hands))
    for store in STORES:
        if amount := getattr(load, store):
            step.emit(StoresPassed(other=other, received=received, store=store, amount=amount))
    if load.gold:
        purse = step.state.hold.purse
        step.emit(GoldPassed(other=other, received=received, amount=load.gold, purse=purse))
    for lot in load.lots:
        step.emit(
            CargoPassed(
                other=other,
                received=received,
                goods=lot.goods,
                tons=lot.tons,
                owner=lot.owner,
                secret=lot.secret,
            )
        )

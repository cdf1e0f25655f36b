"""Passing things from one ship to another."""

from dataclasses import replace

from campaigns.visibility import one_change
from common.refusals import Refusal
from hazards.engine.commands import Receive, Send
from hazards.engine.company import Consignment
from hazards.engine.crew import Person
from hazards.engine.rules.crossing import as_received
from ships.services.officers import with_ids_aboard
from voyages.company import in_one_place, is_played, rescuers
from voyages.models import Voyage
from voyages.services.company_orders import CompanyOrder, require_no_check
from voyages.services.following import mark_played
from voyages.services.history import log_earlier_edits
from voyages.services.lock import locked_together
from voyages.services.locked_voyages import lock_rows


@one_change()
def pass_across(
    *, voyage: Voyage, revision: int, sender: Voyage, receiver: Voyage, load: Consignment
) -> None:
    """`voyage` is the one on whose bridge the order was given."""
    lock_rows(voyage, sender, receiver)
    with locked_together(voyage, revision) as held:
        sender, receiver = pair = held.add(sender, receiver)
        at_hand = all(map(is_played, pair)) and in_one_place(sender, receiver)
        if sender == receiver or not at_hand:
            raise Refusal(f"{sender.ship.name} and {receiver.ship.name} are not in one place.")
        require_no_check(*pair)
        for each in pair:
            log_earlier_edits(each)
            held.batches[each.pk] = each.last_step.number + 1
        order = CompanyOrder(held)
        cross(order, sender, receiver, load)
        order.store()


@one_change()
def take_off_survivors(
    *, voyage: Voyage, revision: int, rescuer: Voyage, hands: int, people: list[Person]
) -> None:
    """`voyage` is that of the ship that was lost."""
    lock_rows(voyage, rescuer)
    with locked_together(voyage, revision) as held:
        lost, rescuer = pair = held.add(voyage, rescuer)
        if rescuer not in rescuers(lost):
            raise Refusal(f"{rescuer.ship.name} is not near enough to take them off.")
        require_no_check(rescuer)
        for each in pair:
            log_earlier_edits(each)
            held.batches[each.pk] = each.last_step.number + 1
        order = CompanyOrder(held)
        cross(order, lost, rescuer, Consignment(hands=hands, people=people))
        order.store()
    # The story goes on aboard her, and not on the empty wreck.
    mark_played(rescuer)


def cross(
    order: CompanyOrder,
    sender: Voyage,
    receiver: Voyage,
    load: Consignment,
    master: Person | None = None,
) -> None:
    """A `master` is one of those who cross, or else is raised from the hands."""
    state = sender.last_step.state
    # As they are now, since the form was drawn from the other ship's page at another moment.
    leaving = [state.crew.officer(each.id) or each for each in load.people]
    load = as_received(state, replace(load, people=leaving))
    ids = [each.id for each in leaving]
    raised = [master] if master and master.id not in ids else []
    arriving = with_ids_aboard(receiver.ship, [*leaving, *raised], sender.ship)
    if master:
        master = arriving[-1 if raised else ids.index(master.id)]
    received = replace(load, people=arriving[: len(leaving)])
    if load != Consignment() or master is None:
        order.give(sender, Send(to=receiver.ship.name, load=load))
    order.give(receiver, Receive(sender=sender.ship.name, load=received, master=master))

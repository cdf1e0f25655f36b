"""What takes more than one step, or more than a step."""

from django.utils.text import Truncator

from aims.services import Terms, open_aim
from campaigns.visibility import one_change
from charts.services import ring_round
from common.refusals import Refusal
from hazards.engine import limits
from hazards.engine.cargo import Lot
from hazards.engine.commands import ChangeHands, Hear, TakeWork
from hazards.engine.company import Consignment
from hazards.engine.crew import Person
from hazards.engine.rules import yard
from hazards.engine.state import State
from ports.talk import Talk
from ports.work import OfferedWork
from ships.sheets import free_key
from voyages.models import Voyage
from voyages.services.company_orders import CompanyOrder, form_company, require_no_check
from voyages.services.crossing import cross
from voyages.services.lock import locked_together
from voyages.services.steps import take_step

NOT_A_CONSORT = "She is no longer a consort of this company."


@one_change()
def take_work(*, voyage: Voyage, revision: int, work: OfferedWork) -> None:
    """One Undo takes back the aim, and what came aboard for it."""
    taken = set(voyage.ship.officers.values_list("key", flat=True))
    client = Person(free_key(work.client, taken, "passenger"), work.client)
    freight = Lot(work.goods, work.tons) if work.goods else None
    order = TakeWork(id=work.id, client=client, freight=freight)
    take_step(voyage=voyage, revision=revision, command=order)
    terms = Terms(
        title=Truncator(work.title).chars(limits.NAME_LENGTH),
        place=work.place,
        goods=work.goods,
        tons=work.tons,
        person="" if freight else work.client,
        last_day=voyage.clock_day + work.days,
        reward=work.pay,
    )
    open_aim(voyage=voyage, revision=None, terms=terms, batch=voyage.last_step.batch)


@one_change()
def keep_talk(*, voyage: Voyage, revision: int, talk: Talk) -> None:
    subject = talk.place.name if talk.place else ""
    order = Hear(text=talk.text, id=talk.id, subject=subject)
    take_step(voyage=voyage, revision=revision, command=order)
    if talk.place:
        ring_round(place=talk.place)


@one_change()
def sell_prize(*, voyage: Voyage, revision: int, prize: Voyage, price: float) -> None:
    """All that was aboard her comes across first. One Undo, on either bridge, restores her."""
    with locked_together(voyage, revision) as held:
        seller, company = held.own, held.company_of(held.own)
        if company is None or prize not in company.consorts or prize == seller:
            raise Refusal(NOT_A_CONSORT)
        require_no_check(*company.ships)
        prize, order = held.voyages[prize.pk], CompanyOrder(held)
        state = prize.last_step.state
        if (load := _all_aboard(state, seller.last_step.state)) != Consignment():
            cross(order, prize, seller, load)
        form_company(order, company.ships, [each for each in company.ships if each != prize])
        order.give(prize, ChangeHands(price=price))
        order.give(seller, yard.sale_of(state, price))
        order.store()


def _all_aboard(prize: State, seller: State) -> Consignment:
    hold, stores = prize.hold, seller.options.stores
    return Consignment(
        hands=prize.crew.hands,
        people=[each for each in prize.crew.officers if not each.is_gone],
        food=hold.food if stores else 0,
        water=hold.water if stores else 0,
        gold=hold.purse if prize.options.keeps_purse else 0,
        lots=hold.cargo if prize.options.cargo else [],
    )

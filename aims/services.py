"""Making and changing what is at stake. Whatever Undo should take back is a step of a voyage."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from django.db.models.fields.json import KT

from aims import limits
from aims.models import Aim, CampaignPlan, Counter, Stake
from aims.queries import Board
from campaigns.models import Campaign
from campaigns.visibility import raise_counter
from charts.models import Place
from common.names import name_key
from common.refusals import Refusal, Stale
from hazards.engine.cargo import TON_PLACES
from hazards.engine.commands import MoveCounter, SetAim
from hazards.engine.events.stakes import AimChanged
from hazards.engine.rules import stakes as rules
from hazards.engine.stakes import MOST_TOP, AimOutcome
from ships.models import Officer
from voyages.models import EventRow, Voyage
from voyages.queries import pending_step
from voyages.services.company_orders import CompanyOrder, require_no_check
from voyages.services.lock import locked_together
from voyages.services.locked_voyages import LockedVoyages
from voyages.services.steps import require_nothing_pending, start_step

S = TypeVar("S", bound=Stake)

_LIMITS: dict[type[Stake], tuple[int, str]] = {
    Aim: (limits.AIMS, "aims"),
    Counter: (limits.COUNTERS, "counters"),
    CampaignPlan: (limits.PLANS, "plans of its own"),
}


@dataclass(frozen=True, kw_only=True)
class Terms:
    """All of an aim that the GM chooses."""

    title: str
    secret: bool = False
    # Or the name of a waypoint that is on no chart.
    place: Place | str | None = None
    goods: str = ""
    tons: float = 0
    # The name of somebody who is aboard, or is yet to be.
    person: str = ""
    # Another ship's key, and her name.
    quarry: tuple[str, str] = ("", "")
    # On the campaign's clock, as `Voyage.clock_day` is.
    last_day: int | None = None
    # In place of a last day, so many from the day on which it is opened.
    days_allowed: int | None = None
    reward: float = 0


def open_aim(
    *, voyage: Voyage, revision: int | None, terms: Terms, batch: int | None = None
) -> Aim:
    """With the `batch` of an earlier step, one Undo takes back both."""
    with _stepping(voyage, revision) as held:
        aim = _new_aim(held.own, terms, reserved=False)
        _set_status(held, aim, "open", batch=batch)
    return aim


def reserve_aim(*, voyage: Voyage, terms: Terms) -> Aim:
    """For a plan to open, or the GM later on."""
    with _editing(voyage):
        return _new_aim(voyage, terms, reserved=True)


def change_aim(*, voyage: Voyage, aim: Aim, terms: Terms) -> None:
    with _editing(voyage):
        aim = _present(aim, voyage)
        _give_terms(aim, terms)
        aim.save()


def settle_aim(*, voyage: Voyage, revision: int | None, aim: Aim, status: AimOutcome) -> None:
    """One that is done takes what her company has of its goods, and pays its reward."""
    with _stepping(voyage, revision) as held:
        _set_status(held, _present(aim, voyage), status)


def make_counter(
    *,
    voyage: Voyage,
    name: str,
    top: int,
    value: int = 0,
    secret: bool = False,
    every: int | None = None,
    with_prizes: bool = False,
) -> Counter:
    with _editing(voyage):
        _require_on_dial(value, top)
        counter = Counter(
            campaign_id=voyage.ship.campaign_id,
            name=name,
            secret=secret,
            start=value,
            top=top,
            every=every,
            since=voyage.clock_day,
            with_prizes=with_prizes,
        )
        return add_row(counter)


def change_counter(
    *,
    voyage: Voyage,
    counter: Counter,
    name: str,
    top: int,
    secret: bool,
    every: int | None,
    with_prizes: bool,
) -> None:
    with _editing(voyage):
        counter = _present(counter, voyage)
        _require_on_dial(Board.of(voyage).value(counter), top)
        if every != counter.every:
            counter.every, counter.since = every, voyage.clock_day
        counter.name, counter.top = name, top
        counter.secret, counter.with_prizes = secret, with_prizes
        counter.save()


def move_counter(*, voyage: Voyage, revision: int | None, counter: Counter, by: int) -> int:
    """It goes no further than 0 or its top. Gives its value, after any plan that this fired."""
    with _stepping(voyage, revision) as held:
        own, counter = held.own, _present(counter, voyage)
        value = Board.of(own).value(counter)
        if not (by := max(-value, min(counter.top - value, by))):
            raise Refusal(f"{counter} is at {value} already.")
        order = MoveCounter(
            key=counter.key,
            name=counter.name,
            secret=counter.secret,
            top=counter.top,
            value=value,
            by=by,
            clock_day=own.clock_day,
        )
        start_step(held, own, order, own.last_step.number + 1)
        return Board.of(own).value(counter)


def make_plan(*, voyage: Voyage, plan: CampaignPlan) -> None:
    with _editing(voyage):
        for named in filter(None, (plan.counter, plan.moves, plan.aim, plan.opens)):
            _present(named, voyage)
        plan.campaign_id = voyage.ship.campaign_id
        add_row(plan)


def drop(*, voyage: Voyage, stake: Stake) -> None:
    """Any plan that names it goes too. The log keeps what it has told."""
    with _editing(voyage):
        type(stake)._default_manager.filter(pk=stake.pk).delete()


def add_row(stake: S) -> S:
    model = type(stake)
    most, plural = _LIMITS[model]
    if model._default_manager.filter(campaign=stake.campaign_id).count() >= most:
        raise Refusal(f"A campaign can have at most {most} {plural}. Drop one that is finished.")
    stake.save()
    return stake


def begin_to_follow(campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk, has_stakes=False).update(has_stakes=True)
    campaign.has_stakes = True


@contextmanager
def _stepping(voyage: Voyage, revision: int | None) -> Iterator[LockedVoyages]:
    with locked_together(voyage, revision) as held:
        require_nothing_pending(pending_step(held.own))
        begin_to_follow(voyage.ship.campaign)
        yield held


@contextmanager
def _editing(voyage: Voyage) -> Iterator[None]:
    """Whether players see a row depends on the steps too, so no model can say when they wake."""
    campaign = voyage.ship.campaign
    with locked_together(voyage, None, moves=False):
        begin_to_follow(campaign)
        before = Board(campaign.pk).seen(for_gm=False)
        yield
        if Board(campaign.pk).seen(for_gm=False) != before:
            raise_counter(campaign_id=campaign.pk)


def _present(stake: S, voyage: Voyage) -> S:
    """Locked, since a ship that is not locked with this one may be at it too."""
    rows = type(stake)._default_manager.filter(campaign=voyage.ship.campaign_id, pk=stake.pk)
    if (present := rows.select_for_update().first()) is None:
        raise Stale(f"“{stake}” has been dropped.")
    return present


def _require_on_dial(value: int, top: int) -> None:
    if not 1 <= top <= MOST_TOP:
        raise Refusal(f"A counter’s top is from 1 to {MOST_TOP}.")
    if not 0 <= value <= top:
        raise Refusal(f"It stands at {value}, so its top cannot be {top}.")


def _new_aim(voyage: Voyage, terms: Terms, *, reserved: bool) -> Aim:
    campaign = voyage.ship.campaign_id
    # These were undone, and can no longer be redone.
    logged = EventRow.objects.filter(step__voyage__ship__campaign=campaign, kind=AimChanged.kind)
    keys = set(logged.values_list(KT("figures__key"), flat=True))
    Aim.objects.filter(campaign=campaign, reserved=False).exclude(key__in=keys).delete()
    aim = Aim(campaign_id=campaign, reserved=reserved)
    _give_terms(aim, terms)
    return add_row(aim)


def _give_terms(aim: Aim, terms: Terms) -> None:
    if bool(terms.goods) != bool(tons := round(terms.tons, TON_PLACES)):
        raise Refusal("Give both the goods and the tons, or neither.")
    aim.title, aim.secret = terms.title, terms.secret
    aim.place, aim.place_name = place_columns(terms.place)
    aim.goods, aim.tons = terms.goods, tons
    aim.officer, aim.person_name = officer_named(aim.campaign_id, terms.person), terms.person
    aim.quarry_key, aim.quarry_name = terms.quarry
    aim.last_day, aim.days_allowed = terms.last_day, terms.days_allowed
    aim.reward = round(terms.reward, 2)


def place_columns(place: Place | str | None) -> tuple[Place | None, str]:
    return (place, place.name) if isinstance(place, Place) else (None, place or "")


def officer_named(campaign_id: int, name: str) -> Officer | None:
    aboard = Officer.objects.filter(ship__campaign=campaign_id, aboard=True).order_by("pk")
    return (
        next((it for it in aboard if name_key(it.name) == name_key(name)), None) if name else None
    )


def _set_status(
    held: LockedVoyages, aim: Aim, status: AimOutcome, batch: int | None = None
) -> None:
    own = held.own
    aims = Board.of(own).stakes.aims
    state = aims[aim.key]
    if state.status == status:
        raise Stale(f"“{aim}” is {status} already.")
    if status == "open" and sum(it.status == "open" for it in aims.values()) >= limits.OPEN_AIMS:
        raise Refusal(f"At most {limits.OPEN_AIMS} aims can be open at once.")
    company = held.company_of(own)
    ships = [own, *(each for each in (company.ships if company else ()) if each != own)]
    holds = [each.last_step.state for each in ships] if status == "done" else []
    shares = {
        ship: SetAim(key=aim.key, title=aim.title, lots=lots, lands=rules.to_land(state, hold))
        for ship, hold, lots in zip(ships, holds, rules.to_deliver(state, holds), strict=False)
    }
    order = rules.order_for(state, status, own.clock_day)
    if hers := shares.pop(own, None):
        order = replace(order, lots=hers.lots, lands=hers.lands)
    start_step(held, own, order, own.last_step.number + 1 if batch is None else batch)
    if carriers := [each for each, share in shares.items() if share.lots or share.lands]:
        require_no_check(*carriers)
        together = CompanyOrder(held)
        together.include(own)
        for each in carriers:
            together.give(each, shares[each])
        together.store()

"""A ship's books: every coin in or out of her purse, over her whole life.

Nothing is stored for them. They are read from the steps that stand, so Undo, import and older
voyages need no care. Whatever a step did to the purse that its payments do not explain gets a line
of its own, so the balance is always the purse.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from cargo import logs
from hazards.engine.events import Event, kinds_where
from hazards.engine.events.cargo import Bought, SharedOut, Sold
from hazards.engine.events.company import GoldPassed
from hazards.engine.events.hazards import IncidentLogged
from hazards.engine.events.hold import Payment, PurseChanged, WagesPaid
from hazards.engine.events.port import (
    Bill,
    ComponentBought,
    ComponentSold,
    PrizeSold,
    RefitOrdered,
    Traded,
)
from hazards.engine.events.stakes import Rewarded
from ships.models import Ship
from voyages.log.cargo import lot_words, profit_words
from voyages.log.places import Gazetteer
from voyages.log.players import PlayersLogbook
from voyages.log.sentences import sentence
from voyages.models import Step, Voyage
from voyages.queries import pending_step

_NOTHING = Decimal(0)


class Reason(NamedTuple):
    heading: str
    words: str


_BROUGHT_FORWARD = Reason("Other", "Brought forward")
_LOADED = Reason("Other", "Set as she set out")
# Release 0.1.0 did not record which.
_LOADED_OR_CORRECTED = Reason("Other", "Set in harbour, or as she set out")
_CORRECTED = Reason("Other", "The purse was corrected")
_UNEXPLAINED = Reason("Other", "Sundries")


@dataclass(frozen=True, slots=True)
class BookLine:
    day: int
    date: str
    heading: str
    reason: str
    amount: Decimal
    balance: Decimal


@dataclass
class Account:
    """One voyage's part of the books, with her stay in harbour after it."""

    voyage: Voyage
    passage: str
    opening: Decimal
    lines: list[BookLine] = field(default_factory=list)

    @property
    def closing(self) -> Decimal:
        return self.lines[-1].balance if self.lines else self.opening

    @property
    def received(self) -> Decimal:
        return sum((line.amount for line in self.lines if line.amount > 0), _NOTHING)

    @property
    def spent(self) -> Decimal:
        return self.opening + self.received - self.closing

    @property
    def by_heading(self) -> list[tuple[str, Decimal]]:
        totals: dict[str, Decimal] = defaultdict(Decimal)
        for line in self.lines:
            totals[line.heading] += line.amount
        return list(totals.items())

    def enter(self, day: int, reason: Reason, amount: Decimal) -> None:
        if amount:
            date = self.voyage.date(day)
            self.lines.append(BookLine(day, date, *reason, amount, self.closing + amount))

    def reconcile(self, day: int, reason: Reason, purse: float) -> None:
        self.enter(day, reason, _coin(purse) - self.closing)


def read_books(ship: Ship, *, for_gm: bool) -> list[Account]:
    """Oldest first. Players get no account of an archived voyage, only what it left."""
    every = list(ship.voyages.select_related("head"))
    voyages = [each for each in every if for_gm or not each.archived_at]
    kinds = kinds_where(lambda kind: issubclass(kind, Payment | IncidentLogged))
    by_step = defaultdict(list)
    for each in logs.logged(voyages, kinds):
        by_step[each.step_id].append(each.event)
    accounts: list[Account] = []
    names = Gazetteer(ship.campaign_id).names(for_gm=for_gm)
    see: logs.Sight = (lambda event, _: event) if for_gm else logs.players_sight(names)
    departures = {it.voyage_id: it for it in Step.objects.filter(voyage__ship=ship, number=0)}
    purses = _purses(ship)
    for voyage in voyages:
        passage = f"{names.name(voyage.origin)} to {names.name(voyage.destination)}"
        account = Account(voyage, passage, accounts[-1].closing if accounts else _NOTHING)
        follows_on = bool(accounts) and every[every.index(voyage) - 1] is accounts[-1].voyage
        _enter_departure(account, departures[voyage.pk], follows_on)
        for step_id, day, purse, wages, cargo in purses[voyage.pk]:
            # A price was logged, and never paid, on a voyage that kept no purse.
            paid = [it for it in by_step[step_id] if wages or cargo or not isinstance(it, Bill)]
            _enter_step(account, day, paid, purse, see)
        accounts.append(account)
    if accounts and accounts[-1].voyage is every[-1]:
        _enter_since_last_step(accounts[-1], ship, see, for_gm)
    return accounts


def _purses(ship: Ship) -> dict[int, list[tuple[int, int, float, bool, bool | None]]]:
    """By voyage. The database picks them out, since years of whole states take seconds to load."""
    steps = Step.objects.filter(voyage__ship=ship, undone=False, number__gt=0).order_by("number")
    figures = ("after__hold__purse", "after__options__wages", "after__options__cargo")
    found = defaultdict(list)
    for row in steps.values_list("voyage", "pk", "day_log__day", *figures):
        found[row[0]].append(row[1:])
    return found


def _enter_departure(account: Account, departure: Step, follows_on: bool) -> None:
    reason = _LOADED_OR_CORRECTED if follows_on else _BROUGHT_FORWARD
    if unloaded := getattr(departure.order, "unloaded", None):
        account.reconcile(0, _CORRECTED if follows_on else _BROUGHT_FORWARD, unloaded.purse)
        reason = _LOADED
    account.reconcile(0, reason, departure.state.hold.purse)


def _enter_since_last_step(account: Account, ship: Ship, see: logs.Sight, for_gm: bool) -> None:
    voyage = account.voyage
    if (pending := pending_step(voyage)) is None:
        account.reconcile(voyage.day, _CORRECTED, ship.purse)
    elif for_gm or PlayersLogbook(voyage).under_way(pending):
        state = pending.played.state
        _enter_step(account, state.day, pending.played.events, state.hold.purse, see)


def _enter_step(
    account: Account, day: int, events: Iterable[Event], purse: float, see: logs.Sight
) -> None:
    for reason, amount in _payments(events, account.voyage, see):
        account.enter(day, reason, amount)
    account.reconcile(day, _CORRECTED, purse)


def _payments(
    events: Iterable[Event], voyage: Voyage, see: logs.Sight
) -> Iterator[tuple[Reason, Decimal]]:
    incident = _UNEXPLAINED
    for event in events:
        seen = see(event, voyage)
        if isinstance(seen, IncidentLogged):
            incident = Reason("Incidents", seen.title)
        elif isinstance(seen, Payment):
            reason = incident if isinstance(event, PurseChanged) else _reason(seen)
            yield reason, _coin(seen.gain)


def _reason(payment: Payment) -> Reason:
    match payment:
        case WagesPaid():
            return Reason("Wages", "Wages")
        case RefitOrdered():
            return Reason("Refits", "A refit")
        case ComponentBought():
            return Reason("Refits", f"Bought from the yard: {payment.name}")
        case ComponentSold():
            return Reason("Refits", f"Sold to the yard: {payment.name}")
        case PrizeSold():
            return Reason("Prizes", f"Sold {payment.name}")
        case Traded():
            return Reason("Stores", f"Stores and hands at {payment.place}")
        case Bought():
            return Reason("Trade", f"Bought {lot_words(payment)}")
        case Sold():
            return Reason("Trade", f"Sold {lot_words(payment)}, {profit_words(payment.profit)}")
        case Rewarded():
            return Reason("Rewards", payment.title)
        case SharedOut():
            return Reason("Shares", "Shared out")
        case GoldPassed():
            way = "From" if payment.received else "Sent to"
            return Reason("Other ships", f"{way} {payment.other}")
        case PurseChanged():
            # All that players see of a secret deal.
            return _UNEXPLAINED
    return Reason("Other", sentence(payment).removesuffix("."))


def _coin(amount: float) -> Decimal:
    return Decimal(f"{amount:z.2f}")

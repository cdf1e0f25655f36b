"""Aims, counters and plans as a page lists them."""

import math
from dataclasses import dataclass

from aims import words
from aims.models import Aim
from aims.queries import Board, SeenCounter, consorts
from common.measures import money
from common.words import listed
from hazards.engine.cargo import in_tons
from hazards.engine.rules import stakes as rules
from hazards.engine.stakes import AimState
from voyages.models import Voyage


@dataclass(frozen=True)
class AimLine:
    aim: Aim
    state: AimState
    days_left: int | None
    # "done" or "failed", if the GM is asked to say so, and what being done would then bring.
    offer: str | None
    on_done: str

    @property
    def urgency(self) -> tuple[bool, float]:
        return not self.offer, math.inf if self.days_left is None else self.days_left


@dataclass(frozen=True)
class CounterLine:
    counter: SeenCounter
    rising: str


@dataclass(frozen=True)
class PlanLine:
    # The field that its Drop button sends, and its id.
    kind: str
    id: int
    sentence: str
    note: str
    standing: str
    is_spent: bool


def open_aims(board: Board, voyage: Voyage) -> list[AimLine]:
    """Those that want the GM's word first, and then by their last days."""
    head = voyage.last_step
    company = [each.last_step.state for each in consorts(voyage)] if board.needs_holds else []
    scene = rules.Scene(head.pack, head.state, voyage.clock_day, company)
    lines = []
    for aim in board.aims_that_are("open"):
        state = board.stakes.aims[aim.key]
        offer = rules.offer(state, scene)
        on_done = _on_done(state, scene) if offer else ""
        lines.append(AimLine(aim, state, rules.days_left(state, scene.today), offer, on_done))
    return sorted(lines, key=lambda line: line.urgency)


def _on_done(aim: AimState, scene: rules.Scene) -> str:
    tons = min(aim.tons, rules.tons_aboard(aim, scene.ships))
    takes = [f"takes {in_tons(tons)} of {aim.goods}"] if tons else []
    return listed([*takes, *([f"pays {money(aim.reward)}"] if aim.reward else [])])


def winds_to_come(board: Board, voyage: Voyage) -> list[str]:
    """The plans whose wind will replace the one that the card shows at dawn."""
    if not voyage.last_step.state.options.finds_wind or voyage.ended:
        return []
    return [words.plan(it, board, voyage) for it in board.plans_for_tomorrow if it.orders.wind]


def counters(board: Board) -> list[CounterLine]:
    seen = board.seen_counters(for_gm=True)
    return list(map(CounterLine, seen, map(words.rising, board.counters)))


def plans(board: Board, voyage: Voyage) -> list[PlanLine]:
    """Her own and the campaign's, with those that are spent last."""
    lines, today, pack = [], voyage.day, voyage.last_step.pack
    for own in voyage.plans.order_by("day", "mile", "pk"):
        spent = bool(own.applied_on and own.applied_on <= today)
        waits = "Waits for a day at sea" if own.day and own.day <= today else ""
        standing = f"Played on day {own.applied_on}" if spent else waits
        lines.append(
            PlanLine("plan", own.pk, words.voyage_plan(own, pack), own.note, standing, spent)
        )
    for plan in board.plans:
        state = board.plan_states[plan.key]
        standing = "Played" if state.played else "Waits for a day at sea" if state.fired else ""
        sentence = words.plan(plan, board, voyage)
        lines.append(
            PlanLine("campaign_plan", plan.pk, sentence, plan.note, standing, state.played)
        )
    return sorted(lines, key=lambda line: line.is_spent)

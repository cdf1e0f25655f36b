"""Bringing plans into her day, and following each step for what it means to the stakes."""

from dataclasses import replace
from typing import cast

from aims import words
from aims.queries import Board, consorts
from hazards.engine.commands import Command, Day
from hazards.engine.events import Event
from hazards.engine.events.others import OrdersOpened
from hazards.engine.events.stakes import PlanFired
from hazards.engine.in_company import TAKE_A_DAY
from hazards.engine.others import Task
from hazards.engine.play import Played
from hazards.engine.rules import choices
from hazards.engine.rules import stakes as rules
from voyages.models import Voyage


def with_plans(voyage: Voyage, command: Command) -> Command:
    """One that clashes with the day's orders, or with another plan, waits for the next day."""
    campaign = voyage.ship.campaign
    if not (isinstance(command, Day) and campaign.has_stakes) or command.lead:
        return command
    head = voyage.last_step
    for plan in Board.of(voyage).plans_for_tomorrow:
        if merged := choices.with_plan(head.pack, head.state, command, plan.orders):
            command = replace(merged, plans=(*merged.plans, plan.key))
    return command


def follow(voyage: Voyage, command: Command, played: Played) -> list[Event]:
    head, state = voyage.last_step, played.state
    # Her flagship's step has answered for the company's day.
    if state.is_consort and isinstance(command, TAKE_A_DAY):
        return []
    if not voyage.ship.campaign.has_stakes:
        return []
    board = Board.of(voyage)
    stakes = replace(board.stakes, plans=board.plan_states)
    rules.take_in(stakes, played.events)
    company = [each.last_step.state for each in consorts(voyage)] if board.needs_holds else []
    was = rules.Scene(head.pack, head.state, voyage.clock_day, company)
    now = rules.after_step(was, state, played.events)
    events = rules.follow(stakes, was, now, rules.deeds(state, command, played.events))
    return [told for event in events for told in _in_full(event, board, voyage)]


def _in_full(event: Event, board: Board, voyage: Voyage) -> list[Event]:
    """The rules know neither a plan's words nor the other ships' map."""
    if not isinstance(event, PlanFired):
        return [event]
    plan = next(it for it in board.plans if it.key == event.key)
    told: list[Event] = [replace(event, words=words.plan(plan, board, voyage))]
    if plan.ship_key and not (plan.ship_orders == "sail" and plan.ship_goal is None):
        goal = list(plan.ship_goal.spot) if plan.ship_goal else None
        task = cast(Task, plan.ship_orders)
        told.append(OrdersOpened(other=plan.ship_key, name=plan.ship_name, task=task, to=goal))
    return told

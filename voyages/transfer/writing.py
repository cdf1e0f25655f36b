"""The GM's JSON export, in the shapes of `shapes`. Steps go out as stored, but upgraded."""

import base64
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any, cast

from django.db.models import Min, Q, QuerySet
from pydantic_core import to_jsonable_python as plain

from campaigns.models import Campaign
from charts import map_files
from charts.frames import Frame
from charts.images import size_of
from charts.models import Map, Place
from common import measures
from common.refusals import Refusal
from hazards.engine.packs import BUILT_IN
from ships.models import Ship
from ships.queries import officer_value, sheet, with_sheets
from voyages import stored
from voyages.access import IN_FULL
from voyages.models import EventRow, Note, PlacingChange, Plan, Reveal, Step, Voyage
from voyages.transfer import envelope, lands, parts
from voyages.transfer.envelope import pieces

_ROWS_AT_A_TIME = 200
_STEP = ("pk", "number", "batch", "undone", "rules", "command", "inputs", "rolls", "after")
_NOTE = ("day", "kind", "text", "author", "author_key", "revealed", "written_at")
_PLAN = ("day", "mile", "command", "note", "revealed", "applied_on")


class Unexportable(Refusal):
    """Import would refuse the file, so it is not handed out."""


class _Queue:
    """One query's rows, read a few at a time, and so to be asked for in their owners' order."""

    def __init__(self, rows: QuerySet[Any], owner: str, *columns: str) -> None:
        self._owner, self._rows = owner, rows.values(owner, *columns).iterator(_ROWS_AT_A_TIME)
        self._next = next(self._rows, None)

    def close(self) -> None:
        cast(Generator[Any, None, None], self._rows).close()

    def of(self, owner_id: int) -> Iterator[dict[str, Any]]:
        while (row := self._next) and row[self._owner] == owner_id:
            del row[self._owner]
            self._next = next(self._rows, None)
            yield row


class _Logs:
    """The rows of some voyages, which are to be written in order of id."""

    def __init__(self, voyages: list[Voyage]) -> None:
        steps = Step.objects.filter(voyage__in=voyages)
        self.steps = _Queue(steps.order_by("voyage", "number"), "voyage", "format", *_STEP)
        events = EventRow.objects.filter(step__voyage__in=voyages)
        events = events.order_by("step__voyage", "step__number", "order")
        self.events = _Queue(events, "step", "kind", "figures")
        notes = Note.objects.filter(voyage__in=voyages).order_by("voyage", "pk")
        self.notes = _Queue(notes, "voyage", *_NOTE)
        plans = Plan.objects.filter(voyage__in=voyages).order_by("voyage", "pk")
        self.plans = _Queue(plans, "voyage", "format", *_PLAN)
        reveals = Reveal.objects.filter(voyage__in=voyages).order_by("voyage", "day", "digest")
        self.reveals = _Queue(reveals, "voyage", "day", "digest")
        used = steps.values("voyage", "rules").annotate(first=Min("number"))
        self.rules = _Queue(used.order_by("voyage", "first"), "voyage", "rules", "rules__toml")
        changes = PlacingChange.objects.filter(step__voyage__in=voyages)
        self.changes = list(changes.select_related("step", "map").order_by("step__number"))

    def close(self) -> None:
        """A refused export must not leave a cursor open past its snapshot."""
        for queue in self.steps, self.events, self.notes, self.plans, self.reveals, self.rules:
            queue.close()


def write_voyage(voyage: Voyage) -> Iterator[str]:
    former = PlacingChange.objects.filter(step__voyage=voyage).values("map")
    maps = list(Map.objects.filter(Q(placings__voyage=voyage) | Q(pk__in=former)).distinct())
    logs = _Logs([voyage])
    fields: dict[str, Any] = {
        "name": None,
        "calendar": None if voyage.start_date is None else voyage.ship.campaign.calendar,
        **_measures(voyage.ship.campaign),
        "house_rules": [],
        "maps": map(_map, maps),
        **lands.written(maps, [voyage]),
        "ports": [],
        "ships": map(_ship, [voyage.ship]),
        "voyages": iter([_voyage(voyage, logs, 0, 0, maps, [])]),
        **parts.written(parts.Rows(voyage.ship.campaign, False, maps, [voyage.ship], [voyage])),
    }
    with closing(logs):
        yield from _within_limit("voyage", fields, "Take a backup instead.")


def write_campaign(campaign: Campaign) -> Iterator[str]:
    ships = list(with_sheets(campaign.ships.order_by("pk")))
    maps = list(campaign.maps.all())
    house_rules = list(campaign.house_rules.order_by("pk"))
    choices = [rules.choice for rules in house_rules]
    voyages = list(IN_FULL.filter(ship__campaign=campaign))
    logs = _Logs(voyages)
    fields = {
        "name": campaign.name,
        "calendar": campaign.calendar,
        **_measures(campaign),
        "house_rules": ({"name": rules.name, "toml": rules.toml} for rules in house_rules),
        "maps": map(_map, maps),
        **lands.written(maps, voyages),
        "ports": (
            {"name": port.name, "map": port.map and maps.index(port.map)}
            | ({"x": port.x, "y": port.y} if port.map else {"x": None, "y": None})
            for port in campaign.places.filter(kind=Place.Kind.PORT).select_related("map")
        ),
        "ships": map(_ship, ships),
        "voyages": (
            _voyage(each, logs, ships.index(each.ship), each.start_day, maps, choices)
            for each in voyages
        ),
        **parts.written(parts.Rows(campaign, True, maps, ships, voyages)),
    }
    advice = "Export its voyages one by one, or take a backup."
    with closing(logs):
        yield from _within_limit("campaign", fields, advice)


def _within_limit(holds: str, fields: dict[str, Any], advice: str) -> Iterator[str]:
    size = 0
    for piece in pieces(envelope.envelope("gm", holds) | fields):
        size += len(piece.encode())
        if size > envelope.FILE_BYTES:
            most = envelope.FILE_BYTES // 10**6
            raise Unexportable(
                f"This {holds} comes to more than {most} MB, the most that can be imported. "
                f"{advice}"
            )
        yield piece


def _measures(campaign: Campaign) -> dict[str, Any]:
    chosen = _columns(campaign, "unit", "coin", "one_coin")
    return {} if campaign.measures == measures.STANDARD else {"measures": chosen}


def _map(map: Map) -> dict[str, Any]:
    try:
        jpeg = map_files.read(map) if map.image else b""
    except FileNotFoundError:
        raise Unexportable(
            f"The picture of the map “{map.name}” is missing from the data folder. "
            "Put it back, or remove the map."
        ) from None
    copy = _columns(map, "name", "miles_per_pixel") | {"jpeg": base64.b64encode(jpeg).decode()}
    if not map.is_blank and (not jpeg or size_of(jpeg) != (map.width, map.height)):
        copy["size"] = map.width, map.height
    if map.land_version_id:
        copy["land"] = map.land_version_id
    if map.waters != "temperate":
        copy["waters"] = map.waters
    return copy


def _ship(ship: Ship) -> dict[str, Any]:
    left = (row for row in ship.officers.all() if not row.aboard and row.times_signed_on)
    ashore = [officer_value(row) for row in left]
    ashore.sort(key=lambda officer: officer.id)
    rest = _columns(ship, "preset", "berths", "cargo_tons", "fate", "archived_at")
    return {**plain(sheet(ship)), "ashore": plain(ashore), **rest}


def _voyage(
    voyage: Voyage, logs: _Logs, ship: int, start_day: int, maps: list[Map], house: list[str]
) -> Iterator[str]:
    rules = {row["rules"]: row["rules__toml"] for row in logs.rules.of(voyage.pk)}
    choices: dict[str, str | int] = {name: name for name in BUILT_IN}
    choices |= {choice: place for place, choice in enumerate(house)}
    return pieces(
        {
            "ship": ship,
            **_columns(voyage, "seed", "fresh_dice", "pause", "hide_dcs", "hide_quality"),
            **_columns(voyage, "show_dawn_wind", "start_date", "archived_at", "revision"),
            "start_day": start_day,
            "days_off_clock": voyage.days_off_clock,
            "rules_choice": choices.get(voyage.rules_choice),
            "has_ship": not voyage.ended or voyage.ship_revision == voyage.ship.revision,
            "placing": _placing(voyage.frame(), maps),
            "placing_changes": [
                {"step": each.step.number, "other": _placing(each.frame, maps)}
                for each in logs.changes
                if each.step.voyage_id == voyage.pk
            ],
            "rules": iter(rules.values()),
            "steps": _steps(voyage, logs, list(rules)),
            "pending": _pending(voyage),
            "undone_pauses": map(_undone_pause, voyage.undone_pauses),
            "notes": map(plain, logs.notes.of(voyage.pk)),
            "plans": map(_plan, logs.plans.of(voyage.pk)),
            "reveals": logs.reveals.of(voyage.pk),
        }
    )


def _steps(voyage: Voyage, logs: _Logs, digests: list[str]) -> Iterator[dict[str, Any]]:
    for step in logs.steps.of(voyage.pk):
        copy = {
            "command": step["command"],
            "same_click": step["batch"] != step["number"],
            "undone": step["undone"],
            "rules": digests.index(step["rules"]),
            "slate": step["inputs"],
            "events": list(logs.events.of(step["pk"])),
            "rolls": step["rolls"],
            "state": step["after"],
        }
        yield stored.upgraded_step(copy, step["format"])


def _plan(row: dict[str, Any]) -> dict[str, Any]:
    return stored.upgraded_step({name: row[name] for name in _PLAN}, row["format"])


def _pending(voyage: Voyage) -> dict[str, Any] | None:
    pending = voyage.read_pending()
    if pending is None:
        return None
    return {
        "command": stored.COMMAND.upgraded(pending.command, pending.format),
        "same_click": pending.batch <= voyage.last_step.number,
        "slate": stored.INPUTS.dump(pending.whole_inputs()),
    }


def _undone_pause(kept: dict[str, Any]) -> dict[str, Any]:
    pause = {name: kept[name] for name in ("command", "same_click", "slate")}
    return stored.upgraded_step(pause, kept["format"])


def _placing(frame: Frame, maps: list[Map]) -> dict[str, Any]:
    figures, shown = _columns(frame, "x", "y", "miles_per_pixel"), frame.map.shown != Map.Shown.NONE
    return {"map": maps.index(frame.map), **figures, "shown_to_players": shown}


def _columns(row: object, *names: str) -> dict[str, Any]:
    return {name: plain(getattr(row, name)) for name in names}

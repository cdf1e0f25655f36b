"""Raising a campaign's change counter, which wakes its players' pages.

A model says what players can see of it, and any write that changes that raises the counter. No
service has to remember to, and a write that changes only secrets wakes nobody.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, TypeVar

from django.apps import apps
from django.db import models, transaction
from django.db.models import F, Q

M = TypeVar("M", bound="Visible")

# Inside `one_change`, whether the counter has been raised yet. None outside it.
_raised: ContextVar[bool | None] = ContextVar("raised", default=None)


@dataclass(frozen=True)
class PlayersSee:
    # The lookup path to the campaign.
    campaign: str
    fields: tuple[str, ...]
    # Which rows. Any field of the row itself that this reads belongs in `fields` too.
    where: Q = field(default_factory=Q)


def raise_counter(*, campaign_id: int) -> None:
    if _raised.get():
        return
    campaigns = apps.get_model("campaigns", "Campaign").objects.filter(pk=campaign_id)
    campaigns.update(player_changes=F("player_changes") + 1)
    if _raised.get() is not None:
        _raised.set(True)


@contextmanager
def one_change() -> Iterator[None]:
    """A transaction on one campaign that raises its counter once at most.

    How often it rose would otherwise tell how many rows were written, which may be a secret.
    """
    with counted_once(), transaction.atomic():
        yield


@contextmanager
def counted_once() -> Iterator[None]:
    """`one_change` without the transaction, for a campaign that nobody can see yet."""
    outer = _raised.get()
    token = _raised.set(bool(outer))
    try:
        yield
        raised = _raised.get()
    finally:
        _raised.reset(token)
    if outer is not None:
        _raised.set(raised)


def _could_wake(model: type["Visible"], fields: Collection[str] | None) -> bool:
    """Whether writing those fields, or with None any, might yet raise the counter."""
    seen = model.players_see.fields
    written = fields is None or any(name.removesuffix("_id") in seen for name in fields)
    return written and not _raised.get()


@contextmanager
def _watching(
    model: type["Visible"], pks: list[Any], fields: Collection[str] | None = None
) -> Iterator[None]:
    """Compares those rows before and after. The block adds the keys of new rows to `pks`."""
    sees = model.players_see

    def seen() -> list[tuple[Any, ...]]:
        rows = model._base_manager.filter(sees.where, pk__in=pks).order_by("pk")
        return list(rows.values_list(sees.campaign, "pk", *sees.fields))

    if not _could_wake(model, fields):
        yield
        return
    with transaction.atomic(savepoint=False):
        before = seen()
        yield
        if (after := seen()) != before:
            for campaign_id in sorted({row[0] for row in before + after}):
                raise_counter(campaign_id=campaign_id)


class VisibleQuerySet(models.QuerySet[M]):
    def update(self, **values: Any) -> int:
        with _watching(self.model, self._pks(values), values):
            return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        with _watching(self.model, self._pks()):
            return super().delete()

    def bulk_create(self, objs: Iterable[M], *args: Any, **kwargs: Any) -> list[M]:
        pks: list[Any] = []
        with _watching(self.model, pks):
            created = super().bulk_create(objs, *args, **kwargs)
            pks += [row.pk for row in created]
        return created

    def _pks(self, fields: Collection[str] | None = None) -> list[Any]:
        return list(self.values_list("pk", flat=True)) if _could_wake(self.model, fields) else []


class Visible(models.Model):
    """A row of which players may see some part."""

    players_see: ClassVar[PlayersSee]

    objects: ClassVar[models.Manager[Self]] = VisibleQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **options: Any) -> None:
        pks = [self.pk] if self.pk else []
        with _watching(type(self), pks, options.get("update_fields")):
            super().save(*args, **options)
            pks[:] = [self.pk]

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with _watching(type(self), [self.pk]):
            return super().delete(*args, **kwargs)

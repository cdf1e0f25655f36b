"""The GM's notes on markets, in the JSON export. Cargo and the books travel in the steps."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, TypeAdapter, with_config

from cargo import markets, services
from cargo.models import MOST_MARKETS
from hazards.engine.cargo import MOST_GOODS, Supply
from hazards.engine.limits import NAME_LENGTH, STRICT, Gold, Name
from voyages.log.words import count
from voyages.transfer.parts import Part, Rows

GoodsKey = Annotated[str, Field(max_length=3 * NAME_LENGTH, pattern=r"^[^\x00-\x1f]+$")]


@with_config(STRICT)
@dataclass
class MarketCopy:
    name: Name
    supply: Annotated[dict[GoodsKey, Supply], Field(max_length=MOST_GOODS)]
    prices: Annotated[dict[GoodsKey, Gold], Field(max_length=MOST_GOODS)]


def _write(rows: Rows) -> list[MarketCopy]:
    # Sorted, because PostgreSQL does not keep the order of an object's keys.
    return [
        MarketCopy(each.name, dict(sorted(each.supply.items())), dict(sorted(each.prices.items())))
        for each in rows.campaign.markets.all()
    ]


def _restore(copies: list[MarketCopy], rows: Rows) -> None:
    """A voyage that joins a campaign changes none of the markets that it has."""
    for each in copies:
        if markets.market_at(rows.campaign.pk, each.name).pk is None:
            services.store_market(
                campaign=rows.campaign, port=each.name, supply=each.supply, prices=each.prices
            )


PART: Part[list[MarketCopy]] = Part(
    shape=TypeAdapter(Annotated[list[MarketCopy], Field(max_length=MOST_MARKETS)]),
    write=_write,
    restore=_restore,
    describe=lambda copies: count(len(copies), "market"),
)

from collections.abc import Mapping

from campaigns.models import Campaign
from campaigns.visibility import one_change
from cargo import markets
from cargo.models import MOST_MARKETS, Market
from common.refusals import Refusal
from hazards.engine.cargo import Lot, Supply
from hazards.engine.commands import SeePrices
from hazards.engine.rules import cargo
from ships.models import Ship
from ships.services.harbour import editing
from voyages.models import Voyage
from voyages.services.lock import locked
from voyages.services.steps import take_step


def correct_lot(*, ship: Ship, revision: int, was: Lot | None, now: Lot | None) -> None:
    """Adds, changes or removes a lot as a correction, in which no coin moves."""
    with editing(ship, revision) as sheet:
        sheet.hold.cargo = [lot for lot in sheet.hold.cargo if lot != was]
        if now:
            cargo.stow(sheet.hold, now)


def require_room_for_markets(count: int) -> None:
    if count > MOST_MARKETS:
        raise Refusal(f"A campaign keeps notes on at most {MOST_MARKETS} markets.")


@one_change()
def store_market(
    *, campaign: Campaign, port: str, supply: Mapping[str, Supply], prices: Mapping[str, float]
) -> None:
    present = Market.objects.filter(campaign=campaign)
    key = markets.market_at(campaign.pk, port).key
    if not (supply or prices):
        present.filter(key=key).delete()
        return
    require_room_for_markets(present.exclude(key=key).count() + 1)
    figures = {"supply": dict(supply), "prices": dict(prices)}
    Market.objects.update_or_create(
        campaign=campaign, key=key, defaults=figures, create_defaults=figures | {"name": port}
    )


@one_change()
def set_market(
    *,
    voyage: Voyage,
    revision: int,
    port: str,
    supply: Mapping[str, Supply],
    prices: Mapping[str, float],
    show: bool = False,
) -> None:
    """With `show`, the prices go into the players' price book, as a step."""
    with locked(voyage, revision if show else None, moves=False):
        store_market(campaign=voyage.ship.campaign, port=port, supply=supply, prices=prices)
    if show:
        if not markets.is_at(voyage, port):
            raise Refusal(f"She is not at {port}, so the players cannot see its prices.")
        asked = {quote.goods: quote.price for quote in markets.quotes(voyage, port)}
        take_step(voyage=voyage, revision=revision, command=SeePrices(prices=asked))

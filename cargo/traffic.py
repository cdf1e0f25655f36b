"""Telling the engine what the ports of a lane have to sell, which their ships then carry."""

from dataclasses import replace

from cargo.models import Market
from hazards.engine.cargo import stored_key
from hazards.engine.commands import AnchorDay, Command, Day
from hazards.engine.traffic import HomePort
from voyages.models import Voyage


def with_ports_goods(voyage: Voyage, command: Command) -> Command:
    if not (isinstance(command, Day | AnchorDay) and command.lanes):
        return command
    keys = {stored_key(port.name) for lane in command.lanes for port in (lane.start, lane.end)}
    markets = Market.objects.filter(campaign=voyage.ship.campaign_id, key__in=keys)
    supplies = dict(markets.values_list("key", "supply"))
    goods = [each.name for each in voyage.last_step.pack.cargo.goods]

    def stocked(port: HomePort) -> HomePort:
        supply = supplies.get(stored_key(port.name), {})
        plentiful, scarce = (
            tuple(name for name in goods if supply.get(stored_key(name)) == wanted)
            for wanted in ("plentiful", "scarce")
        )
        return HomePort(port.name, plentiful, scarce)

    lanes = (replace(it, start=stocked(it.start), end=stocked(it.end)) for it in command.lanes)
    return replace(command, lanes=tuple(lanes))

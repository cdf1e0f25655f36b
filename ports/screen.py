"""All that the port screen shows: how she stands, and the rows of each stall."""

from collections.abc import Iterable

from aims.queries import at_stake
from cargo import markets
from cargo.manifest import Stowage
from hazards.engine.rules import stores
from ports import chandler, market, yard
from ports.last_deal import in_words, last_deal
from ports.rows import PortRow, Refused
from ports.talk import heard_here, suggested_talk
from ports.work import suggested_work
from voyages.bridge.parts import in_port
from voyages.company import company_of
from voyages.log.places import Gazetteer
from voyages.queries import Situation


def is_ashore(now: Situation) -> bool:
    return in_port(now) and now.is_free


class PortScreen:
    def __init__(self, now: Situation, refused: Refused | None = None) -> None:
        voyage, pack, state = now.voyage, now.pack, now.state
        self.voyage, self.state, self.options, self.hold = voyage, state, state.options, state.hold
        self._refused = refused
        # A refusal stands at the head of the screen, unless a row takes it.
        self.stray_fault = refused.words if refused else ""

        places, deal = Gazetteer(voyage.ship.campaign_id), last_deal(voyage)
        self.name = markets.where_she_lies(voyage)
        self.date = voyage.date(voyage.day) or f"Day {voyage.day}"
        self.latest = in_words(deal, places) if deal else ""
        self.company = company_of(voyage)
        self.stowage = Stowage(state.hold.cargo, yard.cargo_room(voyage))
        self.provisions, self.ration = stores.provisions(pack, state), stores.daily_ration(state)

        quotes = markets.quotes(voyage, self.name) if self.options.cargo else []
        self.lots = self._shown(market.to_sell(lot, quotes) for lot in state.hold.cargo)
        self.goods = self._shown(market.to_buy(quote, state) for quote in quotes)
        (self.other_goods,) = self._shown([market.OTHER_GOODS])
        self.chandler = self._shown(chandler.rows(pack, state))
        self.vacant = {key: it.name for key, it in pack.posts.items() if not state.crew.holder(key)}

        consorts = self.company.consorts if self.company else []
        self.refit = self._shown(yard.refit(pack, state))
        self.prizes = self._shown(yard.prize(pack, each) for each in consorts if each != voyage)
        keeps_purse = self.options.keeps_purse
        self.components = self._shown(yard.components(pack, state) if keeps_purse else [])

        work = suggested_work(voyage, places)
        rows = self._shown(each.row(self.stowage.free) for each in work)
        self.work = list(zip(work, rows, strict=True))
        self.talk = self._shown(each.row for each in suggested_talk(voyage, places))
        self.heard = [each.text for each in heard_here(voyage)]

    @property
    def deadlines(self) -> list[tuple[str, int]]:
        """Each open aim that has one, with its days left, soonest first."""
        aims = at_stake(self.voyage.ship.campaign, for_gm=True).aims
        due = [
            (aim.title, max(0, aim.last_day - self.voyage.clock_day))
            for aim in aims
            if aim.status == "open" and aim.last_day is not None
        ]
        return sorted(due, key=lambda each: each[1])

    def _shown(self, rows: Iterable[PortRow]) -> list[PortRow]:
        shown = [self._refused.shown_on(row) if self._refused else row for row in rows]
        if any(row.fault for row in shown):
            self.stray_fault = ""
        return shown

"""One form for each kind of row on the port screen. A row's `price` is for one of its `amount`."""

from dataclasses import replace
from typing import Any

from django import forms

from campaigns.fields import AmountField, MoneyField, NameField, WholeNumberField, take_from
from cargo import markets
from cargo.forms.fields import goods_field, owner_field, secret_field, tons_field
from cargo.manifest import lot_key
from common.measures import money
from common.refusals import Refusal
from hazards.engine import commands as do
from hazards.engine import limits
from hazards.engine.rules.markets import most_to_buy
from ports import services
from ports.last_deal import last_deal
from ports.talk import suggested_talk
from ports.work import suggested_work
from voyages.company import company_of
from voyages.forms.base import OrderForm
from voyages.forms.port import PortDayForm
from voyages.services import steps, undo

MOST_REFIT_DAYS = 1000
_GONE = "That is no longer on offer."


class PortForm(OrderForm):
    @property
    def sent(self) -> dict[str, Any]:
        return {"voyage": self.voyage, "revision": self.cleaned_data["revision"]}

    def save(self) -> None:
        times = self.cleaned_data.get("times") or 1
        steps.take_step(**self.sent, command=self.command(), times=times)


class PricedForm(PortForm):
    price = MoneyField(0, limits.GOLD, error_messages={"required": "Name a price."})

    @property
    def in_all(self) -> float:
        total: float = round(self.cleaned_data["amount"] * self.cleaned_data["price"], 2)
        if total > limits.GOLD:
            raise Refusal(f"A purse holds at most {money(limits.GOLD)}.")
        return total


class BuyForm(PricedForm):
    goods = goods_field()
    amount = tons_field(label="Tons")
    owner = owner_field()
    secret = secret_field()

    def prepare(self) -> None:
        """Makes "all" as much as she can pay for and stow."""
        try:
            price = self.fields["price"].clean(self.data.get("price"))
        except forms.ValidationError:
            price = 0
        take_from(self, {"amount": most_to_buy(self.state, price)})

    def command(self) -> do.Buy:
        typed = self.cleaned_data
        return do.Buy(
            goods=typed["goods"],
            tons=typed["amount"],
            price=self.in_all,
            owner=typed["owner"],
            secret=typed["secret"],
        )


class SellForm(PricedForm):
    lot = forms.ChoiceField(error_messages={"invalid_choice": "That lot is no longer aboard."})
    amount = tons_field(label="Tons")

    def prepare(self) -> None:
        self.lots = {lot_key(lot): lot for lot in self.state.hold.cargo}
        self.offer("lot", [(key, key) for key in self.lots])
        if lot := self.lots.get(self.data.get("lot", "")):
            take_from(self, {"amount": lot.tons})

    def command(self) -> do.Sell:
        lot, tons = self.lots[self.cleaned_data["lot"]], self.cleaned_data["amount"]
        return do.Sell(
            goods=lot.goods, tons=tons, price=self.in_all, owner=lot.owner, secret=lot.secret
        )


class ShowPricesForm(PortForm):
    def command(self) -> do.SeePrices:
        quotes = markets.quotes(self.voyage, markets.where_she_lies(self.voyage))
        if not quotes:
            raise Refusal("Her rules list no goods.")
        return do.SeePrices(prices={quote.goods: quote.price for quote in quotes})


class ChandlerForm(PricedForm):
    what = forms.ChoiceField(choices={"hands": "hands", "food": "food", "water": "water"})
    amount = AmountField(0.01, limits.STORES, label="Rations")

    def prepare(self) -> None:
        if not self.state.options.stores:
            self.offer("what", [("hands", "hands")])
        if self.data.get("what") == "hands":
            self.fields["amount"] = WholeNumberField(1, limits.HANDS, label="Hands")

    def command(self) -> do.Trade:
        return do.Trade(
            **{self.cleaned_data["what"]: self.cleaned_data["amount"]}, price=self.in_all
        )


class RefitForm(PricedForm):
    """Its price is for all of its days."""

    amount = WholeNumberField(0, MOST_REFIT_DAYS, label="Days")

    def command(self) -> do.Refit:
        return do.Refit(days=self.cleaned_data["amount"], price=self.cleaned_data["price"])


class BuyComponentForm(PricedForm):
    name = NameField()

    def command(self) -> do.BuyComponent:
        return do.BuyComponent(name=self.cleaned_data["name"], price=self.cleaned_data["price"])


class SellComponentForm(PricedForm):
    component = forms.ChoiceField(error_messages={"invalid_choice": "She no longer has that."})

    def prepare(self) -> None:
        self.offer("component", [(part.id, part.name) for part in self.state.ship.components])

    def command(self) -> do.SellComponent:
        typed = self.cleaned_data
        return do.SellComponent(component=typed["component"], price=typed["price"])


class SellPrizeForm(PricedForm):
    prize = forms.ChoiceField(error_messages={"invalid_choice": services.NOT_A_CONSORT})

    def prepare(self) -> None:
        company = company_of(self.voyage)
        self.consorts = {str(each.pk): each for each in (company.consorts if company else ())}
        self.offer("prize", [(pk, pk) for pk in self.consorts])

    def save(self) -> None:
        typed = self.cleaned_data
        services.sell_prize(**self.sent, prize=self.consorts[typed["prize"]], price=typed["price"])


class WorkForm(PortForm):
    offer_id = forms.ChoiceField(error_messages={"invalid_choice": _GONE})
    client = NameField()
    goods = goods_field()
    tons = tons_field()
    days = WholeNumberField(1, limits.DAYS)
    pay = MoneyField(0, limits.GOLD)

    def prepare(self) -> None:
        self.work = {each.id: each for each in suggested_work(self.voyage) if not each.is_taken}
        self.offer("offer_id", [(id, id) for id in self.work])
        work = self.work.get(self.data.get("offer_id", ""))
        if not (work and work.goods):
            self.drop("goods", "tons")

    def save(self) -> None:
        typed = {name: self.cleaned_data[name] for name in self.fields}
        work = self.work[typed.pop("offer_id")]
        del typed["revision"]
        services.take_work(**self.sent, work=replace(work, **typed))


class TalkForm(PortForm):
    about = forms.ChoiceField(error_messages={"invalid_choice": "That is no longer news."})
    text = NameField(
        label="Words",
        max_length=limits.TEXT_LENGTH,
        error_messages={"required": "Say what is said."},
    )

    def prepare(self) -> None:
        self.talk = {each.id: each for each in suggested_talk(self.voyage)}
        self.offer("about", [(id, id) for id in self.talk])

    def save(self) -> None:
        talk = replace(self.talk[self.cleaned_data["about"]], text=self.cleaned_data["text"])
        services.keep_talk(**self.sent, talk=talk)


class StayForm(PortDayForm, PortForm):
    pass


class UndoForm(PortForm):
    def save(self) -> None:
        if last_deal(self.voyage) is None:
            raise Refusal("Nothing has been done here yet. The bridge can undo what came before.")
        undo.undo(**self.sent)

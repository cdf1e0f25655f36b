from typing import Any, get_args

from django import forms

from aims import services
from aims.forms.base import ALREADY_TOLD, StakeForm, by_name
from aims.models import Aim
from aims.queries import Board
from campaigns.edits import EditForm
from campaigns.fields import MoneyField, NameField, TonsField, WholeNumberField
from campaigns.visibility import one_change
from hazards.engine import limits
from hazards.engine.cargo import LEAST_TONS
from hazards.engine.rules.stakes import days_left
from hazards.engine.stakes import AimOutcome

FURTHER_TERMS = ("place", "goods", "tons", "person", "quarry", "last_date", "reward", "later")


class AimForm(StakeForm):
    title = "A new aim"
    submit = "Add the aim"
    template_name = "aims/forms/aim.html"

    name = NameField(
        label="Aim",
        error_messages={"required": "Say what she is to do."},
        widget=forms.TextInput({"placeholder": "Bring the fever bark to Tern Island"}),
    )
    days = WholeNumberField(1, limits.DAYS, label="Days allowed", required=False)
    secret = forms.BooleanField(label="Secret from the players", required=False)
    place = forms.ChoiceField(label="Place to reach", required=False)
    goods = NameField(
        label="Goods to bring", required=False, widget=forms.TextInput({"list": "aim-goods"})
    )
    tons = TonsField(LEAST_TONS, limits.STORES, required=False)
    person = NameField(
        label="Person to bring", required=False, widget=forms.TextInput({"list": "aim-people"})
    )
    quarry = forms.ChoiceField(label="Ship to catch", required=False)
    reward = MoneyField(0, limits.GOLD, required=False)
    later = forms.BooleanField(
        label="Keep it for later",
        required=False,
        help_text="For a plan to open, or you. Its days count from then.",
    )

    def prepare(self) -> None:
        self.add_date("last_date", "Last day", "In place of the days.")
        self.offer("place", [("", "None"), *((key, str(it)) for key, it in self.goals.items())])
        self.offer("quarry", [("", "None"), *self.vessels.items()])
        self.drop(*["quarry"] * (not self.vessels))
        if not (self.state.options.cargo or self.initial.get("goods")):
            self.drop("goods", "tons")

    @property
    def goods_known(self) -> list[str]:
        aboard = [lot.goods for lot in self.state.hold.cargo]
        return list(dict.fromkeys([*aboard, *(each.name for each in self.pack.cargo.goods)]))

    @property
    def people_aboard(self) -> list[str]:
        return [each.name for each in self.state.crew.officers if not each.is_gone]

    @property
    def has_further_terms(self) -> bool:
        fields = (self[name] for name in FURTHER_TERMS if name in self.fields)
        return any(field.errors or field.initial or field.name in self.changed for field in fields)

    @property
    def changed(self) -> list[str]:
        return self.changed_data if self.is_bound else []

    @property
    def is_for_later(self) -> bool:
        return bool(self.cleaned_data["later"])

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if typed.get("goods") and typed.get("tons", 0) is None:
            self.add_error("tons", "Say how many tons.")
        if typed.get("tons") and typed.get("goods") == "":
            self.add_error("goods", "Name the goods, or leave the tons blank.")
        date = typed.get("last_date")
        if date is not None and self.on_the_clock(date) < self.voyage.clock_day:
            self.add_error("last_date", "That day is past.")
        return typed

    def terms(self) -> services.Terms:
        typed, quarry = self.cleaned_data, self.cleaned_data.get("quarry", "")
        last_day, days_allowed = None, None
        if typed.get("last_date") is not None:
            last_day = self.on_the_clock(typed["last_date"])
        elif self.is_for_later:
            days_allowed = typed["days"]
        elif typed["days"] is not None:
            last_day = self.voyage.clock_day + typed["days"]
        return services.Terms(
            title=typed["name"],
            secret=typed["secret"],
            place=self.goals.get(typed.get("place", "")),
            goods=typed.get("goods", ""),
            tons=typed.get("tons") or 0,
            person=typed["person"],
            quarry=(quarry, self.vessels.get(quarry, "")),
            last_day=last_day,
            days_allowed=days_allowed,
            reward=typed["reward"] or 0,
        )

    def save(self) -> None:
        if self.is_for_later:
            services.reserve_aim(voyage=self.voyage, terms=self.terms())
        else:
            # The Plans page is not live, and what is made there does not depend on her last step.
            services.open_aim(voyage=self.voyage, revision=None, terms=self.terms())


class ChangeAimForm(EditForm, AimForm):
    title = "Change the aim"
    noun = "aim"
    submit = "Save"

    days = WholeNumberField(-limits.DAYS, limits.DAYS, label="Days left", required=False)
    outcome = forms.ChoiceField(
        label="It is", choices=[(it, it) for it in get_args(AimOutcome)], required=False
    )

    def __init__(self, *args: Any, stake: Aim, **kwargs: Any) -> None:
        self.stake = stake
        super().__init__(*args, **kwargs)

    def prepare(self) -> None:
        aim = self.stake
        self.standing = Board.of(self.voyage).stakes.aims[aim.key]
        goal = str(aim.place_id or (aim.place_name and by_name(aim.place_name)))
        self.initial = {
            **self.initial,
            "name": aim.title,
            "days": days_left(self.standing, self.voyage.clock_day),
            "secret": aim.secret,
            "outcome": self.standing.status,
            "place": goal,
            "goods": aim.goods,
            "tons": aim.tons or None,
            "person": aim.person,
            "quarry": aim.quarry_key,
            "reward": aim.reward or None,
        }
        # They may be on another map than hers.
        self.goals |= {goal: aim.place or aim.place_name} if goal else {}
        self.vessels = ({aim.quarry_key: aim.quarry_name} if aim.quarry_key else {}) | self.vessels
        if self.is_for_later:
            self.fields["days"] = WholeNumberField(
                1, limits.DAYS, label="Days allowed", required=False
            )
        super().prepare()
        self.drop("later", *["outcome"] * (self.standing.status == "unopened"))
        self.fields["secret"].help_text = "" if aim.secret else ALREADY_TOLD

    @property
    def is_for_later(self) -> bool:
        return self.standing.status == "unopened" and self.stake.last_day is None

    @one_change()
    def save(self) -> None:
        voyage, outcome = self.voyage, self.cleaned_data.get("outcome")
        services.change_aim(voyage=voyage, aim=self.stake, terms=self.terms())
        if outcome and outcome != self.standing.status:
            services.settle_aim(voyage=voyage, revision=None, aim=self.stake, status=outcome)

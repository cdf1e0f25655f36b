from dataclasses import replace

from django import forms
from django.forms import BoundField

from campaigns.distances import label
from campaigns.fields import MoneyField, NameField, TonsField, WholeNumberField
from hazards.engine import limits
from hazards.engine.cargo import LEAST_TONS, TON_PLACES, Lot
from hazards.engine.company import Consignment
from hazards.engine.crew import CAPTAIN, CrewState, Person
from hazards.engine.others import OtherShip
from hazards.engine.presets import PRESETS
from hazards.engine.rules import prizes
from hazards.engine.sheet import Room, Sheet
from hazards.engine.ship import ComponentKind
from ships.duties import campaign_duties
from ships.models import Ship
from ships.queries import sheet
from ships.readers import BadFile, read_file
from ships.readers.reading import FILE_BYTES
from voyages.forms.crossing import CrossingForm
from voyages.services.prizes import NewShip, Prize

# Rows for cargo, beyond what she is known to carry.
SPARE_LOTS = 3
DAMAGED: tuple[ComponentKind, ...] = ("hull", "helm", "sails", "oars")
FROM_A_FILE = "file"


class PrizeForm(CrossingForm):
    title = "Take a prize"
    submit = "Take her"
    template_name = "voyages/company/prize.html"

    source = forms.ChoiceField(label="She is", initial="sailing-ship")
    name = NameField(label="Her name", required=False)
    file = forms.FileField(
        label="Her file",
        required=False,
        help_text="Any that Import reads, with one ship in it.",
        error_messages={"empty": "The file is empty."},
    )
    own_hands = WholeNumberField(
        0, limits.HANDS, label="Her hands who stay", required=False, help_text="To work her."
    )
    gold = MoneyField(0, limits.GOLD, label=label("Her purse, {coin}"), required=False)
    days = WholeNumberField(
        0,
        limits.HAZARD_DAYS,
        label="Stores, days",
        required=False,
        initial=30,
        help_text="For all aboard.",
    )
    master = forms.ChoiceField(
        label="Prize master",
        required=False,
        help_text="Her captain, who also does the work of every vacant post.",
    )

    def prepare(self) -> None:
        self.draw_crew_from(self.state)
        self.fields["hands"].label = "Hands to send"
        self.fields["people"].label = "Others to send"
        idle = self.voyage.ship.campaign.ships.filter(at_sea=False, fate="", archived_at=None)
        self.own = {f"ship-{ship.pk}": ship for ship in idle}
        groups = {
            "A new ship": [
                *((key, preset.name) for key, preset in PRESETS.items()),
                (FROM_A_FILE, "From a file"),
            ],
            "One of the campaign’s": [(key, ship.name) for key, ship in self.own.items()],
        }
        self.offer("source", [group for group in groups.items() if group[1]])
        fit = [(key, self.called(each)) for key, each in self.aboard.items() if each.is_fit]
        self.offer("master", [("", "One of the hands"), *fit])
        for kind in DAMAGED:
            self.fields[kind] = WholeNumberField(0, limits.HP, required=False)
        options = self.state.options
        other = self.state.stopped_for
        rows = (len(other.cargo) if other else 0) + SPARE_LOTS
        self.lot_numbers = range(1, rows + 1) if options.cargo else ()
        for number in self.lot_numbers:
            self.fields[f"goods_{number}"] = NameField(label="Goods", required=False)
            self.fields[f"goods_{number}"].widget.attrs |= {
                "list": "prize-goods",
                "placeholder": "None",
            }
            self.fields[f"tons_{number}"] = TonsField(
                LEAST_TONS, limits.STORES, label="Tons", required=False
            )
            self.fields[f"secret_{number}"] = forms.BooleanField(label="Secret", required=False)
        if other:
            self._as_she_lies(other)
        if not options.stores:
            self.drop("days")
        if not options.keeps_purse:
            self.drop("gold")

    def _as_she_lies(self, other: OtherShip) -> None:
        self.heading = f"Take {other.name}"
        self.initial.update(
            {
                "source": other.preset,
                "name": other.name,
                "gold": other.purse or None,
                "own_hands": other.hands,
                "hands": prizes.usual_prize_crew(self.state.crew.hands, other.preset),
            }
        )
        self.initial.update({kind: other.damage.get(kind) for kind in DAMAGED})
        for number, lot in enumerate(other.cargo, 1):
            self.initial.update({f"goods_{number}": lot.goods, f"tons_{number}": lot.tons})

    def damage_fields(self) -> list[BoundField]:
        return [self[kind] for kind in DAMAGED]

    def lot_fields(self) -> list[list[BoundField]]:
        columns = ("goods", "tons", "secret")
        return [[self[f"{name}_{number}"] for name in columns] for number in self.lot_numbers]

    def master_chosen(self) -> Person | None:
        return self.aboard.get(self.cleaned_data.get("master", ""))

    def leaving(self) -> list[Person]:
        people, master = super().leaving(), self.master_chosen()
        return [master, *people] if master and master not in people else people

    def clean(self) -> None:
        super().clean()
        typed, lots = self.cleaned_data, self._lots()
        if self.errors or (ship := self._ship()) is None:
            return
        whole = sheet(ship) if isinstance(ship, Ship) else ship.sheet
        self.prize = Prize(
            ship=ship,
            damage={kind: typed[kind] or 0 for kind in DAMAGED},
            hands=typed["own_hands"],
            lots=lots,
            gold=round(typed.get("gold") or 0, 2),
            days_of_stores=typed.get("days") or 0,
        )
        self.crew = Consignment(hands=typed["hands"] or 0, people=self.leaving())
        with self.refusals_beside("hull"):
            crew = prizes.as_found(whole, self.prize.damage, self.prize.hands).crew
            if not (
                self.master_chosen() or crew.incumbent(CAPTAIN) or crew.hands + self.crew.hands
            ):
                self.add_error("hands", "She needs a prize crew. Send some hands.")

    def _lots(self) -> list[Lot]:
        lots = []
        for goods, tons, secret in self.lot_fields():
            name, amount = self.cleaned_data.get(goods.name), self.cleaned_data.get(tons.name)
            if name and amount:
                is_secret = self.cleaned_data[secret.name]
                lots.append(Lot(name, round(amount, TON_PLACES), secret=is_secret))
            elif name and not tons.errors:
                self.add_error(tons.name, f"How many tons of {name}?")
            elif amount and not goods.errors:
                self.add_error(goods.name, "Say what the goods are.")
        return lots

    def _ship(self) -> Ship | NewShip | None:
        source, name = self.cleaned_data["source"], self.cleaned_data["name"]
        if source in self.own:
            return self.own[source]
        if source == FROM_A_FILE:
            return self._read(name)
        if not name:
            self.add_error("name", "Give her a name.")
            return None
        preset = PRESETS[source]
        room = Room(preset.passengers, preset.cargo_tons)
        return NewShip(Sheet(preset.ship(name), CrewState(0)), source, room)

    def _read(self, name: str) -> NewShip | None:
        if not (file := self.cleaned_data["file"]):
            self.add_error("file", "Choose a file.")
            return None
        duties = campaign_duties(self.voyage.ship.campaign)
        try:
            ships = read_file(file.name, file.read(FILE_BYTES + 1), duties).ships
        except BadFile as error:
            self.add_error("file", str(error))
            return None
        if len(ships) != 1:
            self.add_error(
                "file",
                f"It has {len(ships):,} ships. Import the one that you want, then choose her here."
                if ships
                else "It has no ship in it.",
            )
            return None
        read = ships[0]
        ship = replace(read.sheet.ship, name=name or read.sheet.ship.name)
        return NewShip(Sheet(ship, CrewState(0)), read.preset, Room(read.berths, read.cargo_tons))

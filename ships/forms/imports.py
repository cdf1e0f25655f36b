"""Import: a file is read and shown, and the reading waits in the page until the GM confirms it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from pydantic import TypeAdapter

from ships.duties import Duties
from ships.models import Ship
from ships.readers import BadFile, ListedPerson, OwnExport, Reading, ReadShip, read_file, read_text
from ships.readers.characters.listing import together
from ships.readers.reading import FILE_BYTES, SHEETS
from ships.readers.values import quoted

READING = TypeAdapter(Reading)
SALT = "ships.import"


def seal(reading: Reading) -> str:
    return signing.dumps(READING.dump_python(reading, mode="json"), salt=SALT, compress=True)


def unseal(sealed: str) -> Reading | None:
    try:
        return READING.validate_python(signing.loads(sealed, salt=SALT))
    except signing.BadSignature:
        return None


def read_upload(file: "UploadedFile[bytes]", duties: Duties) -> Reading:
    return read_file(file.name or "", file.read(FILE_BYTES + 1), duties)


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ShipFileForm(forms.Form):
    file = forms.Field(
        label="A file, or several character sheets",
        required=False,
        widget=SeveralFilesInput,
        help_text=f"JSON, CSV, Markdown, xlsx or PDF, up to {FILE_BYTES // 10**6} MB each.",
    )
    text = forms.CharField(
        label="Or paste it",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "class": "pasted"}),
        help_text="Cells copied from a spreadsheet, a Markdown table, or a ship’s JSON.",
    )
    reading: Reading
    is_own_export = False

    def __init__(self, data: Any = None, files: Any = None, *, duties: Duties) -> None:
        super().__init__(data, files)
        self.duties = duties

    def clean(self) -> None:
        if self.errors:
            return
        files, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if not files and not text.strip():
            self.add_error("file", "Choose a file, or paste a table below.")
            return
        try:
            if files:
                self.reading = self._read(files)
            else:
                # Add the line break that pasted text lacks, or a short last row looks cut off.
                self.reading = read_text(f"{text}\n", self.duties)
        except BadFile as error:
            self.is_own_export = isinstance(error, OwnExport)
            self.add_error("file" if files else "text", str(error))

    def _read(self, files: "list[UploadedFile[bytes]]") -> Reading:
        """Of several, one that cannot be read gets a note, and does not keep out the others."""
        if len(files) == 1:
            return read_upload(files[0], self.duties)
        if len(files) > SHEETS:
            raise BadFile(f"Send at most {SHEETS} character sheets at once.")
        readings, faults = [], []
        for file in files:
            try:
                readings.append((quoted(file.name), read_upload(file, self.duties)))
            except BadFile as error:
                faults.append(f"{quoted(file.name)} cannot be imported. {error}")
        if not readings:
            raise BadFile(" ".join(faults))
        return replace(together(readings), notes=faults)


class ChooseShipsForm(forms.Form):
    def __init__(self, data: Any = None, *, ships: list[ReadShip]) -> None:
        super().__init__(data, initial={"ships": ["0"] if len(ships) == 1 else []})
        self.ships = ships
        self.fields["ships"] = forms.MultipleChoiceField(
            choices=[(str(number), read.sheet.ship.name) for number, read in enumerate(ships)],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick each ship that you want."},
        )

    def chosen(self) -> list[ReadShip]:
        return [read for n, read in enumerate(self.ships) if str(n) in self.cleaned_data["ships"]]


class RosterForm(forms.Form):
    dismiss = forms.BooleanField(
        label="Put ashore the NPCs whose posts it takes",
        required=False,
        initial=True,
        help_text="Otherwise they stay aboard as named hands.",
    )

    def __init__(self, data: Any = None, *, ships: Iterable[Ship], wanted: str = "") -> None:
        """`wanted` is the id of the ship whose page led here. She is offered even if archived."""
        self.ships = {
            str(ship.pk): ship for ship in ships if not ship.archived_at or str(ship.pk) == wanted
        }
        # Never guess among several ships: a roster replaces the officers of the one chosen.
        only = next(iter(self.ships)) if len(self.ships) == 1 else ""
        super().__init__(data, initial={"ship": wanted or only})
        self.fields["ship"] = forms.ChoiceField(
            label="Sign them on to",
            choices=[(key, _label(ship)) for key, ship in self.ships.items()],
            widget=forms.RadioSelect,
            error_messages={"required": "Choose the ship that they join."},
        )

    def offer_posts(self, people: list[ListedPerson], duties: Duties) -> list[forms.BoundField]:
        """A character sheet names no post, so the GM can choose one for each."""
        choices = [("", "No new post"), *((it, it) for it in duties.posts.values())]
        for each in people:
            self.fields[f"post_{each.row}"] = forms.ChoiceField(
                label="Post", choices=choices, required=False
            )
        return [self[f"post_{each.row}"] for each in people]

    def posted(self, people: list[ListedPerson]) -> list[ListedPerson]:
        return [
            replace(it, written_post=self.cleaned_data.get(f"post_{it.row}") or it.written_post)
            for it in people
        ]

    def ship(self) -> Ship:
        return self.ships[self.cleaned_data["ship"]]

    def revision(self) -> int:
        """The chosen ship's revision. The page carries one for each ship that it offers."""
        seen = str(self.data.get(f"revision_{self.ship().pk}"))
        return int(seen) if seen.isdecimal() and len(seen) < 12 else -1


def _label(ship: Ship) -> str:
    if ship.archived_at:
        return f"{ship.name} (archived)"
    return f"{ship.name} (at sea)" if ship.at_sea else ship.name

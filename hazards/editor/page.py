"""One page of the editor: cards of forms, which together give a changed pack or its faults."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.http import QueryDict

from hazards.editor.blocks import Data, Fields, PartForm, RowBlock, found_at
from hazards.editor.pasting import PastableForm, PasteBox
from hazards.engine.faults import Fault, FaultyFile, Path
from hazards.engine.packs import pack_data, pack_from
from hazards.engine.packs.schema import Pack


@dataclass
class Card:
    title: str
    blocks: list[Fields | RowBlock]
    help: str = ""
    folded: bool = False
    # A fault at this place, which is no one field's, stands at the head of the card.
    path: Path | None = None
    faults: list[str] = field(default_factory=list)
    paste: PasteBox | None = None

    @property
    def faulty(self) -> bool:
        unused_paste = self.paste and self.paste.text
        return bool(self.faults or unused_paste) or any(block.at_fault for block in self.blocks)


class EditorPage:
    title: str
    # The section of the rules reference that it changes.
    anchor: str
    # Those of the pack that it edits, and that name their source.
    tables: tuple[str, ...] = ()

    def __init__(self, pack: Pack, posted: QueryDict | None = None) -> None:
        self.pack, self.data = pack, pack_data(pack)
        self.posted = None if posted is None else posted.copy()
        # Adding a row or pasting a table redraws the form, and saves nothing.
        self.redrawn = posted is not None and ("add" in posted or "paste" in posted)
        self.faults: list[str] = []
        self.cards = list(self.lay_out())
        self.blocks = [block for card in self.cards for block in card.blocks]

    def lay_out(self) -> Iterator[Card]:
        raise NotImplementedError

    @classmethod
    def summary(cls, pack: Pack) -> str:
        """How this part of a pack stands, in a line."""
        raise NotImplementedError

    @classmethod
    def changed(cls, pack: Pack) -> bool:
        """Whether this part of a pack holds a house rule."""
        return any(getattr(pack, table).source == "house" for table in cls.tables)

    def settle(self) -> None:
        """Fits the rest of `data` to what the forms have written into it."""

    def fields(self, form: type[PartForm], prefix: str, *path: str, title: str = "") -> Fields:
        shown = form.shown(found_at(self.data, path, {}))
        return Fields(form(self.posted, pack=self.pack, prefix=prefix, initial=shown), path, title)

    def rows(self, form: type[PartForm], noun: str, *path: str) -> RowBlock:
        return RowBlock(form, path, noun, pack=self.pack, data=self.data, posted=self.posted)

    def paste_box(self, form: type[PastableForm], noun: str, die_field: str = "") -> PasteBox:
        """Make it before the rows and the die that it fills."""
        return PasteBox(form(pack=self.pack), noun, self.posted, die_field)

    def changed_pack(self) -> Pack | None:
        """None if there are faults, each of which then stands beside what it names."""
        if all(block.is_valid() for block in self.blocks) and (pack := self._written()):
            return pack
        if at_fault := [form for block in self.blocks for form in block.at_fault]:
            at_fault[0].take_focus()
        return None

    def _written(self) -> Pack | None:
        for block in self.blocks:
            block.write(self.data)
        self.settle()
        if any(card.faulty for card in self.cards):
            return None
        try:
            return pack_from(self.data)
        except FaultyFile as error:
            self.blame(error)
            return None

    def blame(self, error: FaultyFile) -> None:
        for fault in error.faults:
            if not self._place(fault):
                self.faults.append(self._named(fault))

    def _place(self, fault: Fault) -> bool:
        message = fault.message[0].upper() + fault.message[1:].removesuffix(".") + "."
        for block in self.blocks:
            depth = len(block.path)
            if fault.path[:depth] == block.path and block.blame(fault.path[depth:], message):
                return True
        for card in self.cards:
            if card.path and fault.path[: len(card.path)] == card.path:
                card.faults.append(message)
                return True
        return False

    def _named(self, fault: Fault) -> str:
        hazard: Data | None = None
        if len(fault.path) > 1 and fault.path[0] == "hazards":
            hazard = self.data["hazards"].get(fault.path[1])
        return f"{hazard['name']}: {fault.message}." if hazard else str(fault)

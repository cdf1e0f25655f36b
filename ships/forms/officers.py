"""An officer's bonuses, which their player may edit, and the rest, which is the GM's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.text import capfirst

from campaigns.edits import EditForm
from campaigns.fields import NameField, WholeNumberField
from hazards.engine import limits
from hazards.engine.characters import USUAL_SKILLS
from hazards.engine.crew import CrewState, Person
from ships import models
from ships.duties import Duties
from ships.forms.harbour import HarbourForm
from ships.forms.imports import read_upload
from ships.forms.people import PublicDetails, SecretDetails
from ships.readers import BadFile, Reading
from ships.readers.characters.listing import WorkedOut, worked_out
from ships.readers.reading import FILE_BYTES


class BonusesForm(forms.Form):
    """`skills` are names by id, as in a pack. `{{ form }}` lays the fields out."""

    template_name = "ships/_bonuses.html"

    bonus = WholeNumberField(
        -limits.BONUS, limits.BONUS, label="Flat bonus", help_text="Added to every check."
    )
    seamanship = WholeNumberField(
        0, limits.SEAMANSHIP, label="Seamanship, %", help_text="For a captain, under wind rules."
    )

    def __init__(
        self, data: Any = None, *, officer: Person, skills: Mapping[str, str], **kwargs: Any
    ) -> None:
        self.other_skills = {key: it for key, it in USUAL_SKILLS.items() if key not in skills}
        self.skills = Duties({}, dict(skills) | self.other_skills).including([officer]).skills
        by_skill = {f"skill_{key}": officer.skills.get(key) for key in self.skills}
        figures = {"bonus": officer.bonus, "seamanship": officer.seamanship}
        super().__init__(data, initial=figures | by_skill, **kwargs)
        for key, name in self.skills.items():
            self.fields[f"skill_{key}"] = WholeNumberField(
                -limits.BONUS, limits.BONUS, label=capfirst(name), required=False
            )

    def skill_fields(self) -> list[forms.BoundField]:
        return [self[f"skill_{key}"] for key in self.skills if key not in self.other_skills]

    def other_skill_fields(self) -> list[forms.BoundField]:
        return [self[f"skill_{key}"] for key in self.other_skills]

    def bonuses(self) -> dict[str, Any]:
        """`bonus`, `skills` and `seamanship`, for `services.set_bonuses` or `replace(officer)`."""
        typed = self.cleaned_data
        skills = {key: typed[f"skill_{key}"] for key in sorted(self.skills)}
        return {
            "bonus": typed["bonus"],
            "skills": {key: bonus for key, bonus in skills.items() if bonus is not None},
            "seamanship": typed["seamanship"],
        }


class OfficerForm(BonusesForm, PublicDetails, SecretDetails, HarbourForm):
    name = NameField()
    state = forms.ChoiceField(choices=models.Officer.State.choices, required=False)
    back_in = WholeNumberField(
        1,
        limits.DAYS,
        label="For how many more days",
        required=False,
        help_text="Not for the dead.",
    )
    is_player = forms.BooleanField(
        label="A player’s character",
        required=False,
        help_text="They get a link of their own, roll on their phone and can have a standing job.",
    )

    def __init__(
        self,
        data: Any = None,
        *,
        revision: int,
        officer: Person,
        crew: CrewState,
        duties: Duties,
        secrets: Mapping[str, object] | None = None,
    ) -> None:
        super().__init__(data, officer=officer, skills=duties.skills)
        self.key, self.present = officer.id, officer
        # Those that her rules have removed are not offered, and are kept.
        self.dormant = [post for post in officer.posts if post in duties.dormant]
        posts = duties.including([officer, *crew.officers]).posts
        held = {post: o.name for o in crew.officers if o.id != officer.id for post in o.posts}
        self.fields["posts"] = forms.MultipleChoiceField(
            choices=[
                (key, f"{name} (now {held[key]})" if key in held else name)
                for key, name in posts.items()
            ],
            widget=forms.CheckboxSelectMultiple,
            required=False,
            help_text="Whoever holds a post now gives it up, and stays aboard. "
            "Someone with no post is a named hand, who can stand in.",
        )
        self.initial = {
            **self.initial,
            **(secrets or {}),
            **{name: getattr(officer, name) for name in ("name", "note", "state")},
            "job_title": officer.title,
            "back_in": officer.back_in or None,
            "is_player": officer.is_player,
            "posts": [key for key in posts if key in officer.posts and key not in held],
        }
        self.open_at(revision)

    def officer(self) -> Person:
        typed = self.cleaned_data
        # A page left open through an upgrade may lack these, and must not wipe them.
        named = {"title": "job_title", "note": "note"}
        details = {name: typed[field] for name, field in named.items() if field in self.data}
        if state := typed["state"]:
            details |= {"state": state, "back_in": typed["back_in"] or 0}
        return replace(
            self.present,
            **details,
            name=typed["name"],
            posts=list(dict.fromkeys(typed["posts"] + self.dormant)),
            is_player=typed["is_player"],
            **self.bonuses(),
        )


class OwnBonusesForm(EditForm, BonusesForm):
    """A player's. It has no revision, which would count changes that they may not see."""

    sheet = forms.FileField(
        label="Read your bonuses from a character sheet",
        required=False,
        help_text="D&D Beyond’s PDF or JSON, a Foundry dnd5e export, or the fillable 2014 PDF, "
        f"up to {FILE_BYTES // 10**6} MB. It is not kept.",
        error_messages={"empty": "The file is empty."},
    )
    character: WorkedOut | None = None

    def __init__(self, data: Any, files: Any, *, officer: Person, duties: Duties) -> None:
        """A sheet only fills in the boxes. The player looks them over, and then saves."""
        super().__init__(data, files=files, officer=officer, skills=duties.skills)
        self.fault = ""
        try:
            if files and (upload := files.get("sheet")):
                self._fill_from(read_upload(upload, duties), duties)
        except BadFile as error:
            self.fault = str(error)

    def _fill_from(self, reading: Reading, duties: Duties) -> None:
        if not (reading.people and (character := reading.people[0].character)):
            raise BadFile("That is a ship or a roster, and no character sheet.")
        self.character = worked_out(character, duties)
        self.data = data = QueryDict(urlencode(self.data, doseq=True), mutable=True)
        for skill, bonus in reading.people[0].skills.items():
            data[f"skill_{skill}"] = str(bonus)

    def clean_sheet(self) -> None:
        if "read" in self.data and not self.files:
            raise forms.ValidationError("Choose the file first.")
        if self.fault:
            raise forms.ValidationError(self.fault)

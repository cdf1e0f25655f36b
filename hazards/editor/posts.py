"""The posts and the skills, and what follows from taking one away."""

from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.fields import NameField
from hazards.editor import controls
from hazards.editor.blocks import Data, PartForm
from hazards.editor.page import Card, EditorPage
from hazards.engine.crew import CAPTAIN
from hazards.engine.packs import built_in
from hazards.engine.packs.schema import Pack
from hazards.engine.packs.validation import RESERVED_POSTS

# Where a post is named outside the hazards.
_OTHER_DUTIES = {
    "mutiny": "post",
    "morale": "post",
    "repair": "post",
    "navigation": "post",
    "heave_to": "advantage",
}


class CrewRollsForm(PartForm):
    rolls = forms.ChoiceField(
        label="In a group check",
        widget=forms.RadioSelect,
        choices={
            "always": "The crew rolls too, with its quality",
            "never": "Only the officers roll",
            "varies": "Leave it as each hazard has it",
        },
    )

    @classmethod
    def shown(cls, table: Any) -> Data:
        rolls = [hazard["crew_rolls"] for hazard in table.values()]
        return {"rolls": "always" if all(rolls) else "varies" if any(rolls) else "never"}

    def write(self, table: Data) -> None:
        if self.cleaned_data["rolls"] != "varies":
            for hazard in table.values():
                hazard["crew_rolls"] = self.cleaned_data["rolls"] == "always"


class PostForm(PartForm):
    id = forms.CharField(required=False, widget=forms.HiddenInput)
    name = NameField(label="Post")
    no_stand_in = controls.tick("No stand-in")
    heir = controls.post("Its checks go to", blank="Nobody", required=False)

    @classmethod
    def shown(cls, table: Any) -> Data:
        return {"name": table["name"], "no_stand_in": not table["stand_in"]}

    def figures(self) -> Data:
        return {"name": self.cleaned_data["name"], "stand_in": not self.cleaned_data["no_stand_in"]}


class SkillForm(PartForm):
    id = forms.CharField(required=False, widget=forms.HiddenInput)
    name = NameField(label="Skill")

    @classmethod
    def shown(cls, table: Any) -> Data:
        return {"name": table}

    def row(self) -> Any:
        return self.cleaned_data["name"]


class PostsPage(EditorPage):
    title = "Posts and skills"
    anchor = "group-check"

    def lay_out(self) -> Iterator[Card]:
        self.posts = self.rows(PostForm, "post", "posts")
        duties = [duty for hazard in self.pack.hazards.values() for duty in hazard.duties]
        self.posts.reserved = (*RESERVED_POSTS, *(duty.key for duty in duties))
        self.skills = self.rows(SkillForm, "skill", "skills")
        yield Card(
            "Posts",
            [self.posts],
            "For a small party, remove the posts that nobody holds. Their checks against hazards "
            "can go to another post, or be dropped; any other duty that is left falls to the "
            "captain.",
            path=("posts",),
        )
        yield Card("The crew’s roll", [self.fields(CrewRollsForm, "crew", "hazards")])
        yield Card(
            "Skills",
            [self.skills],
            "An officer can have a bonus for each. Which post rolls which is on each hazard’s "
            "page.",
            path=("skills",),
        )

    def settle(self) -> None:
        heirs = {}
        for form in self.posts.formset.deleted_forms:
            post, heir = form.cleaned_data.get("id"), form.cleaned_data.get("heir")
            heirs[post] = heir
            if post == CAPTAIN:
                form.add_error(None, "A ship needs this post, which rolls Seamanship. Rename it.")
            elif heir and heir not in self.data["posts"]:
                form.add_error("heir", "That post is being removed. Choose one that stays.")
        for post in self.pack.posts:
            if post not in self.data["posts"]:
                self._hand_over(post, heirs.get(post))
        for form in self.skills.formset.deleted_forms:
            if users := self._users_of(form.cleaned_data.get("id")):
                form.add_error(None, f"This is still rolled for: {', '.join(users)}.")

    def _hand_over(self, post: str, heir: str | None) -> None:
        for hazard in self.data["hazards"].values():
            duties = hazard["duties"]
            for duty in duties:
                if heir and duty["post"] == post:
                    if any(other["post"] == heir for other in duties):
                        duty.setdefault("instead_of", post)
                    duty["post"] = heir
            hazard["duties"] = [duty for duty in duties if duty["post"] != post]
        for table, key in _OTHER_DUTIES.items():
            if self.data[table][key] == post:
                self.data[table][key] = heir or CAPTAIN
        for search in (self.data["anchor"]["water"], self.data["anchor"]["forage"]):
            if search["post"] == post:
                search["post"] = heir or CAPTAIN

    def _users_of(self, skill: str | None) -> list[str]:
        data = self.data
        skills = {"mutiny": data["mutiny"]["skills"]}
        skills |= {name: [data[name]["skill"]] for name in ("morale", "repair", "navigation")}
        users = [name for name, rolled in skills.items() if skill in rolled]
        for hazard in data["hazards"].values():
            if any(
                it.get("skill") == skill for it in [*hazard["duties"], hazard.get("muster", {})]
            ):
                users.append(hazard["name"].lower())
        return users

    @classmethod
    def summary(cls, pack: Pack) -> str:
        crew_rolls = any(hazard.crew_rolls for hazard in pack.hazards.values())
        names = ", ".join(post.name for post in pack.posts.values())
        return names if crew_rolls else f"{names}; no crew roll"

    @classmethod
    def changed(cls, pack: Pack) -> bool:
        standard = built_in("standard")
        crew_rolls = any(hazard.crew_rolls for hazard in pack.hazards.values())
        return (pack.posts, pack.skills, crew_rolls) != (standard.posts, standard.skills, True)

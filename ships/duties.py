"""The posts and skills that an officer can have."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.text import capfirst

from hazards.engine.crew import Officer
from hazards.engine.packs import built_in
from hazards.engine.packs.schema import Pack

if TYPE_CHECKING:
    from campaigns.models import Campaign


@dataclass(frozen=True, slots=True)
class Duties:
    """Names by id."""

    posts: dict[str, str]
    skills: dict[str, str]

    def including(self, officers: Iterable[Officer]) -> "Duties":
        """An officer keeps a post or a skill after the house rules that named it are gone."""
        posts, skills = dict(self.posts), dict(self.skills)
        for officer in officers:
            for names, keys in ((posts, officer.posts), (skills, list(officer.skills))):
                for key in keys:
                    names.setdefault(key, capfirst(key.replace("_", " ")))
        return Duties(posts, skills)


def standard_duties() -> Duties:
    return _duties_in([built_in("standard")])


def campaign_duties(campaign: "Campaign") -> Duties:
    return _duties_in([built_in("standard"), *(rules.pack for rules in campaign.house_rules.all())])


def _duties_in(packs: list[Pack]) -> Duties:
    duties = Duties({}, {})
    for pack in packs:
        for key, post in pack.posts.items():
            duties.posts.setdefault(key, post.name)
        for key, name in pack.skills.items():
            duties.skills.setdefault(key, capfirst(name))
    return duties

"""The posts and skills that an officer can have."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from django.utils.text import capfirst

from hazards.engine.characters import abilities_asked
from hazards.engine.crew import Person
from hazards.engine.packs import built_in
from hazards.engine.packs.schema import Ability, Pack

if TYPE_CHECKING:
    from campaigns.models import Campaign
    from ships.models import Ship


@dataclass(frozen=True, slots=True)
class Duties:
    """Names by id."""

    posts: dict[str, str]
    skills: dict[str, str]
    # Posts that only the campaign's other rules have. One is kept, unseen, for a voyage by those.
    dormant: list[str] = field(default_factory=list)
    packs: list[Pack] = field(default_factory=list)

    def abilities(self) -> dict[str, Ability]:
        """What each skill is rolled with."""
        return {skill: it for pack in self.packs for skill, it in abilities_asked(pack).items()}

    def including(self, officers: Iterable[Person]) -> "Duties":
        """An officer keeps a post or a skill after the house rules that named it are gone."""
        posts, skills = dict(self.posts), dict(self.skills)
        for officer in officers:
            held = [post for post in officer.posts if post not in self.dormant]
            for names, keys in ((posts, held), (skills, list(officer.skills))):
                for key in keys:
                    names.setdefault(key, capfirst(key.replace("_", " ")))
        return replace(self, posts=posts, skills=skills)


def standard_duties() -> Duties:
    return _duties_in([], [])


def campaign_duties(campaign: "Campaign") -> Duties:
    """For a ship that has no rules of her own yet: those of the house, if there are any."""
    house = [rules.pack for rules in campaign.house_rules.all()]
    return _duties_in(house, house)


def ship_duties(ship: "Ship") -> Duties:
    """At sea, her voyage's. In harbour, those of the house rules that she last sailed by."""
    house = {rules.choice: rules.pack for rules in ship.campaign.house_rules.all()}
    packs = hers = list(house.values())
    voyage = ship.voyages.select_related("head").defer("head__after").last()
    if voyage and not voyage.ended:
        hers = [voyage.last_step.pack]
    elif voyage and voyage.rules_choice in house:
        hers = [house[voyage.rules_choice]]
    return _duties_in(hers, packs)


def _duties_in(packs: list[Pack], house: list[Pack]) -> Duties:
    standard = built_in("standard")
    usual = _names(standard)
    posts: dict[str, str] = {}
    skills: dict[str, str] = {}
    for pack in packs or [standard]:
        for names, given, usual_names in zip((posts, skills), _names(pack), usual, strict=True):
            # A name that one pack has changed outranks the one that another has left alone.
            names |= {
                key: it
                for key, it in given.items()
                if names.get(key) in (None, usual_names.get(key))
            }
    known = dict.fromkeys(key for pack in (standard, *house) for key in pack.posts)
    return Duties(posts, skills, [key for key in known if key not in posts], packs or [standard])


def _names(pack: Pack) -> tuple[dict[str, str], dict[str, str]]:
    posts = {key: post.name for key, post in pack.posts.items()}
    return posts, {key: capfirst(name) for key, name in pack.skills.items()}

"""A ship's people in the order and the words in which pages list them."""

from collections.abc import Sequence
from dataclasses import dataclass

from hazards.engine.characters import USUAL_SKILLS
from ships.duties import Duties
from ships.models import Officer
from ships.queries import officer_value


@dataclass(frozen=True, slots=True)
class Listing:
    officer: Officer
    posts: str
    skills: dict[str, int]


@dataclass(frozen=True, slots=True)
class CrewList:
    aboard: list[Listing]
    ashore: list[Officer]
    vacant: dict[str, str]


def crew_list(officers: Sequence[Officer], duties: Duties) -> CrewList:
    """Officers by the rank of their first post, then the named hands."""
    aboard = [officer for officer in officers if officer.aboard]
    # A character sheet brings them all, which would crowd out those that her rules ask for.
    unlisted = USUAL_SKILLS.keys() - duties.skills.keys()
    duties = duties.including(map(officer_value, aboard))
    ranks = list(duties.posts)
    aboard.sort(
        key=lambda officer: min(
            (ranks.index(it) for it in officer.posts if it in ranks), default=len(ranks)
        )
    )
    held = {post for officer in aboard for post in officer.posts}
    return CrewList(
        aboard=[
            Listing(
                officer,
                ", ".join(name for key, name in duties.posts.items() if key in officer.posts),
                {
                    name: officer.skills[k]
                    for k, name in duties.skills.items()
                    if k in officer.skills and k not in unlisted
                },
            )
            for officer in aboard
        ],
        ashore=[each for each in officers if not each.aboard and each.times_signed_on],
        vacant={key: name for key, name in duties.posts.items() if key not in held},
    )

"""Where each of a GM's campaigns stands. It comes with the home page's one query for them."""

from dataclasses import dataclass
from datetime import date

from django.db.models import OuterRef, Subquery
from django.db.models.functions import JSONObject

from campaigns.models import Campaign
from common import measures
from recaps.models import Chapter
from voyages.log.words import STATUSES
from voyages.models import Voyage


@dataclass(frozen=True, slots=True)
class LatestVoyage:
    id: int
    ship: str
    status: str
    day: int
    remaining: float
    destination: str

    def where(self) -> str:
        if self.status == "arrived":
            return f"In harbour at {self.destination}"
        ahead = f", {measures.distance(self.remaining)} from {self.destination}"
        return f"{STATUSES[self.status]} on day {self.day:,}{ahead if self.remaining else ''}"


@dataclass(frozen=True, slots=True)
class Standing:
    chapter: Chapter | None
    # The one whose bridge the GM would go back to.
    voyage: LatestVoyage | None
    where: str


def annotations() -> dict[str, Subquery]:
    voyages = Voyage.objects.filter(
        ship__campaign=OuterRef("pk"), archived_at=None, ship__archived_at=None
    ).order_by(*Voyage.LAST_PLAYED_FIRST)
    voyage = JSONObject(
        id="pk",
        ship="ship__name",
        status="status",
        day="day",
        remaining="head__remaining",
        destination="destination",
    )
    chapters = Chapter.objects.filter(campaign=OuterRef("pk")).order_by("-number")
    chapter = JSONObject(
        number="number", title="title", published="published", played_on="played_on"
    )
    return {
        "latest_voyage": Subquery(voyages.values(row=voyage)[:1]),
        "latest_chapter": Subquery(chapters.values(row=chapter)[:1]),
    }


def standing(campaign: Campaign) -> Standing:
    """Of a campaign that was read with the `annotations`."""
    found, chapter = vars(campaign), None
    if row := found["latest_chapter"]:
        row = row | {"played_on": date.fromisoformat(row["played_on"])}
        chapter = Chapter(campaign=campaign, **row)
    voyage = LatestVoyage(**found["latest_voyage"]) if found["latest_voyage"] else None
    with measures.override(campaign.measures):
        return Standing(chapter, voyage, voyage.where() if voyage else "")

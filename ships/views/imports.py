"""Import by upload: read, preview, and only then save."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from campaigns.access import gm_campaign
from campaigns.models import Campaign
from common.refusals import Refusal, Stale
from hazards.engine.crew import USUAL_BONUS
from ships import queries, services
from ships.duties import Duties, campaign_duties, ship_duties
from ships.forms.imports import ChooseShipsForm, RosterForm, ShipFileForm, seal, unseal
from ships.previews import ShipsPreview, roster_changes
from ships.readers import Reading
from ships.readers.characters.listing import worked_out


def upload(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = gm_campaign(request, campaign_id)
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = ShipFileForm(*posted, duties=_duties(request, campaign))
    previewed = unseal(request.POST.get("reading", ""))
    if reading := previewed or (form.reading if form.is_valid() else None):
        preview = _ships if reading.ships else _roster
        return preview(request, campaign, reading, confirmed=previewed is not None)
    context = {"campaign": campaign, "form": form}
    return render(request, "ships/import.html", context, status=422 if form.is_bound else 200)


def _duties(request: HttpRequest, campaign: Campaign) -> Duties:
    """Those of the ship that a roster is meant for, if that is clear before one is chosen."""
    form = RosterForm(ships=campaign.ships.all(), wanted=request.GET.get("ship", ""))
    ship = form.ships.get(form.initial["ship"])
    return ship_duties(ship) if ship else campaign_duties(campaign)


def _ships(
    request: HttpRequest, campaign: Campaign, reading: Reading, *, confirmed: bool
) -> HttpResponse:
    form = ChooseShipsForm(request.POST if confirmed else None, ships=reading.ships)
    if form.is_valid():
        ships = services.import_ships(campaign=campaign, ships=form.chosen())
        messages.success(request, f"Imported {', '.join(ship.name for ship in ships)}.")
        return redirect(ships[0]) if len(ships) == 1 else redirect("campaign", campaign.pk)
    context = {
        "campaign": campaign,
        "form": form,
        "reading": reading,
        "sealed": seal(reading),
        "previews": list(zip(form["ships"], map(ShipsPreview, reading.ships), strict=True)),
    }
    return render(request, "ships/import_ships.html", context, status=422 if confirmed else 200)


def _roster(
    request: HttpRequest, campaign: Campaign, reading: Reading, *, confirmed: bool
) -> HttpResponse:
    form = RosterForm(
        request.POST if confirmed else None,
        ships=queries.with_sheets(campaign.ships.all()),
        wanted=request.GET.get("ship", ""),
    )
    status, duties = 422 if confirmed else 200, _duties(request, campaign)
    characters = [each for each in reading.people if each.character]
    posts = form.offer_posts(characters, duties)
    if form.is_valid():
        ship, people = form.ship(), form.posted(reading.people)
        try:
            dismiss = form.cleaned_data["dismiss"]
            services.import_roster(
                ship=ship,
                revision=form.revision(),
                people=people,
                hands=reading.hands,
                dismiss=dismiss,
            )
        except Refusal as refusal:
            status = 409 if isinstance(refusal, Stale | services.AtSea) else 422
            form.add_error("ship", f"{refusal} Nothing was saved.")
        else:
            who = pluralize(len(people), "person,people")
            hands = "" if reading.hands is None else f" Her hands number {reading.hands:,}."
            messages.success(request, f"{len(people)} {who} signed on.{hands}")
            return redirect(ship)
    context = {
        "campaign": campaign,
        "form": form,
        "reading": reading,
        "sealed": seal(reading),
        "characters": [
            (worked_out(each.character, duties), post)
            for each, post in zip(characters, posts, strict=True)
            if each.character
        ],
        "offers": [
            (radio, ship, roster_changes(ship, reading))
            for radio, ship in zip(form["ship"], form.ships.values(), strict=True)
        ],
        "usual_bonus": USUAL_BONUS,
        "people": [
            (
                person,
                ", ".join(duties.posts.get(post, post) for post in person.posts),
                {duties.skills.get(key, key): bonus for key, bonus in person.skills.items()},
            )
            for person in reading.people
        ],
    }
    return render(request, "ships/import_roster.html", context, status=status)

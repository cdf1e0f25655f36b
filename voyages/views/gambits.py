from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from hazards.engine.pursuit import GAMBITS
from voyages.services.gambits import try_gambit
from voyages.views.bridge import posted_number
from voyages.views.officer_link import officer_aboard, run_for_officer


@require_POST
def attempt(request: HttpRequest, token: str, voyage_id: int) -> HttpResponse:
    (officer, voyage), round = officer_aboard(token, voyage_id), posted_number(request, "round")
    gambit = next((each for each in GAMBITS if each == request.POST.get("gambit")), None)
    if gambit is None:
        raise BadRequest("There is no such gambit.")
    return run_for_officer(
        request,
        token,
        lambda: try_gambit(voyage=voyage, officer=officer, round=round, gambit=gambit),
    )

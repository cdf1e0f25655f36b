from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse

from campaigns.access import gm_object
from ships.models import Ship

View = Callable[..., HttpResponse]


def gm_ship(view: View) -> View:
    """Gives the view the ship that `ship_id` names. Anyone but her GMs gets 404."""

    @wraps(view)
    def look_up(request: HttpRequest, ship_id: int, **ids: int) -> HttpResponse:
        ship = gm_object(request, Ship.objects.select_related("campaign", "crew"), ship_id)
        return view(request, ship, **ids)

    return look_up

from django.http import HttpRequest, HttpResponse

from campaigns.visibility import one_change
from common.refusals import Refusal
from others import services
from others.forms import BridgeShipForm, ChartShipForm, OtherShipFields
from others.roster import Roster
from voyages.views import chart
from voyages.views.dialogs import open_form, run_dialog


def on_bridge(request: HttpRequest, voyage_id: int, ship_key: str = "") -> HttpResponse:
    def save(form: BridgeShipForm) -> None:
        with one_change():
            _save(form)
            if ship_key and form.data.get("do") == "meet":
                revision = form.cleaned_data["revision"]
                services.meet_ship(voyage=form.voyage, revision=revision, key=ship_key)

    return run_dialog(request, open_form(request, voyage_id, BridgeShipForm, key=ship_key), save)


def on_chart(
    request: HttpRequest, campaign_id: int, map_id: int, ship_key: str = ""
) -> HttpResponse:
    map = chart.gm_map(request, campaign_id, map_id)
    data = request.POST if request.method == "POST" else None
    form = ChartShipForm(Roster.on(map), ship_key, data)
    if form.is_valid():
        try:
            return chart.back(request, map, "others", _save(form))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return chart.show(request, map, "others", status=form.status, other_ship=form)


def _save(form: OtherShipFields) -> str:
    map, ship, orders = form.view.frame.map, form.ship(), form.orders()
    note = form.cleaned_data["note"]
    if form.listed is None:
        assert orders
        services.add_ship(map=map, ship=ship, orders=orders, note=note)
        return f"{ship.name} is on the chart."
    if form.data.get("do") == "remove":
        services.remove_ship(map=map, key=form.listed.key)
        return f"{ship.name} has been removed."
    if form.data.get("do") == "cancel":
        services.cancel_orders(view=form.view, key=form.listed.key)
        return f"{ship.name} carries on as she was."
    services.change_ship(view=form.view, key=form.listed.key, ship=ship, orders=orders, note=note)
    return f"{ship.name} has her orders." if orders else f"Saved {ship.name}."

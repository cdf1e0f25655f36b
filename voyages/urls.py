from django.urls import include, path

from voyages.forms import day, encounter, endings, incident, officers, port, terms
from voyages.views import (
    asking,
    bridge,
    chart,
    company,
    course,
    departure,
    dialogs,
    lanes,
    map_images,
    maps,
    officer_link,
    players,
    quick,
    rules,
    screen,
)

ORDERS = {
    "day": day.DayForm,
    "encounter": encounter.EncounterNowForm,
    "incident": incident.IncidentForm,
    "appoint": officers.AppointForm,
    "depose": officers.DeposeForm,
    "word": endings.WordForm,
    "end-here": endings.EndInPortForm,
    "call-off": endings.CallOffForm,
    "options": terms.OptionsForm,
    "port-day": port.PortDayForm,
}
PICTURE, LAND = {"send": map_images.picture}, {"send": map_images.land}

for_gm = [
    path("", bridge.bridge, name="bridge"),
    *(
        path(f"{name}/", dialogs.order, {"form_class": form}, name=f"order-{name}")
        for name, form in ORDERS.items()
    ),
    path("officers/<slug:key>/", dialogs.order, {"form_class": officers.AmendForm}, "order-amend"),
    path("anchor/", dialogs.anchor, name="order-anchor"),
    path("prize/", company.prize, name="take-prize"),
    path("pass-across/", company.crossing, name="pass-across"),
    path("in-company/", company.company, name="in-company"),
    path("sail-on/", bridge.sail_on, name="sail-on"),
    path("undo/", bridge.undo, name="undo"),
    path("redo/", bridge.redo, name="redo"),
    path("call/", bridge.answer_call, name="mark-call"),
    path("call/back/", bridge.step_back, name="step-back"),
    path("ask/", asking.ask, name="ask-table"),
    path("decide/", asking.decide, name="decide"),
    path("reveal/", bridge.reveal, name="reveal"),
    path("strike/", bridge.strike_entry, name="strike-entry"),
    path("days/<int:day>/notes/", dialogs.day_notes, name="day-notes"),
    path("days/<int:day>/rewrite/", dialogs.rewrite_day, name="day-rewrite"),
    path("table/", dialogs.table, name="voyage-table"),
    path("adopt/", dialogs.adopt, name="voyage-adopt"),
    path("chart/", chart.of_voyage, name="voyage-chart"),
    path("places/", dialogs.place, name="voyage-place"),
    path("places/<int:place_id>/", dialogs.place, name="voyage-place"),
    path("route/", course.course, name="voyage-route"),
    path("cruise/", lanes.cruise, name="cruise"),
    path("map.jpg", map_images.of_voyage, PICTURE, "voyage-map"),
    path("land.svg", map_images.of_voyage, LAND, "voyage-land"),
    path("rules/", rules.for_gm, name="voyage-rules"),
]

for_players = [
    path("", players.follow, name="players-campaign"),
    path("screen/", screen.follow, name="players-screen"),
    path("ships/", players.ships, name="players-ships"),
    path("bonuses/", officer_link.edit_bonuses, name="players-bonuses"),
    path("voyages/<int:voyage_id>/", players.follow, name="players-voyage"),
    path("voyages/<int:voyage_id>/rules/", rules.for_players, name="players-rules"),
    path("voyages/<int:voyage_id>/chart/", players.chart, name="players-chart"),
    path("voyages/<int:voyage_id>/map.jpg", map_images.of_voyage, PICTURE, "players-voyage-map"),
    path("voyages/<int:voyage_id>/land.svg", map_images.of_voyage, LAND, "players-land"),
    path("voyages/<int:voyage_id>/roll/", officer_link.roll, name="players-roll"),
    path("voyages/<int:voyage_id>/volunteer/", officer_link.volunteer, name="players-volunteer"),
    path("voyages/<int:voyage_id>/stand-in/", officer_link.stand_in, name="players-stand-in"),
    path("voyages/<int:voyage_id>/vote/", officer_link.vote, name="players-vote"),
    path("voyages/<int:voyage_id>/point/", officer_link.point, name="players-point"),
    path("voyages/<int:voyage_id>/write/", officer_link.write, name="players-write"),
    path("voyages/<int:voyage_id>/withdraw/", officer_link.withdraw, name="players-withdraw"),
]

of_map = [
    path("", chart.of_map, name="campaign-map"),
    path("map.jpg", map_images.of_campaign, PICTURE, "campaign-map-image"),
    path("land.svg", map_images.of_campaign, LAND, "campaign-land"),
    path("places/", maps.place, name="map-places"),
    path("places/<int:place_id>/", maps.place, name="place"),
    path("places/<int:place_id>/remove/", maps.remove_place, name="place-remove"),
    path("lanes/", lanes.draw, name="map-lanes"),
    path("lanes/<int:lane_id>/", lanes.tell, name="lane-tell"),
    path("lanes/<int:lane_id>/remove/", lanes.remove, name="lane-remove"),
    path("show/", maps.show, name="map-show"),
    path("waters/", maps.waters, name="map-waters"),
    path("scale/", maps.scale, name="map-scale"),
    path("picture/", maps.repaint, name="map-repaint"),
    path("ship/", maps.put_ship, name="map-ship"),
    path("remove/", maps.remove, name="map-remove"),
]

urlpatterns = [
    path("p/<slug:token>/", include(for_players)),
    path("voyages/<int:voyage_id>/", include(for_gm)),
    path("ships/<int:ship_id>/set-out/", departure.new, name="voyage-new"),
    path("ships/<int:ship_id>/set-out/outlook/", departure.outlook, name="voyage-outlook"),
    path("ships/<int:ship_id>/hazard/", quick.quick_hazard, name="quick-hazard"),
    path("shortcuts/", rules.shortcuts, name="shortcuts"),
    path("campaigns/<int:campaign_id>/charts/", chart.of_campaign, name="campaign-charts"),
    path("campaigns/<int:campaign_id>/charts/<int:map_id>/", include(of_map)),
    path("", include("voyages.exports.urls")),
    path("", include("voyages.forecasts.urls")),
    path("", include("voyages.story.urls")),
    path("", include("voyages.transfer.urls")),
]

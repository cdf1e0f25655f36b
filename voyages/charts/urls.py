from django.urls import path

from voyages.charts.views import images, maps, routes

charts = "campaigns/<int:campaign_id>/charts"
voyage = "voyages/<int:voyage_id>"

urlpatterns = [
    path(f"{charts}/", maps.charts, name="campaign-charts"),
    path(f"{charts}/<int:map_id>/", maps.one_map, name="campaign-map"),
    path(f"{charts}/<int:map_id>/map.jpg", images.of_campaign, name="campaign-map-image"),
    path(f"{voyage}/chart/", routes.chart, name="voyage-chart"),
    path(f"{voyage}/route/", routes.route, name="voyage-route"),
    path(f"{voyage}/map.jpg", images.of_voyage, name="voyage-map"),
    path(f"p/<str:token>/{voyage}/map.jpg", images.for_players, name="players-voyage-map"),
]

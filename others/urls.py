from django.urls import path

from others import views

_VOYAGE = "voyages/<int:voyage_id>/others/"
_MAP = "campaigns/<int:campaign_id>/charts/<int:map_id>/others/"

urlpatterns = [
    path(_VOYAGE, views.on_bridge, name="voyage-other-ship"),
    path(f"{_VOYAGE}<slug:ship_key>/", views.on_bridge, name="voyage-other-ship-edit"),
    path(_MAP, views.on_chart, name="map-other-ship"),
    path(f"{_MAP}<slug:ship_key>/", views.on_chart, name="map-other-ship-edit"),
]

from django.urls import path

from places import views

places = "campaigns/<int:campaign_id>/places"
on_map = f"{places}/<int:map_id>"

urlpatterns = [
    path(f"{places}/", views.usual_map, name="campaign-places"),
    path(f"{on_map}/", views.one_map, name="map-places"),
    path(f"{on_map}/<int:place_id>/", views.one_map, name="place"),
    path(f"{on_map}/<int:place_id>/remove/", views.remove_place, name="place-remove"),
    path(f"{on_map}/show/", views.show_map, name="map-show"),
    path(f"{on_map}/repaint/", views.repaint_map, name="map-repaint"),
    path(f"{on_map}/ship/", views.put_on_chart, name="map-ship"),
]

from django.urls import path

from voyages.forecasts import views

urlpatterns = [
    path("voyages/<int:voyage_id>/forecast/", views.forecast, name="voyage-forecast"),
    path("voyages/<int:voyage_id>/forecast/watch/", views.watch, name="forecast-watch"),
    path("voyages/<int:voyage_id>/forecast/cancel/", views.cancel, name="forecast-cancel"),
    path("voyages/<int:voyage_id>/forecast/retry/", views.retry, name="forecast-retry"),
]

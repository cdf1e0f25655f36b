from django.urls import include, path

urlpatterns = [
    path("", include("voyages.charts.urls")),
    path("", include("voyages.exports.urls")),
    path("", include("voyages.forecasts.urls")),
    path("", include("voyages.story.urls")),
    path("", include("voyages.transfer.urls")),
]

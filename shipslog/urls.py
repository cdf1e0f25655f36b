from django.urls import include, path

from shipslog import busy, views
from shipslog.autobackup import views as backups
from shipslog.demo.views import demo

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("backups/", backups.page, name="backups"),
    path("backups/<str:copy_name>", backups.download, name="backup"),
    path("demo/", demo, name="demo"),
    path("", include("voyages.urls")),
    path("", include("cargo.urls")),
    path("", include("ports.urls")),
    path("", include("seas.urls")),
    path("", include("recaps.urls")),
    path("", include("people.urls")),
    path("", include("aims.urls")),
    path("", include("others.urls")),
    path("", include("webhooks.urls")),
    path("", include("api.urls")),
    path("", include("campaigns.urls")),
    path("", include("ships.urls")),
    path("", include("hazards.urls")),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = busy.busy_or_server_error

from django.urls import path

from voyages.exports import views

_READERS = {"": "voyages/<int:voyage_id>/", "players-": "p/<str:token>/voyages/<int:voyage_id>/"}

urlpatterns = [
    path("voyages/<int:voyage_id>/export/", views.choose, name="voyage-export"),
    *(
        path(f"{base}export.pdf", views.download_pdf, name=f"{reader}export-pdf")
        for reader, base in _READERS.items()
    ),
    *(
        path(
            f"{base}export.{extension}",
            views.download,
            {"extension": extension},
            name=f"{reader}export-{extension.removesuffix('.json')}",
        )
        for reader, base in _READERS.items()
        for extension in views.WRITERS
    ),
]

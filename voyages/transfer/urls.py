from django.urls import path

from voyages.transfer import views

urlpatterns = [
    path("import/", views.import_file, name="campaign-import"),
    path("campaigns/<int:campaign_id>/export.json", views.export_campaign, name="campaign-export"),
]

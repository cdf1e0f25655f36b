from django.urls import path

from voyages.story import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/", views.campaign, name="campaign"),
    path("campaigns/<int:campaign_id>/archive/", views.archive, name="campaign-archive"),
    path("ships/<int:ship_id>/story/", views.ship_story, name="ship-story"),
    path(
        "p/<slug:token>/voyages/<int:voyage_id>/story/", views.players_story, name="players-story"
    ),
    path("voyages/<int:voyage_id>/archive/", views.archive_voyage, name="voyage-archive"),
    path("voyages/<int:voyage_id>/bring-back/", views.bring_back_voyage, name="voyage-bring-back"),
]

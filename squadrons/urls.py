from django.urls import path

from squadrons import views

urlpatterns = [
    path("voyages/<int:voyage_id>/prize/", views.prize, name="take-prize"),
    path("voyages/<int:voyage_id>/pass-across/", views.crossing, name="pass-across"),
    path("voyages/<int:voyage_id>/in-company/", views.company, name="in-company"),
]

from django.urls import include, path

from people import views
from people.forms.company import LostForm
from people.forms.suspects import MutinyForm
from voyages.views import dialogs

on_the_bridge = [
    path("mutiny/", dialogs.order, {"form_class": MutinyForm}, name="order-mutiny"),
    path("lost/", dialogs.order, {"form_class": LostForm}, name="order-lost"),
    path("name-a-hand/", views.name_a_hand, name="name-a-hand"),
    path("people/<slug:key>/", views.change_person, name="change-person"),
    path("days/<int:day>/faces/", views.suspects, name="day-faces"),
    path("standing-jobs/", views.standing_jobs, name="standing-jobs"),
]

urlpatterns = [
    path("voyages/<int:voyage_id>/", include(on_the_bridge)),
    path("ships/<int:ship_id>/people/<int:officer_id>/", views.person, name="person"),
    path("p/<slug:token>/voyages/<int:voyage_id>/job/", views.choose_job, name="players-job"),
]

from django.urls import include, path

from people import views
from people.forms.company import LostForm
from people.forms.faces import MutinyForm
from people.forms.fight import FightForm
from voyages.views import dialogs

on_the_bridge = [
    path("fight/", dialogs.order, {"form_class": FightForm}, name="order-fight"),
    path("mutiny/", dialogs.order, {"form_class": MutinyForm}, name="order-mutiny"),
    path("lost/", dialogs.order, {"form_class": LostForm}, name="order-lost"),
    path("name-a-hand/", views.name_a_hand, name="name-a-hand"),
    path("people/<slug:key>/", views.change_person, name="change-person"),
    path("days/<int:day>/faces/", views.faces, name="day-faces"),
]

urlpatterns = [
    path("voyages/<int:voyage_id>/", include(on_the_bridge)),
    path("ships/<int:ship_id>/people/<int:officer_id>/", views.person, name="person"),
]

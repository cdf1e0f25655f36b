from django.urls import include, path

from aims import views
from aims.forms.aims import AimForm
from aims.forms.counters import CounterForm
from aims.forms.plans import PlanForm

plans = [
    path("", views.list_plans, name="voyage-plans"),
    path("new/", views.make, {"form_class": PlanForm}, name="plan-new"),
    path("aims/", views.make, {"form_class": AimForm}, name="aim-new"),
    path("aims/<int:aim_id>/", views.change_aim, name="aim"),
    path("counters/", views.make, {"form_class": CounterForm}, name="counter-new"),
    path("counters/<int:counter_id>/", views.change_counter, name="counter"),
    path("press/", views.press, name="stake-press"),
    path("drop/", views.drop, name="drop-plan"),
]

urlpatterns = [path("voyages/<int:voyage_id>/plans/", include(plans))]

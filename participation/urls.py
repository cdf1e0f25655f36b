from django.urls import path

from participation import views

voyage = "voyages/<int:voyage_id>"

urlpatterns = [
    path(f"{voyage}/standing-jobs/", views.standing_jobs, name="standing-jobs"),
    path(f"p/<slug:token>/{voyage}/job/", views.choose_job, name="players-job"),
    path(f"p/<slug:token>/{voyage}/advise/", views.advise, name="players-advise"),
]

from django.urls import path

from webhooks import views

discord = "campaigns/<int:campaign_id>/settings/discord"

urlpatterns = [
    path(f"{discord}/", views.page, name="discord"),
    path(f"{discord}/outbox/", views.outbox, name="discord-outbox"),
    path(f"{discord}/days/", views.choose_days, name="discord-days"),
    path(f"{discord}/test/", views.send_test, name="discord-test"),
    path(f"{discord}/retry/", views.try_again, name="discord-retry"),
    path(f"{discord}/disconnect/", views.disconnect, name="discord-disconnect"),
    path(f"{discord}/<int:post_id>/send/", views.send_earlier_recap, name="discord-send"),
    path(f"{discord}/<int:post_id>/dismiss/", views.dismiss, name="discord-dismiss"),
]

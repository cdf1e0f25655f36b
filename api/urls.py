from django.urls import path

from api import views
from api.v1 import api

keys = "campaigns/<int:campaign_id>/settings/keys"

urlpatterns = [
    path("api/v1/", api.urls),
    path(f"{keys}/", views.keys, name="api-keys"),
    path(f"{keys}/<int:key_id>/revoke/", views.revoke, name="api-key-revoke"),
]

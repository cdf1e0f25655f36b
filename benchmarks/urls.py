from django.http import HttpResponse
from django.urls import path

from shipslog import urls

# First, so that the yardstick pays for no other route's pattern.
urlpatterns = [path("empty/", lambda request: HttpResponse()), *urls.urlpatterns]
handler404 = urls.handler404

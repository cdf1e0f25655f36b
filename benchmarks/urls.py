from django.conf import settings
from django.http import FileResponse, HttpResponse
from django.urls import path

from shipslog import urls

LARGE_FILE = settings.DATA_DIR / "large.bin"

# First, so that the yardstick pays for no other route's pattern.
urlpatterns = [path("empty/", lambda request: HttpResponse()), *urls.urlpatterns]
urlpatterns += [path("large/", lambda request: FileResponse(LARGE_FILE.open("rb")))]
handler404 = urls.handler404

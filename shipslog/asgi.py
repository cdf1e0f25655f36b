"""What `shipslog serve` runs: the WSGI application, behind the front that does its waiting."""

from shipslog import wsgi

# isort: split
# The front imports models, so it comes after `wsgi`, which sets Django up.
from shipslog.front.app import Front

application = Front(wsgi.application)

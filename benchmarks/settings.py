"""The real settings, with one more route."""

from shipslog.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"

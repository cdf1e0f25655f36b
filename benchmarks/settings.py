"""The real settings, with two more routes."""

from shipslog.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"

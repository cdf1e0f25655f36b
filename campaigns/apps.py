from typing import Any

from django.apps import AppConfig
from django.core.signals import request_finished, request_started

from common import measures


def reset_measures(**_: Any) -> None:
    """A thread serves many campaigns, and one's unit and coin must not outlast its request."""
    measures.activate(measures.STANDARD)


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        request_started.connect(reset_measures)
        request_finished.connect(reset_measures)

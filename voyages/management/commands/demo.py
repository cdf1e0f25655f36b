from typing import Any

from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from campaigns.accounts import first_gm
from voyages.demo import make_demo


class Command(BaseCommand):
    help = "Give the first GM a sample campaign, with a voyage under way."

    def handle(self, *args: Any, **options: Any) -> None:
        gm = first_gm()
        if gm is None:
            raise CommandError(
                "There is no GM yet. Run `shipslog serve` and make the first account, "
                "or set SHIPSLOG_ADMIN_USER and SHIPSLOG_ADMIN_PASSWORD."
            )
        voyage = make_demo(gm=gm)
        token = voyage.ship.campaign.shared_link.token
        self.stdout.write(f"GM: {voyage.get_absolute_url()}")
        self.stdout.write(f"Players: {reverse('players-voyage', args=[token, voyage.pk])}")

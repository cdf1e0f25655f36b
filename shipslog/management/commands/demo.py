from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from campaigns.accounts import first_gm
from shipslog.demo import make_demo


class Command(BaseCommand):
    help = "Give the first GM a sample campaign, with a voyage under way."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--keep-prize", action="store_true", help="sail her prize in company, as a second ship"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        gm = first_gm()
        if gm is None:
            raise CommandError(
                "There is no GM yet. Run `shipslog serve` and make the first account, "
                "or set SHIPSLOG_ADMIN_USER and SHIPSLOG_ADMIN_PASSWORD."
            )
        voyage = make_demo(gm=gm, keep_prize=options["keep_prize"])
        token = voyage.ship.campaign.shared_link.token
        self.stdout.write(f"GM: {voyage.get_absolute_url()}")
        self.stdout.write(f"Players: {reverse('players-voyage', args=[token, voyage.pk])}")

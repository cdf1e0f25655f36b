from typing import Any

from axes.utils import reset
from django.contrib.auth.management.commands import changepassword
from django.contrib.auth.models import User
from django.core.management import CommandError


class Command(changepassword.Command):
    help = "Give a GM a new password, and let them try again at once if they were locked out."

    def handle(self, *args: Any, **options: Any) -> str | None:
        names = list(User.objects.order_by("username").values_list("username", flat=True))
        if not names:
            raise CommandError("There is no account yet. `shipslog serve` makes the first.")
        if options["username"] not in names:
            raise CommandError(f"Name one of these accounts: {', '.join(names)}.")
        try:
            report = super().handle(*args, **options)
        except EOFError:
            raise CommandError("No password was typed, so nothing has changed.") from None
        reset(username=options["username"])
        return report

"""The first GM account. There is no open sign-up: every later one comes by invitation."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from common.refusals import Refusal


def first_gm() -> User | None:
    return User.objects.order_by("pk").first()


def welcome_token() -> str:
    return salted_hmac("shipslog.welcome", "first account", algorithm="sha256").hexdigest()[:32]


def is_welcome(token: str) -> bool:
    """The link holds only until there is an account."""
    return constant_time_compare(token, welcome_token()) and not User.objects.exists()


@transaction.atomic
def create_first_gm(*, gm: User) -> None:
    if User.objects.exists():
        raise Refusal("The first account has just been made. Sign in with it.")
    gm.save()


def create_unattended_gm() -> None:
    """Make the first account from the settings, if they name one and there is none yet."""
    if settings.ADMIN_USER and settings.ADMIN_PASSWORD and not User.objects.exists():
        User.objects.create_user(settings.ADMIN_USER, password=settings.ADMIN_PASSWORD)

"""The first GM account. There is no open sign-up: every later one comes by invitation."""

from django.contrib.auth.models import User
from django.utils.crypto import constant_time_compare, salted_hmac


def first_gm() -> User | None:
    return User.objects.order_by("pk").first()


def welcome_token() -> str:
    return salted_hmac("shipslog.welcome", "first account", algorithm="sha256").hexdigest()[:32]


def is_welcome(token: str) -> bool:
    """The link holds only until there is an account."""
    return constant_time_compare(token, welcome_token()) and not User.objects.exists()

from django.contrib.auth.models import User

from campaigns.services import set_calendar
from tests.conftest import PASSWORD
from tests.routes.table import ANY_GM, ANYONE, ITS_GMS, NOBODY, form, pages
from tests.routes.world import signed_out

NEW = "a following sea"
ACCOUNT = {"username": "mate", "password1": NEW, "password2": NEW}
NEW_PASSWORD = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}


def no_accounts(world):
    User.objects.all().delete()
    signed_out(world)


def no_campaigns(world):
    world.gm.campaigns.clear()


def no_calendar(world):
    set_calendar(campaign=world.campaign, calendar=None)


ROUTES = [
    pages("healthz home", ANYONE),
    form("login", ANYONE, {"username": "gm", "password": PASSWORD}, given=signed_out),
    form("logout", ANYONE, on="home"),
    form("join", ANYONE, ACCOUNT, given=signed_out),
    form("join", ANYONE, given=no_campaigns),
    form("welcome", NOBODY, ACCOUNT, given=no_accounts),
    pages("resume", ANY_GM),
    form("password", ANY_GM, NEW_PASSWORD),
    form("campaign-new", ANY_GM, {"name": "The Long Reach"}),
    form("fit-out", ANY_GM, on="home", given=no_campaigns),
    pages("campaign-share", ITS_GMS),
    form("campaign-replace-link", ITS_GMS, on="campaign-share"),
    form("campaign-replace-links", ITS_GMS, on="campaign-share"),
    form("campaign-end-link", ITS_GMS, on="campaign-share"),
    form("campaign-settings", ITS_GMS, {"name": "The Long Reach"}),
    form("campaign-measures", ITS_GMS, {"unit": "leagues"}, on="campaign-settings"),
    form("campaign-put-away", ITS_GMS, on="campaign-settings"),
    form("campaign-invite", ITS_GMS, on="campaign-settings"),
    form("campaign-remove-gm", ITS_GMS, on="campaign-settings"),
    form("campaign-calendar", ITS_GMS, {"use": "gregorian"}, given=no_calendar),
]

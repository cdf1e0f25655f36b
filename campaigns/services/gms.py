"""GMs' accounts, and who runs a campaign."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from campaigns.models import Campaign, Invitation
from common.refusals import Refusal


@transaction.atomic
def create_first_gm(*, gm: User) -> None:
    if User.objects.exists():
        raise Refusal("The first account has just been made. Sign in with it.")
    gm.save()


def create_unattended_gm() -> None:
    """Make the first account from the settings, if they name one and there is none yet."""
    if settings.ADMIN_USER and settings.ADMIN_PASSWORD and not User.objects.exists():
        User.objects.create_user(settings.ADMIN_USER, password=settings.ADMIN_PASSWORD)


def save_password(*, gm: User) -> None:
    gm.save(update_fields=["password"])


@transaction.atomic
def invite_gm(*, campaign: Campaign) -> Invitation:
    """A campaign has one open invitation, so a new one withdraws the last."""
    withdraw_invitation(campaign=campaign)
    return Invitation.objects.create(campaign=campaign)


def withdraw_invitation(*, campaign: Campaign) -> None:
    campaign.invitations.all().delete()


@transaction.atomic
def accept_invitation(*, invitation: Invitation, gm: User) -> None:
    """Make `gm` a GM of the campaign. An unsaved account is saved only if the link still holds."""
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise Refusal("Someone has just used this invitation. Ask for a new one.")
    if gm.pk is None:
        gm.save()
    invitation.campaign.gms.add(gm)


@transaction.atomic
def remove_gm(*, campaign: Campaign, gm: User) -> None:
    # Without the lock, two GMs who remove each other at once would leave none.
    Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
    if not campaign.gms.exclude(pk=gm.pk).exists():
        raise Refusal("A campaign needs a GM. Invite another before you leave.")
    campaign.gms.remove(gm)
    # They have seen the open invitation, and could come back by it.
    withdraw_invitation(campaign=campaign)

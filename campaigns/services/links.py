"""Making players' links, and shutting out whoever holds one."""

from django.db import transaction

from campaigns.models import Campaign, PlayerLink, new_token


def new_personal_link(*, campaign: Campaign) -> PlayerLink:
    return PlayerLink.objects.create(campaign=campaign, personal=True)


@transaction.atomic
def replace_link(*, link: PlayerLink) -> PlayerLink:
    """Kill the link and return its successor. Replacing a shared link twice makes only one."""
    was_live = PlayerLink.objects.filter(pk=link.pk, replaced=False).update(replaced=True)
    link.replaced = True
    if was_live or link.personal:
        return PlayerLink.objects.create(campaign_id=link.campaign_id, personal=link.personal)
    return PlayerLink.objects.get(campaign_id=link.campaign_id, personal=False, replaced=False)


@transaction.atomic
def end_link(*, link: PlayerLink) -> None:
    """For an officer's own link. Deleting its row frees the officer to be given another."""
    deleted, _ = PlayerLink.objects.filter(pk=link.pk, token=link.token).delete()
    if deleted:
        _keep_as_replaced(link)


@transaction.atomic
def replace_every_link(*, campaign: Campaign) -> None:
    """Each row takes a new token, so every officer who had a link still has one."""
    for link in campaign.links.filter(replaced=False).order_by("pk").select_for_update():
        PlayerLink.objects.filter(pk=link.pk).update(token=new_token())
        _keep_as_replaced(link)


def _keep_as_replaced(link: PlayerLink) -> None:
    PlayerLink.objects.create(
        campaign_id=link.campaign_id, token=link.token, personal=link.personal, replaced=True
    )

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from campaigns import services
from campaigns.models import Invitation
from common.refusals import Refusal
from tests.campaigns.test_accounts import ACCOUNT


@pytest.fixture
def join(as_gm, campaign):
    page = as_gm.post(reverse("campaign-invite", args=[campaign.pk]), follow=True)
    path = reverse("join", args=[Invitation.objects.get().token])
    assert path in page.text
    return path


def gms(campaign):
    return sorted(campaign.gms.values_list("username", flat=True))


def test_an_invitation_makes_one_account(join, campaign, as_stranger):
    assert "You are now a GM of The Salt Road" in as_stranger.post(join, ACCOUNT, follow=True).text
    assert Client().post(join, ACCOUNT | {"username": "late"}).status_code == 404
    assert gms(campaign) == ["gm", "mate"]


def test_a_gm_with_an_account_joins_by_posting_not_by_looking(join, campaign, as_other_gm):
    assert "Join as other-gm" in as_other_gm.get(join).text
    assert gms(campaign) == ["gm"]
    as_other_gm.post(join)
    assert gms(campaign) == ["gm", "other-gm"]


def test_neither_the_sender_nor_a_mistake_uses_it_up(join, as_gm, as_stranger):
    assert "already a GM" in as_gm.post(join).text
    assert as_stranger.post(join, ACCOUNT | {"username": "GM"}).status_code == 422
    assert as_stranger.get(join).status_code == 200


def test_it_lapses_after_a_week(join, as_stranger):
    Invitation.objects.update(made=Invitation.objects.get().made - timedelta(days=7))
    assert as_stranger.get(join).status_code == 404


def test_it_can_be_withdrawn(join, campaign, as_gm, as_stranger):
    as_gm.post(reverse("campaign-invite", args=[campaign.pk]), {"withdraw": ""})
    assert as_stranger.get(join).status_code == 404


def test_the_loser_of_a_race_for_it_gets_no_account(campaign, other_gm):
    invitation = services.invite_gm(campaign=campaign)
    services.accept_invitation(invitation=invitation, gm=other_gm)
    with pytest.raises(Refusal):
        services.accept_invitation(invitation=invitation, gm=User(username="late"))
    assert not User.objects.filter(username="late").exists()


def test_a_removed_gm_has_no_way_back(join, campaign, co_gm, as_gm, as_co_gm):
    as_gm.post(reverse("campaign-remove-gm", args=[campaign.pk, co_gm.pk]))
    assert as_co_gm.get(reverse("campaign-settings", args=[campaign.pk])).status_code == 404
    assert as_co_gm.post(join).status_code == 404


def test_the_last_gm_cannot_leave(campaign, gm, as_gm):
    reply = as_gm.post(reverse("campaign-remove-gm", args=[campaign.pk, gm.pk]), follow=True)
    assert "A campaign needs a GM" in reply.text
    assert gms(campaign) == ["gm"]

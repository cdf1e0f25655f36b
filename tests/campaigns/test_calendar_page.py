import pytest
from django.urls import reverse

from campaigns import services
from campaigns.calendars import GREGORIAN, edition_of
from campaigns.models import Campaign
from tests.campaigns.worlds import TIDAL

TYPED = {
    "month-0-name": " Frost ",
    "month-0-days": "30",
    "month-1-name": "",
    "month-1-days": "",
    "month-2-name": "Moot",
    "month-2-days": "0",
    "month-2-leap_days": "+1",
    "month-2-festival": "on",
    "every": "4",
    "era": "SR",
}


@pytest.fixture
def post(as_gm, campaign):
    return lambda data: as_gm.post(reverse("campaign-calendar", args=[campaign.pk]), data)


def saved():
    return Campaign.objects.get().world_calendar


def test_own_months_are_saved_and_players_are_told(post):
    before = Campaign.objects.get().player_changes
    assert post(TYPED).status_code == 302
    assert saved().date(saved().ordinal(8, 1, 30) + 1) == "Moot 8 SR"
    assert Campaign.objects.get().player_changes == before + 1


def test_saving_the_same_again_tells_nobody(post):
    before = Campaign.objects.get().player_changes
    post(TYPED)
    assert post(TYPED).status_code == 302
    assert Campaign.objects.get().player_changes == before + 1


def test_the_gregorian_calendar_is_one_click_and_can_be_removed(post):
    post({"use": "gregorian"})
    assert saved() == GREGORIAN
    post({"use": "none", "edition": edition_of(GREGORIAN)})
    assert saved() is None


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"month-0-days": "thirty"}, "Enter a whole number"),
        ({"month-0-days": "0"}, "Frost has no days"),
        ({"month-0-name": "moot"}, "Two months are called Moot"),
        ({"every": ""}, "Leap days need a leap rule"),
        ({"every": "", "except_every": "100"}, "Say how often a leap year comes"),
        ({"except_every": "10"}, "10 must be a larger multiple of 4"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(post, mistake, message):
    reply = post(TYPED | mistake)
    assert reply.status_code == 422
    assert message in reply.text
    assert 'value="+1"' in reply.text
    assert saved() is None


@pytest.mark.parametrize(
    ("move", "names"),
    [
        ("add 0", [" Frost ", None, "", "Moot"]),
        ("raise 2", [" Frost ", "Moot", ""]),
        ("remove 0", ["", "Moot"]),
        ("remove 9", [" Frost ", "", "Moot"]),
    ],
)
def test_rows_are_rearranged_without_saving(post, move, names):
    reply = post(TYPED | {"move": move})
    assert [month["name"].value() for month in reply.context["form"].months] == names
    assert saved() is None


def test_a_stale_page_erases_nothing_until_it_is_sent_again(post, campaign):
    services.set_calendar(campaign=campaign, calendar=TIDAL)
    reply = post(TYPED)
    assert reply.status_code == 409
    assert 'value="SR"' in reply.text
    assert saved() == TIDAL
    post(TYPED | {"edition": reply.context["form"]["edition"].value()})
    assert saved().era == "SR"

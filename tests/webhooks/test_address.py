"""Which addresses are taken, and that the one that is taken is never seen again."""

import logging

import pytest
from django.conf import settings
from django.core import signing
from django.urls import reverse

from common.refusals import Refusal
from receipts.models import Receipt
from shipslog.logs import DiscreetFormatter
from tests.installations import NO_DISCORD, Installation
from tests.webhooks.mock_discord import ADDRESS, ID, TOKEN
from tests.webhooks.posting import connect, days, notable_days, publish
from webhooks.addresses import Address, read_address
from webhooks.models import Post, Webhook

PATH = f"/api/webhooks/{ID}/{TOKEN}"


def test_no_test_or_program_that_it_starts_knows_the_real_discord(tmp_path):
    started = Installation(tmp_path, SHIPSLOG_DISCORD_API="").env["SHIPSLOG_DISCORD_API"]
    assert settings.DISCORD_API == started == NO_DISCORD


@pytest.mark.parametrize(
    "text",
    [
        ADDRESS,
        f" <{ADDRESS}/>\n",
        f"{ADDRESS}?wait=true",
        f"discord.com{PATH}",
        f"HTTPS://Canary.Discord.com{PATH}",
        f"https://ptb.discordapp.com{PATH}",
        ADDRESS.replace("/api/", "/api/v10/"),
    ],
)
def test_each_way_of_writing_an_address_reads_the_same(text):
    assert read_address(text) == Address(ID, TOKEN)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"https://example.org{PATH}", "not at discord.com"),
        (f"https://discord.com.example.org{PATH}", "not at discord.com"),
        (f"https://discord.com@example.org{PATH}", "not at discord.com"),
        (f"https://notdiscord.com{PATH}", "not at discord.com"),
        (f"https://discord.com:8443{PATH}", "not at discord.com"),
        (f"https://[{PATH}", "not a web address"),
        (f"http://discord.com{PATH}", "begins with https"),
        ("https://discord.gg/abc", "an invitation"),
        ("https://discord.com/channels/1/2", "a link to a channel"),
        (f"https://discord.com/api/webhooks/{ID}", "a number and a token"),
        (f"{ADDRESS}/../../../users", "a number and a token"),
        (f"{ADDRESS}%2F", "a number and a token"),
        (ADDRESS.replace(ID, "١٢٣"), "a number and a token"),
        (f"{ADDRESS}?thread_id=1%26wait", "digits alone"),
    ],
)
def test_anything_else_is_refused_with_its_reason(text, reason):
    with pytest.raises(Refusal, match=reason) as refusal:
        read_address(text)
    assert TOKEN not in str(refusal.value)


def test_a_refused_address_is_not_called_kept_or_drawn_again(as_gm, campaign, discord, wait):
    address = f"{discord.api}/webhooks/{ID}/{TOKEN}"
    response = as_gm.post(reverse("discord", args=[campaign.pk]), {"address": address})
    as_gm.post(reverse("discord-test", args=[campaign.pk]))
    wait()
    assert (response.status_code, "not at discord.com" in response.text) == (422, True)
    assert TOKEN not in response.text
    assert (discord.requests, Webhook.objects.exists()) == ([], False)


def test_a_test_message_is_a_job_and_two_clicks_send_one(as_gm, campaign, discord, wait):
    as_gm.post(reverse("discord", args=[campaign.pk]), {"address": ADDRESS})
    for _ in range(2):
        as_gm.post(reverse("discord-test", args=[campaign.pk]))
    assert discord.requests == []
    wait(seconds=1)
    assert discord.titles == ["The Salt Road"]


def test_a_recap_from_before_can_be_posted_by_hand(as_gm, campaign, discord, wait):
    publish(campaign)
    connect(campaign)
    wait()
    as_gm.post(reverse("discord-send", args=[campaign.pk, Post.objects.get().pk]))
    wait()
    assert discord.titles == ["Chapter 1: Outward"]


def test_no_page_export_receipt_or_log_holds_it(as_gm, campaign, voyage, discord, wait, caplog):
    caplog.set_level(logging.DEBUG)
    form = {"address": ADDRESS, "once": "a"}
    saved = as_gm.post(reverse("discord", args=[campaign.pk]), form, follow=True)
    discord.faults.extend(["lose", (500, {})])
    notable_days(voyage)
    wait()
    assert discord.titles == days(1, 1)
    seen = [saved.text, str(saved.cookies), str(Receipt.objects.values().get()), caplog.text]
    seen += [repr(Webhook.objects.get()), repr(Webhook.objects.get().address)]
    for name in ("discord-outbox", "campaign-settings", "campaign-export"):
        response = as_gm.get(reverse(name, args=[campaign.pk]))
        assert response.status_code == 200
        seen.append(response.getvalue().decode())
    assert [text for text in seen if TOKEN in text or ID in text] == []


def test_it_is_not_kept_across_a_sign_in(as_stranger, campaign, monkeypatch):
    sealed = []
    monkeypatch.setattr(signing, "dumps", lambda form, **_: sealed.append(form) or "sealed")
    for name, form in [("campaign-settings", {"name": "Salt"}), ("discord", {"address": ADDRESS})]:
        response = as_stranger.post(reverse(name, args=[campaign.pk]), form)
        assert TOKEN not in response.text
    assert [form["fields"] for form in sealed] == [[("name", ["Salt"])]]


def test_a_traceback_that_quotes_it_is_blanked():
    fault = OSError(f"Cannot open {ADDRESS}?wait=true")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (OSError, fault, None)})
    assert f"/webhooks/{ID}/[secret]?wait=true" in DiscreetFormatter().format(record)

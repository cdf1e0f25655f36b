import gzip
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import PlayerLink
from campaigns.services import rename_campaign
from shipslog.compression import gzip_around
from tests.voyages.sailing import put_to_sea
from voyages.services.notes import write_notes

GZIP = {"Accept-Encoding": "gzip, br"}
TOKEN = "q7Vx2LmZ0aT9-bKe4RwYcg"


@pytest.fixture
def voyage(campaign):
    return put_to_sea(campaign)


@given(st.lists(st.text() | st.sampled_from([TOKEN, TOKEN[:-1], '<a href="/p/', "x" * 40_000])))
def test_any_text_comes_back_whole(pieces):
    content = "".join(pieces).encode()
    assert gzip.decompress(gzip_around(content, TOKEN.encode())) == content


def test_a_link_that_recurs_costs_no_more_than_other_words():
    content = "".join(f'<a href="/p/{TOKEN}/?since={day}">Day {day}</a>' for day in range(30))
    packed = gzip_around(content.encode(), TOKEN.encode())
    assert gzip.decompress(packed).decode() == content
    assert len(packed) < len(gzip.compress(content.encode())) + 40


def test_a_players_page_shrinks_to_a_third(as_stranger, voyage, link):
    plain, packed = (as_stranger.get(f"/p/{link.token}/", headers=each) for each in ({}, GZIP))
    assert gzip.decompress(packed.content) == plain.content
    assert int(packed["Content-Length"]) == len(packed.content) < len(plain.content) / 3
    assert "Accept-Encoding" in plain["Vary"]


def test_a_good_guess_at_a_link_is_no_shorter_than_a_bad_one(as_stranger, voyage, link):
    rename_campaign(campaign=link.campaign, name=f"/p/{TOKEN[:-1]}")

    def length(token):
        PlayerLink.objects.filter(pk=link.pk).update(token=token)
        return len(as_stranger.get(f"/p/{token}/", headers=GZIP).content)

    assert length(TOKEN) == length("Hn5_sJ3dUo8FpE1iNtB6Ml")


def test_nor_is_a_good_guess_at_the_gms_secret(as_gm, voyage, link, monkeypatch):
    secret = "The cook is the admiral of the smugglers, and means to wreck her on the Teeth."
    write_notes(voyage=voyage, day=0, texts={"secret": ("", secret)})
    # The pages' fresh tokens would add noise to the lengths.
    monkeypatch.setattr("django.middleware.csrf._mask_cipher_secret", lambda secret: "a" * 64)
    monkeypatch.setattr("secrets.token_bytes", lambda count=32: bytes(count))

    def length(guess):
        rename_campaign(campaign=link.campaign, name=guess)
        reply = as_gm.get(voyage.get_absolute_url(), headers=GZIP)
        page = gzip.decompress(reply.content).decode()
        assert secret in page
        assert guess in page
        return len(reply.content)

    assert length(secret[:60]) == length(secret[:60][::-1])


@pytest.mark.parametrize("accepted", ["", "identity", "br", "gzip;q=0", "gzip; q=0.0, br"])
def test_nothing_is_compressed_unasked(as_stranger, accepted):
    assert "Sign in" in as_stranger.get("/login/", headers={"Accept-Encoding": accepted}).text


def test_static_files_are_compressed_and_kept_by_content(as_stranger, settings):
    address = re.search(r"/assets/\w+/css/base.css", as_stranger.get("/login/").text)[0]
    reply = as_stranger.get(address, headers=GZIP)
    source = (settings.ASSETS_DIR / "static/css/base.css").read_bytes()
    assert gzip.decompress(reply.getvalue()) == source
    assert "immutable" in reply["Cache-Control"]
    for other in ("/static/css/base.css", "/assets/0123456789ab/css/base.css"):
        reply = as_stranger.get(other)
        assert reply.getvalue() == source
        assert "immutable" not in reply["Cache-Control"]
    assert as_stranger.get(address.replace("base", "none")).status_code == 404

import struct
import zlib
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from charts import limits
from charts.images import read_map
from hazards.engine.state import Options
from ships.services import fit_out
from tests.routes.forms import forms_on
from tests.voyages.charts.maps import a_map, saved, sea
from tests.voyages.sailing import put_to_sea


def upload(client, campaign, file, **more):
    path = reverse("campaign-charts", args=[campaign.pk])
    return client.post(path, {"do": "upload", "image": file, **more})


def on_page(client, map, do, **data):
    return client.post(reverse(f"map-{do}", args=[map.campaign_id, map.pk]), data)


def png_claiming(width, height):
    data = bytearray(saved(sea()).read())
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def pixel(image, spot):
    return Image.open(BytesIO(image.jpeg)).getpixel(spot)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "GIF", "AVIF"])
def test_a_map_is_known_by_what_it_holds(as_gm, campaign, format):
    assert upload(as_gm, campaign, saved(sea(), format)).status_code == 302
    map = campaign.maps.get()
    assert (map.name, map.width, map.height) == ("The Grey Sea", 1000, 600)


def test_a_photograph_is_turned_upright_and_loses_its_tags():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "The treasure is here"
    image = read_map(saved(sea(), "JPEG", exif=exif, comment="and here"))
    assert (image.width, image.height) == (600, 1000)
    assert b"here" not in image.jpeg


@pytest.mark.parametrize(
    ("mode", "colour", "grey"),
    [("RGBA", (0, 0, 0, 0), 255), ("I;16", 0x8000, 128), ("L", 60, 60), ("1", 0, 0)],
)
def test_any_kind_of_pixel_keeps_its_look(mode, colour, grey):
    image = read_map(saved(Image.new(mode, (200, 200), colour)))
    assert pixel(image, (9, 9)) == pytest.approx((grey,) * 3, abs=2)


def test_a_large_map_is_kept_smaller():
    image = read_map(saved(Image.new("L", (8192, 400))))
    assert (image.width, image.height) == (limits.MAP_SIDE, 200)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: b"", "That file is empty."),
        (lambda: b"name,miles\n", "not a PNG, JPEG, WebP or GIF"),
        (lambda: saved(sea(), "TIFF").read(), "not a PNG, JPEG, WebP or GIF"),
        (lambda: saved(sea()).read()[:900], "damaged or cut short"),
        (lambda: saved(sea(), "JPEG").read()[:2000], "damaged or cut short"),
        (lambda: saved(sea((50, 400))).read(), "at least 100 pixels each way"),
        (lambda: png_claiming(13_000, 12_000), "150 million pixels. That one is 13,000 by 12,000."),
        (lambda: png_claiming(90_000, 90_000), "at most 150 million pixels"),
        (lambda: bytes(100_100_000), "at most 100 MB. That file is 100.1 MB."),
    ],
)
def test_a_bad_map_is_refused_with_the_reason(as_gm, campaign, content, reason):
    reply = upload(as_gm, campaign, SimpleUploadedFile("map.png", content()), name="Kept")
    assert (reply.status_code, campaign.maps.count()) == (422, 0)
    assert reason in reply.text
    assert 'value="Kept"' in reply.text


def test_a_campaign_holds_only_so_many_maps(as_gm, campaign, monkeypatch):
    monkeypatch.setattr(limits, "MAPS", 1)
    a_map(campaign)
    assert "Remove one first" in upload(as_gm, campaign, saved(sea())).text


@pytest.mark.parametrize(
    ("first", "second", "scale"), [("100, 100", "400, 500", 2.4), ("", "", 1.2)]
)
def test_the_scale_comes_from_two_points_or_the_width(as_gm, campaign, first, second, scale):
    map = a_map(campaign)
    on_page(as_gm, map, do="scale", first=first, second=second, miles="1,200")
    assert campaign.maps.get().miles_per_pixel == scale


@pytest.mark.parametrize(
    ("second", "miles", "reason"),
    [
        ("", "5", "Click the other point too."),
        ("101, 100", "5", "too close"),
        ("1001, 100", "5", "off the map"),
        ("300, 100", "0", "from 0.1 to"),
    ],
)
def test_a_bad_scale_is_refused(as_gm, campaign, second, miles, reason):
    reply = on_page(as_gm, a_map(campaign), do="scale", first="100,100", second=second, miles=miles)
    assert (reply.status_code, campaign.maps.get().miles_per_pixel) == (422, 2)
    assert reason in reply.text


def test_removing_a_map_keeps_its_places(as_gm, campaign, django_capture_on_commit_callbacks):
    map, _ = a_map(campaign, Tarn=(1, 1), Wick=(2, 2)), a_map(campaign, Wick=(3, 3))
    with django_capture_on_commit_callbacks(execute=True):
        on_page(as_gm, map, do="remove")
    assert [port.map_id is None for port in campaign.places.all()] == [True, True, False]
    assert not map.image.storage.exists(map.image.name)


def test_a_map_is_served_only_to_those_who_may_see_it(
    as_gm, as_other_gm, as_stranger, campaign, link
):
    map = a_map(campaign, Grey_Quay=(100, 500))
    voyage = put_to_sea(campaign, options=Options(route=True))
    other = put_to_sea(campaign, ship=fit_out(campaign=campaign, name="Tern", preset="rowboat"))
    players = reverse("players-voyage-map", args=[link.token, voyage.pk])

    def picture(client, path):
        reply = client.get(path)
        return b"".join(reply) if reply.status_code == 200 else reply.status_code

    with map.image.open() as file:
        jpeg = file.read()
    own = reverse("campaign-map-image", args=[campaign.pk, map.pk])
    for path in (own, reverse("voyage-map", args=[voyage.pk])):
        seen = [picture(client, path) for client in (as_gm, as_other_gm, as_stranger)]
        assert seen == [jpeg, 404, 404]

    assert picture(as_stranger, players) == 404
    on_page(as_gm, map, "show", shown="whole")
    assert picture(as_stranger, players) == jpeg
    cached = {"If-None-Match": f'"{map.digest}"'}
    assert as_stranger.get(players, headers=cached).status_code == 304
    on_page(as_gm, map, "show", shown="none")
    assert as_stranger.get(players, headers=cached).status_code == 404
    assert picture(as_stranger, reverse("players-voyage-map", args=[link.token, other.pk])) == 404


def test_the_first_press_shows_only_where_they_have_been(as_gm, campaign):
    map = a_map(campaign, Grey_Quay=(100, 500))
    put_to_sea(campaign)
    chart = as_gm.get(reverse("campaign-charts", args=[campaign.pk]))
    [show] = [form for form in forms_on(chart) if form.path.endswith("/show/")]
    show.send(as_gm, {})
    map.refresh_from_db()
    assert map.shown == "explored"

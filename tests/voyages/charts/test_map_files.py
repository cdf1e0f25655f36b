import base64
import errno
import re
from io import BytesIO

import pytest
from django.core.files.storage import FileSystemStorage
from django.urls import reverse
from PIL import Image

from charts import services
from charts.fog import Fog
from common.refusals import Refusal
from hazards.engine.state import Options
from tests.places.charting import add
from tests.voyages.charts.maps import Plotter, a_map, sea_image
from tests.voyages.sailing import put_to_sea
from tests.voyages.transfer.trips import file_of, imported
from voyages.charts.drawing import standalone_chart
from voyages.log.players import PlayersLogbook
from voyages.services.maps import remove_map, show_map


def opened(jpeg):
    return Image.open(BytesIO(jpeg))


@pytest.mark.parametrize(("side", "width"), [("512", 512), ("4096", 1000), ("7", 1000)])
def test_a_map_comes_at_the_size_asked_for(as_gm, campaign, side, width):
    path = reverse("campaign-map-image", args=[campaign.pk, a_map(campaign).pk])
    assert opened(as_gm.get(path, {"side": side}).content).width == width


def test_a_map_on_a_full_disk_leaves_no_file(campaign, monkeypatch, settings, tmp_path):
    def half_written(content):
        yield b"half"
        raise OSError(errno.ENOSPC, "No space left on device")

    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr("django.core.files.base.ContentFile.chunks", half_written)
    with pytest.raises(Refusal, match="could not be stored: No space left"):
        services.add_map(campaign=campaign, name="Sea", image=sea_image())
    assert (list((tmp_path / "maps").iterdir()), campaign.maps.count()) == ([], 0)


def test_a_map_is_deleted_once_windows_lets_go_of_it(
    campaign, monkeypatch, django_capture_on_commit_callbacks
):
    map, really_delete = a_map(campaign), FileSystemStorage.delete

    def in_use(storage, name):
        monkeypatch.setattr(FileSystemStorage, "delete", really_delete)
        raise PermissionError

    monkeypatch.setattr(FileSystemStorage, "delete", in_use)
    with django_capture_on_commit_callbacks(execute=True):
        remove_map(map=map)
    assert not map.image.storage.exists(map.image.name)


@pytest.fixture
def shown(campaign):
    show_map(map=a_map(campaign, Grey_Quay=(100, 500)), shown="explored")
    return put_to_sea(campaign, miles=400, options=Options(route=True))


def test_a_place_is_drawn_for_those_who_know_it(as_gm, as_stranger, link, shown):
    add(shown.frame().map, "Gull <Rock>", (150, 400), knowledge="known")
    add(shown.frame().map, "Smugglers", (100, 475))
    players = as_stranger.get(f"/p/{link.token}/").text
    gms = as_gm.get(shown.get_absolute_url()).text
    assert 'data-point="100, 200" data-name="Gull &lt;Rock&gt;"' in players
    assert ("Smugglers" in players, "Smugglers" in gms) == (False, True)


def test_fog_covers_every_copy_that_players_get(as_stranger, link, shown, monkeypatch):
    monkeypatch.setattr(Fog, "cover", lambda fog, image: (image * 0).cast("uchar"))
    path = reverse("players-voyage-map", args=[link.token, shown.pk])
    replies = [as_stranger.get(path, query) for query in ({}, {"side": 512})]
    exported = re.search(r"base64,([^\"]+)", standalone_chart(PlayersLogbook(shown)))[1]
    for jpeg in (*(reply.content for reply in replies), base64.b64decode(exported)):
        assert opened(jpeg).convert("L").getextrema() == (0, 0)
    told = as_stranger.get(f"/p/{link.token}/").text + replies[0]["ETag"]
    assert shown.placing.map.digest not in told


def test_a_blank_chart_is_sailed_on_and_comes_back_from_an_export(as_gm, campaign, other_gm):
    blank = services.blank_chart(campaign=campaign)
    assert services.blank_chart(campaign=campaign) == blank
    for name, spot in {"Grey Quay": (9_000, 9_000), "Far Skerry": (9_300, 8_600)}.items():
        add(blank, name, spot, kind="port", knowledge="known")
    voyage = put_to_sea(campaign, options=Options(route=True))
    (plotter := Plotter(as_gm, voyage)).press("goal-0")
    assert plotter.save() == [("Far Skerry", 300, 400)]
    assert "<image" not in as_gm.get(voyage.get_absolute_url()).text
    [copy] = imported(other_gm, file_of(campaign)).voyages
    assert (copy.placing.map.is_blank, copy.placing.map.width, copy.placing.x) == (
        True,
        20_000,
        9_000,
    )

import json

import pytest

from recaps.models import Chapter
from tests.recaps.sessions import end, publish, sail, save
from tests.voyages.sailing import put_to_sea
from tests.voyages.transfer.trips import content, file_of, imported
from voyages.services.undo import undo
from voyages.transfer.reading import BadExport


@pytest.fixture
def played(as_gm, campaign, voyage):
    """A chapter with a day sailed again, one with a day that Redo holds, and another ship's."""
    sail(voyage, 3)
    publish(end(campaign))
    undo(voyage=voyage, revision=voyage.revision)
    sail(voyage, 2)
    end(campaign)
    undo(voyage=voyage, revision=voyage.revision)
    put_to_sea(campaign)
    save(as_gm, end(campaign), recap="Mine", next_time="The cook is a spy")
    return campaign


def test_a_campaigns_chapters_come_back_whole(gm, played):
    imported(gm, file_of(played))
    chapters = content(played)["parts"]["chapters"]
    assert [(each["spans"][0]["steps"], each["pinned"]) for each in chapters] == [
        ([0, 2], False),
        ([3, 4], False),
        ([0, 0], True),
    ]
    assert content(gm.campaigns.latest("pk"))["parts"]["chapters"] == chapters


def test_a_voyage_brings_her_own_chapters_after_the_campaigns(gm, played, voyage):
    imported(gm, file_of(voyage), campaign=played)
    assert [str(each) for each in played.chapters.all()][3:] == [
        "Chapter 4: Fair winds",
        "Chapter 5",
    ]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"voyage": 9}, "no voyage 9"),
        ({"steps": [3, 99]}, "no steps 3 to 99"),
        ({"steps": [2, 4]}, "in an earlier chapter"),
        ({"last_step": 1}, "not among its steps"),
    ],
)
def test_a_chapter_that_names_what_is_not_there_is_refused(gm, played, change, fault):
    data = content(played)
    data["parts"]["chapters"][1]["spans"][0] |= change
    with pytest.raises(BadExport, match=fault):
        imported(gm, json.dumps(data).encode())
    assert Chapter.objects.count() == 3

"""Reads of chapters and their recaps."""

from dataclasses import dataclass
from datetime import date

from recaps import pictures
from recaps.models import Chapter


@dataclass(frozen=True, slots=True)
class Recap:
    """All that players may know of a chapter. `text` is plain text."""

    title: str
    text: str
    played_on: date
    png: bytes | None


def published(chapter_id: int) -> Recap | None:
    """None if the chapter is unpublished or gone. It draws the picture, so call it from a job."""
    chapter = Chapter.objects.filter(pk=chapter_id, published=True).first()
    if chapter is None:
        return None
    return Recap(str(chapter), chapter.recap, chapter.played_on, pictures.png(chapter))

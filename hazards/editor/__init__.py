"""The forms in which a GM changes a pack. Each sheet is one page."""

from hazards.editor.arising import ArisingSheet
from hazards.editor.crew import CrewSheet
from hazards.editor.long_voyage import EncountersSheet, LongVoyageSheet
from hazards.editor.posts import PostsSheet
from hazards.editor.sheet import Sheet
from hazards.editor.wind import ClimatesSheet, WindSheet

SHEETS: dict[str, type[Sheet]] = {
    "frequency": ArisingSheet,
    "posts": PostsSheet,
    "crew": CrewSheet,
    "wind": WindSheet,
    "climates": ClimatesSheet,
    "long-voyage": LongVoyageSheet,
    "encounters": EncountersSheet,
}

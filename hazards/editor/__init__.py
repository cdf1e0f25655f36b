"""The forms in which a GM changes a pack. Each class is one page."""

from hazards.editor.arising import ArisingPage
from hazards.editor.cargo import CargoPage
from hazards.editor.chase import ChasePage
from hazards.editor.crew import CrewPage
from hazards.editor.long_voyage import EncountersPage, LongVoyagePage
from hazards.editor.open_sea import OpenSeaPage
from hazards.editor.page import EditorPage
from hazards.editor.ports import YardAndWorkPage
from hazards.editor.posts import PostsPage
from hazards.editor.seasons import SeasonsPage
from hazards.editor.traffic import TrafficPage
from hazards.editor.wind import ClimatesPage, WindPage

PAGES: dict[str, type[EditorPage]] = {
    "frequency": ArisingPage,
    "posts": PostsPage,
    "crew": CrewPage,
    "wind": WindPage,
    "climates": ClimatesPage,
    "long-voyage": LongVoyagePage,
    "open-sea": OpenSeaPage,
    "seasons": SeasonsPage,
    "cargo": CargoPage,
    "yard": YardAndWorkPage,
    "encounters": EncountersPage,
    "traffic": TrafficPage,
    "chase": ChasePage,
}

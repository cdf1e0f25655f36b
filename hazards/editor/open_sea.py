"""The figures of anchoring, reefing, the skipper's standing orders and sighting."""

from collections.abc import Iterator

from campaigns.distances import DistanceField, label
from campaigns.fields import AmountField
from hazards.editor.blocks import PartForm
from hazards.editor.controls import any_number, number, skill
from hazards.editor.hazard import DutyForm
from hazards.editor.page import Card, EditorPage
from hazards.engine import limits
from hazards.engine.packs.schema import Pack
from hazards.fields import DiceField


class AnchorRulesForm(PartForm):
    rest_gain = number("Quality from a day’s rest")
    rest_up_to_quality = any_number("While quality is at most")
    mend = DiceField(label="HP mended in each component")
    caulk = DiceField(label="Seaworthiness regained")


class SearchForm(DutyForm):
    dc = number("DC")
    days = number("Days found", "For everybody aboard.")
    days_on_failure = number("On a failure")


class SkipperForm(PartForm):
    reefed_strength_percent = number("Reefed, the wind counts, %")
    reefed_run_percent = number("Reefed, her run is, %")
    capsizes_from = number("A fumble capsizes from strength", "Below it, she runs aground.")
    repair_under_hull_percent = number("Anchor to repair under hull, %")
    repair_under_seaworthiness_percent = AmountField(0, label="Or under seaworthiness, %")


class PlacesForm(PartForm):
    range = DistanceField(
        0,
        limits.MILES,
        label=label("Sighted from, {units}"),
        help_text="Unless a place has its own range.",
    )


class ShoreForm(PartForm):
    sight = DistanceField(0, limits.MILES, label=label("Land is in sight within, {units}"))
    stand_off = DistanceField(0, limits.MILES, label=label("A run ends short of it by, {units}"))
    damage = DiceField(label="Hull damage when she strikes")


class OthersForm(PartForm):
    sight = DistanceField(0, limits.MILES, label=label("Another ship is met within, {units}"))
    fog_sight = DistanceField(0, limits.MILES, label=label("In fog, {units}"))
    scent = DistanceField(0, limits.MILES, label=label("A hunter has the scent within, {units}"))
    skill = any_number("Her usual skill")


class StandingJobsForm(PartForm):
    lookout_percent = number("With a lookout, the range is, %")
    fish_skill = skill()
    fish_dc = number("DC of fishing")
    catch = DiceField(label="Rations caught")


class OpenSeaPage(EditorPage):
    title = "The open sea"
    anchor = "anchoring"
    tables = ("anchor", "skipper", "places", "shore", "others", "standing_jobs")

    def lay_out(self) -> Iterator[Card]:
        yield Card("Rest and repair at anchor", [self.fields(AnchorRulesForm, "anchor", "anchor")])
        yield Card("Watering", [self.fields(SearchForm, "water", "anchor", "water")])
        yield Card("Foraging", [self.fields(SearchForm, "forage", "anchor", "forage")])
        yield Card("The skipper’s choice", [self.fields(SkipperForm, "skipper", "skipper")])
        yield Card("Places", [self.fields(PlacesForm, "places", "places")])
        yield Card("Land", [self.fields(ShoreForm, "shore", "shore")])
        yield Card("Other ships", [self.fields(OthersForm, "others", "others")])
        jobs = self.fields(StandingJobsForm, "standing_jobs", "standing_jobs")
        yield Card("Standing jobs", [jobs])

    @classmethod
    def summary(cls, pack: Pack) -> str:
        return "Work at anchor, reefing, standing orders, places, land, other ships and jobs"

from hazards.engine.commands import EncounterNow
from voyages.forms.base import OrderForm


class EncounterNowForm(OrderForm):
    title = "Encounter now"
    submit = "Draw one"

    def command(self) -> EncounterNow:
        return EncounterNow()

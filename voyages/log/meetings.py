"""Other ships, in words."""

from common.measures import distance
from hazards.engine.events.others import HadTheScent, LandHidHer, OrdersOpened, SailSighted
from hazards.engine.others import A_STRANGER
from voyages.log.aloud import aloud
from voyages.log.sentences import sentence
from voyages.log.telling import Telling
from voyages.log.words import QUARTERS, stopped

_RESPONSES = {"stand_on": ", and stood on", "hail": ", and hailed her", "chase": "", "flee": ""}
_TASKS = {
    "lie": "was ordered to lie still",
    "sail": "was ordered to sail",
    "patrol": "was sent on patrol",
    "hunt": "was sent out to hunt her",
    "away": "left these waters",
}


@sentence.register
def _sail_sighted(event: SailSighted) -> str:
    seen = f"They sighted {event.name or A_STRANGER} to the {QUARTERS[event.bearing]}"
    # Only the GM's copy has her.
    truly = (
        [f"She was {event.ship['name']}, unknown to the players."]
        if event.ship and not event.name
        else []
    )
    return " ".join([f"{seen}{_RESPONSES[event.response]}.", *_told(event), *truly])


@aloud.register
def _sail_aloud(event: SailSighted, telling: Telling) -> str:
    topic = "sail_known" if event.name else "sail_strange"
    seen = telling.phrase(topic, ship=event.name, quarter=QUARTERS[event.bearing])
    # A chase tells its own beginning.
    then = [telling.phrase(f"sail_{event.response}")] if _RESPONSES[event.response] else []
    return " ".join([seen, *_told(event), *then])


def _told(event: SailSighted) -> list[str]:
    colours = f"She flew {event.flag}" if event.flag else ""
    return [stopped(words) for words in (colours, event.told) if words]


@sentence.register
def _orders_opened(event: OrdersOpened) -> str:
    return f"{event.name} {_TASKS[event.task or 'lie']}, unknown to the players."


@sentence.register
def _had_the_scent(event: HadTheScent) -> str:
    return f"{event.name} had the scent, and ended the day {distance(event.off or 0)} off."


@sentence.register
def _land_hid_her(event: LandHidHer) -> str:
    return f"Land lay between, so {event.name} did not have the scent."

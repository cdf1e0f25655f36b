"""Other ships, in words."""

from hazards.engine.events.others import OrdersOpened, SailSighted
from hazards.engine.others import A_STRANGER
from voyages.log.sentences import sentence
from voyages.log.words import QUARTERS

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
    return f"{seen}{_RESPONSES[event.response]}. {event.told}".rstrip()


@sentence.register
def _orders_opened(event: OrdersOpened) -> str:
    return f"{event.name} {_TASKS[event.task or 'lie']}, unknown to the players."

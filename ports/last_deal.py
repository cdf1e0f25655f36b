"""What the port screen's Undo would take back."""

from hazards.engine.commands import Correct, Depart
from hazards.engine.events import all_of
from hazards.engine.events.base import PublicEvent
from hazards.engine.events.port import LayInPort, PrizeSold
from voyages import queries, stored
from voyages.company import deleted_by_undo
from voyages.log.places import Gazetteer
from voyages.log.sentences import sentence
from voyages.log.words import count
from voyages.models import EventRow, Step, Voyage


def last_deal(voyage: Voyage) -> Step | None:
    """Her last order, if it was no edit, and undoing it leaves her here and deletes nothing."""
    last = queries.last_order(voyage)
    before = voyage.steps.filter(number=last.batch - 1).first()
    if isinstance(last.order, Depart | Correct) or before is None or not before.state.in_port:
        return None
    stayed = before.state.route.passed == last.state.route.passed
    return last if stayed and not deleted_by_undo(voyage) else None


def in_words(deal: Step, places: Gazetteer) -> str:
    rows = EventRow.objects.filter(
        step__voyage=deal.voyage_id, step__number__range=(deal.batch, deal.number)
    ).order_by("step__number", "order")
    columns = rows.values_list("kind", "figures", "step__format")
    events = [stored.event_from_row(*row) for row in columns]
    if (days := len(all_of(LayInPort, events))) > 1:
        return f"She lay here for {count(days, 'day')}."
    told = all_of(PrizeSold, events) or all_of(PublicEvent, events)[:2]
    return " ".join(map(sentence, places.names(for_gm=True).events([*told]))) or "Done."

from django import template

from hazards.engine.events import all_of
from hazards.engine.events.chase import ChaseBegan, ChaseRoundRun, GambitTried
from voyages.log.book import Logbook
from voyages.log.sentences import sentence

register = template.Library()


@register.filter
def last_round(book: Logbook) -> str:
    """How the dice fell, which the story leaves out. In mid-round, how its gambit went."""
    pending = book.voyage.read_pending()
    if under_way := pending and book.under_way(pending):
        return " ".join(map(sentence, all_of(GambitTried, under_way.so_far.events)))
    today, told = book.condition.day, list[str]()
    for event in reversed([each for day in book.days(today, today) for each in day.events]):
        if isinstance(event, ChaseBegan) or (told and isinstance(event, ChaseRoundRun)):
            break
        if isinstance(event, GambitTried | ChaseRoundRun):
            told.insert(0, sentence(event))
    return " ".join(told)

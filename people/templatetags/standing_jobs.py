from typing import Any

from django import template

from hazards.engine.crew import Person
from people.jobs import queries
from voyages.log.book import Logbook

register = template.Library()


@register.simple_tag
def standing_job(book: Logbook, officer: Person) -> dict[str, Any]:
    choices = queries.job_choices(book.pack, book.condition.options, officer)
    chosen = queries.code(queries.standing_jobs(book.voyage_id).get(officer.id))
    # A job that they brought from another ship or post may not be open to them here.
    return {"chosen": chosen if chosen in dict(choices) else "", "choices": choices}

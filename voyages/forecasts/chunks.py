"""A forecast as a job: what it is to play, and the playing of one share of it."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from hazards.engine.forecast import forecast
from hazards.engine.forecast_tally import Tally
from hazards.engine.pack import Pack
from hazards.engine.state import State
from voyages.models import Job, Step
from voyages.stored import Stored


@dataclass(frozen=True)
class Case:
    title: str
    note: str
    state: State


@dataclass(frozen=True)
class Question:
    """Whole in itself, so that the voyage may move on while it is being answered."""

    revision: int
    rules_id: str
    seed: str
    runs: int
    runs_a_chunk: int
    most_days: int
    # She as she stands, and then the what-ifs.
    cases: list[Case]

    @property
    def pack(self) -> Pack:
        return Step(rules_id=self.rules_id).pack


QUESTION = Stored(TypeAdapter(Question))
TALLIES = TypeAdapter(list[Tally])


def play(job: Job, number: int) -> bytes:
    question = QUESTION.load(job.details)
    first = number * question.runs_a_chunk
    runs = min(question.runs_a_chunk, question.runs - first)
    pack, seed, most_days = question.pack, question.seed, question.most_days
    return TALLIES.dump_json(
        [
            forecast(pack, case.state, runs, seed, first=first, most_days=most_days)
            for case in question.cases
        ]
    )


def gather(results: list[bytes]) -> bytes:
    wholes, *others = map(TALLIES.validate_json, results)
    for parts in others:
        for whole, part in zip(wholes, parts, strict=True):
            whole.add(part)
    return TALLIES.dump_json(wholes)

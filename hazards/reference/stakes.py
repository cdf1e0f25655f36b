"""Aims and counters."""

from collections.abc import Iterator

from hazards.reference.parts import Entry, ReferenceContext, Section, ruling


def sections(reading: ReferenceContext) -> Iterator[Section]:
    entries: list[Entry] = [
        ruling(
            "An aim’s terms are met when all of them are so at once. She must lie in a harbour, or "
            "come in sight of any other place. Goods and people may be in any ship of her company. "
            "A ship is caught once she is run down, strikes, sinks or is taken."
        ),
        ruling(
            "She has until the end of its last day. The GM says whether it is done, which takes "
            "the goods and pays the reward, or has failed."
        ),
        ruling(
            "A counter stays between 0 and its top. It may rise by 1 every so many days, and by 1 "
            "with each prize. A day counts once, however many ships sail on it."
        ),
    ]
    yield Section("aims", "Aims and counters", entries)

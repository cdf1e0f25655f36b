from hazards.engine.crew import Person


def choices(people: list[Person]) -> list[tuple[str, str]]:
    return [(it.id, f"{it.name} ({it.title})" if it.title else it.name) for it in people]

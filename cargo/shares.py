"""The ship's articles, and what each person has had under them."""

from cargo import logs
from hazards.engine.commands import ShareOut
from hazards.engine.events.cargo import SharePaid
from voyages.models import Step


def last_articles(ship_id: int) -> ShareOut | None:
    steps = Step.objects.filter(voyage__ship=ship_id, undone=False, command__do="share_out")
    step = steps.order_by("voyage", "number").last()
    return step.order if step and isinstance(step.order, ShareOut) else None


def had_in_all(campaign_id: int, ship_id: int, *, for_gm: bool) -> dict[str, tuple[str, float]]:
    """Each person's name and sum, by their id aboard this ship."""
    voyages = logs.campaign_voyages(campaign_id, for_gm=for_gm)
    paying = voyages.filter(pk__in=logs.standing([SharePaid]).values("step__voyage"))
    if not (payments := logs.logged(paying, [SharePaid], for_gm=for_gm)):
        return {}
    latest = voyages.filter(ship=ship_id).last()
    aboard = latest.last_step.state.crew.officers if latest else []
    names = {person.id: person.name for person in aboard}
    ids = {name: id for id, name in names.items()}
    sums: dict[str, float] = {}
    for each in payments:
        paid = each.event
        assert isinstance(paid, SharePaid)
        # An id holds only aboard one ship, so what they had aboard another goes by their name.
        if id := paid.person if each.voyage.ship_id == ship_id else ids.get(paid.name):
            names.setdefault(id, paid.name)
            sums[id] = round(sums.get(id, 0) + paid.amount, 2)
    return {id: (names[id], amount) for id, amount in sums.items()}

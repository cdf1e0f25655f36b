from ships.models import Officer
from voyages.models import Step


def is_in_a_step(officer: Officer) -> bool:
    """Undone steps count too, because Redo would bring the person back."""
    steps = Step.objects.filter(voyage__ship=officer.ship_id).order_by()
    crews = steps.values_list("after__crew__officers", flat=True).distinct()
    return any(each["id"] == officer.key for crew in crews for each in crew)

from django import template
from django.template import RequestContext
from django.urls import reverse

from voyages.models import Voyage

register = template.Library()

TABS = {
    "bridge": "Bridge",
    "voyage-chart": "Chart",
    "voyage-plans": "Plans",
    "voyage-forecast": "Forecast",
    "voyage-rules": "Rules",
    "voyage-export": "Export",
}


@register.simple_tag(takes_context=True)
def voyage_tabs(context: RequestContext, voyage: Voyage) -> list[tuple[str, str, bool]]:
    links = [(label, reverse(name, args=[voyage.pk])) for name, label in TABS.items()]
    links.append(("Players’ link", reverse("campaign-share", args=[voyage.ship.campaign_id])))
    return [(label, href, href == context.request.path) for label, href in links]

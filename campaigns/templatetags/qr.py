import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

QUIET_ZONE = 4


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    rows = segno.make_qr(url, error="m").matrix
    return format_html(
        '<svg viewBox="-{0} -{0} {1} {1}" role="img" aria-label="QR code: {2}" '
        'shape-rendering="crispEdges"><path d="{3}"/></svg>',
        QUIET_ZONE,
        len(rows) + 2 * QUIET_ZONE,
        label,
        "".join(
            f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
        ),
    )

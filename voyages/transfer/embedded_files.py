"""The files that travel inside an export: rule packs and maps."""

import base64
from functools import lru_cache
from io import BytesIO

from PIL import Image

from hazards.engine.packs import read_pack
from voyages.charts import limits
from voyages.charts.images import MapImage

# A campaign's voyages mostly share a few packs.
pack_in = lru_cache(maxsize=32)(read_pack)


def map_in(text: str) -> MapImage:
    """Raises ValueError. The picture is not compressed again, so it loses nothing by the trip."""
    try:
        jpeg = base64.b64decode(text, validate=True)
        image = Image.open(BytesIO(jpeg), formats=["JPEG"])
        fits = max(image.size) <= limits.MAP_SIDE and image.mode == "RGB"
        if fits:
            image.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise ValueError("the picture is damaged") from None
    if not fits:
        raise ValueError(f"a map is a colour JPEG of at most {limits.MAP_SIDE} pixels each way")
    return MapImage(jpeg, *image.size)

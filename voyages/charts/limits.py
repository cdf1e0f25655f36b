"""How large a map may be, and how much a campaign may keep."""

MAP_MEGABYTES = 25
MAP_MEGAPIXELS = 64
# A larger map is kept at this size, which a phone can still show.
MAP_SIDE = 4096
MAP_LEAST_SIDE = 100
MAPS = 20
PORTS = 500

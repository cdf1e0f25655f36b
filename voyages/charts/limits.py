"""How large a map may be, and how much a campaign may keep."""

MAP_MEGABYTES = 100
MAP_MEGAPIXELS = 150
# A larger map is kept at this size, which a phone can still show.
MAP_SIDE = 4096
MAP_LEAST_SIDE = 100
MAPS = 20
PORTS = 500

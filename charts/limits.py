"""How large a map may be, and how much a campaign may keep."""

MAP_MEGABYTES = 100
MAP_MEGAPIXELS = 150
# A picture is read in strips of its whole width, which must fit in memory.
MAP_WIDTH = 20_000
# A larger map is kept at this size, which a phone can still show.
MAP_SIDE = 4096
MAP_LEAST_SIDE = 100
MAPS = 20
# The cap on reading any picture. An AVIF of 10,200 by 6,600 needs most of this memory.
MAP_MEMORY_MEGABYTES = 2_000
MAP_SECONDS = 60
# The sizes at which a map is sent. A page starts with the second, and asks for more as it zooms.
SERVED_SIDES = (512, 1024, 2048, MAP_SIDE)
# A blank chart is this many miles each way.
BLANK_MILES = 20_000

# On one map.
LANES = 50
NOTE_LENGTH = 2_000
FORMER_NAMES = 20
# A rumour's circle has this radius, or this share of a map that is too small for that.
RUMOUR_MILES = 60
RUMOUR_SHARE_OF_MAP = 1 / 6

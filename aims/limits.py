"""How much a campaign may have at stake."""

AIMS = 300
OPEN_AIMS = 50
COUNTERS = 50
PLANS = 200
NOTE_LENGTH = 2_000

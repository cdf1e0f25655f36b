"""How much a voyage may hold. The engine's own limits are in `hazards.engine.limits`."""

BATCH_DAYS = 60
STILL_DAYS = 3
STEPS = 20_000
# Of stored JSON. It keeps every voyage small enough to be exported and imported again.
HISTORY_BYTES = 64_000_000
CHANGES_IN_A_PAUSE = 50
# Redo may bring back each change, and then the waiting step itself.
UNDONE_PAUSES = CHANGES_IN_A_PAUSE + 1
PLANS = 200
NOTE_LENGTH = 10_000
HEADLINE_LENGTH = 120
NOTES = 5_000
ENTRY_LENGTH = 2_000
ENTRIES_A_MINUTE = 6
BONUS_EDITS = 20
CHOICES = 8
POINTS_A_MINUTE = 10
POINTING_MILES = 10_000

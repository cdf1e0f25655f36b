from campaigns.calendars import Calendar, LeapRule, Month

TIDAL = Calendar(
    months=(
        Month(name="Frost", days=30),
        Month(name="Midwinter", days=1, festival=True),
        Month(name="Thaw", days=30),
        Month(name="Moot", days=0, leap_days=1, festival=True),
        Month(name="Harvest", days=20),
        Month(name="Yule", days=3, festival=True),
    ),
    leap=LeapRule(every=4),
)

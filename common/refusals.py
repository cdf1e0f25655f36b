class Refusal(Exception):
    """What was asked cannot be done, and nothing was changed. The message tells the user why."""


class Stale(Refusal):
    """Whoever asked was looking at a page older than what is stored."""

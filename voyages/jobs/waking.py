import threading

from django.conf import settings
from django.dispatch import Signal

PATIENCE_SECONDS = 0.5

# Sent only when Redis is set up. Without it, `runjobs` finds work by polling.
work_added = Signal()


def wake_a_worker() -> None:
    if not settings.REDIS_URL:
        return
    # No socket timeout covers looking up the host's name, so the wait is on a thread.
    sending = threading.Thread(target=work_added.send, args=[None], daemon=True)
    sending.start()
    sending.join(PATIENCE_SECONDS)

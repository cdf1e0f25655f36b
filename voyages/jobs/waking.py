import threading

from django.conf import settings

PATIENCE_SECONDS = 0.5


def wake_a_worker() -> None:
    """Tells Celery that there is work. With no Redis, `runjobs` finds it by looking."""
    if not settings.REDIS_URL:
        return
    # Only an installation with Redis pays for importing Celery.
    from shipslog.celery import send_work

    # No socket timeout covers looking up the host's name, so the wait is on a thread.
    sending = threading.Thread(target=send_work, daemon=True)
    sending.start()
    sending.join(PATIENCE_SECONDS)

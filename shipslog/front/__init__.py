"""The ASGI front, which does all waiting on an event loop so that Django's threads only work."""

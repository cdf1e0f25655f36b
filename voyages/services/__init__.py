"""Every write to a voyage. Each service holds her lock, and raises Refusal or Stale."""

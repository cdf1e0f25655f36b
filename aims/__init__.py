"""What is at stake in a campaign: aims, counters, and the plans that wait for them."""

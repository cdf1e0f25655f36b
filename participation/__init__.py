"""What players choose for themselves: a standing job, and their advice at dawn."""

"""Playing the rest of a voyage many times, to find its odds."""

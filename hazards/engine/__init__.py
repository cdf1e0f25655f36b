"""The rules of a voyage. Nothing here reads a clock, a database or a global random."""

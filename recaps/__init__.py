"""Chapters, which end with each game session, and their recaps."""

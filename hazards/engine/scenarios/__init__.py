"""Scenario files: reading one, playing it, and checking what it expects."""

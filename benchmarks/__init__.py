"""Shipslog's speed, as ratios within one run. docs/benchmarks.md gives the method."""

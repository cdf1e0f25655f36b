"""Each part of the rulebook, as functions that change a step."""

"""Other ships: those that the GM puts on the chart, and those that the party has met."""

"""Reading a voyage. Every page and export is made from a GmLogbook or a PlayersLogbook."""

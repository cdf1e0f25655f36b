"""The ship's company: their pages and fates, and a mutiny's suspects."""

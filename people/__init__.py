"""The ship's company: their pages and fates, a mutiny's faces, and a fight's cost."""

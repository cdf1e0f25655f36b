"""What the bridge offers and shows. Other features add theirs through `registry`."""

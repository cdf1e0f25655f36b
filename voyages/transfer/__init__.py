from voyages.transfer import rewrites  # noqa: F401  It registers its part of an export.

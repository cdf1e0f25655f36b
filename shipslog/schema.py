from collections.abc import Iterable

from django.db.migrations.loader import MigrationLoader


def is_newer(applied: Iterable[tuple[str, str]]) -> bool:
    """Whether a database has had a migration that this version has never heard of."""
    migrations = MigrationLoader(None).disk_migrations
    squashed = {old for migration in migrations.values() for old in migration.replaces}
    return bool(set(applied) - migrations.keys() - squashed)

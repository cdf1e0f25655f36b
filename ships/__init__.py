"""Ships, their components and crews, and readers for other tools' files."""

from common import old_names

old_names.install()

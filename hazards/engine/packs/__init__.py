"""Rule packs: what one holds, how it is checked, and its TOML file."""

from hazards.engine.packs.files import (
    BUILT_IN,
    MOST_BYTES,
    built_in,
    pack_data,
    pack_from,
    read_pack,
    write_pack,
)

__all__ = [
    "BUILT_IN",
    "MOST_BYTES",
    "built_in",
    "pack_data",
    "pack_from",
    "read_pack",
    "write_pack",
]

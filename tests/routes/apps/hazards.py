from hazards.engine.packs import built_in, write_pack
from tests.routes.table import ITS_GMS, form, pages

PACK = {"file": ("ours.toml", write_pack(built_in("standard")).encode())}

ROUTES = [
    pages("house-pack rules-reference rules-download", ITS_GMS),
    form("house-rules", ITS_GMS, PACK),
    form("house-rules-copy", ITS_GMS, {"base": "standard"}, on="house-rules"),
    form("house-pack-rename", ITS_GMS, {"name": "Ours"}, on="house-pack"),
    form("house-pack-replace", ITS_GMS, PACK, on="house-pack"),
    form("house-pack-delete", ITS_GMS, on="house-pack"),
    form("house-hazard-new", ITS_GMS, {"about-name": "Whirlpool"}),
    form("house-hazard", ITS_GMS),
    form("house-hazard-remove", ITS_GMS, on="house-hazard"),
    form("house-part", ITS_GMS),
]

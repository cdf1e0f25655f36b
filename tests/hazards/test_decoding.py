import pytest

from hazards.engine.packs import read_pack


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("海図", "utf-8"), ("海図", "utf-8-sig"), ("Θήρα", "utf-16"), ("Ærø’s", "cp1252")],
)
def test_a_pack_reads_the_same_however_it_was_saved(name, encoding):
    assert read_pack(f'extends = "none"\nname = "{name}"'.encode(encoding)).name == name

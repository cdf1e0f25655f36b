import pytest

from common import csv_files


@pytest.mark.parametrize("before", ["", " ", "\t", "\r\n"])
def test_a_formula_stays_text_behind_white_space(before):
    assert csv_files.lines([[f"{before}=1+1", -2]]) == "'=1+1,-2\r\n"

import os
import shutil

import pytest


def need_program(*names):
    """The path of the first of these on PATH. With none, skip the test; in CI, fail it."""
    for name in names:
        if path := shutil.which(name):
            return path
    return lacking(f"{names[0]} is not installed")


def lacking(reason):
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(f"{reason}, and CI must run every test", pytrace=False)
    pytest.skip(reason)

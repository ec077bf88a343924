import os

import pytest


def needs(present, what):
    """Skip a test whose system piece is missing, except in CI, where that is a failure."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")

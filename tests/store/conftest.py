import pytest


@pytest.fixture
def folder(box, tmp_path):
    """Holds one round won, and a second that waits for a choice."""
    box("T T T 7 T 9 6 8", state=tmp_path / "state").press("100A 10A B A").close()
    return tmp_path / "state"

import pytest

from tests.strategy.shell import Shell


@pytest.fixture
def shell(capsys):
    return Shell(capsys)

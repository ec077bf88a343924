import json

import pytest

from bjbox.cli import invoke
from scripts.running import NOTHING_WIRED, Running


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Running(tmp_path_factory.mktemp("press"), NOTHING_WIRED) as box:
        yield box


@pytest.fixture
def press(running):
    running.press("~# 1 A")  # a new shoe
    return lambda *words: invoke(["press", *words, "--state", str(running.state)])


def test_json_gives_the_simulators_line_for_each_key(press, capsys):
    def lines():
        fields = ("key", "mode", "lcd", "leds", "digits", "running_count", "cards_seen", "advice")
        printed = map(json.loads, capsys.readouterr().out.splitlines())
        return [{field: line[field] for field in fields} for line in printed]

    assert press("#", "8,8 6", "3 b", "--json") == 0
    pressed = lines()
    invoke(["sim", "--mode", "advisor", "--keys", "#8863B", "--json"])
    assert pressed == lines()
    assert [line["advice"] for line in pressed[3:5]] == ["split", "double"]


def test_people_get_the_last_screen(press, capsys):
    assert press("#060") == 0
    assert capsys.readouterr().out.count("│") == 4


@pytest.mark.parametrize(
    ("words", "cause"), [(["5 5 x"], "'x' is not a key"), ([], "quote them"), (["5~"], "ends in ~")]
)
def test_a_bad_script_presses_nothing(press, running, capsys, words, cause):
    assert press(*words) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert running["cards_seen"] == 0

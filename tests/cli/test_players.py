import json

import pytest

from bjbox.cli import invoke


def players(capsys, folder, *flags):
    assert invoke(["players", "--json", "--state", str(folder), *flags]) == 0
    return [(each["seat"], each["name"]) for each in json.loads(capsys.readouterr().out)]


def test_names_given_to_a_stopped_box_are_there_when_it_starts(box, capsys, tmp_path):
    assert players(capsys, tmp_path, "--join", "Ann", "--join", "Zoë") == [(1, "Ann"), (2, "Zoë")]
    changes = ("--rename", "ZOË", "[b]Bo", "--leave", "p1", "--practise", "[B]bo")
    assert players(capsys, tmp_path, *changes) == [(1, "[b]Bo"), (None, "Ann")]
    assert invoke(["players", "--state", str(tmp_path)]) == 0
    assert "[b]Bo" in capsys.readouterr().out
    player = box(state=tmp_path)
    assert (player.lcd[0], player["student"]) == ("[b]Bo Bank=$_", 2)


def test_someone_can_join_and_practise_in_one_command(box, capsys, tmp_path):
    players(capsys, tmp_path, "--join", "Ann", "--join", "Bob", "--practise", "bob")
    assert box(state=tmp_path)["student"] == 2


def test_several_players_are_renamed_at_once(capsys, tmp_path):
    players(capsys, tmp_path, "--join", "Al", "--join", "Bo")
    changes = ("--rename", "P1", "Ann", "--rename", "Bo", "Al")
    assert players(capsys, tmp_path, *changes) == [(1, "Ann"), (2, "Al")]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--leave", "Al"], "nobody is called 'Al'; the players are P1"),
        (["--join", "x" * 99], "a name has 12 letters at most; give a shorter one"),
        (["--rename", "P1", "Al", "--rename", "p1", "Bo"], "gives P1 two names"),
        (["--join", "\u3164"], "nothing in that name can be seen"),
        (["--join", "c2"], "the computers' names; give another"),
        ([f"--join=Guest {n}" for n in range(7)], "7 seats are taken; someone must leave"),
        (["--leave", "Ann"], "the last player cannot leave"),
    ],
)
def test_a_change_that_cannot_be_made_is_one_line_and_changes_nothing(
    capsys, tmp_path, flags, cause
):
    assert invoke(["players", "--state", str(tmp_path), "--join", "Ann", *flags]) == 2
    assert cause in capsys.readouterr().err
    assert players(capsys, tmp_path) == [(1, "P1")]

import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from bjbox.cli import COMMANDS, invoke
from bjbox.config import default_state_path


def lines(capsys, *arguments):
    assert invoke(["sim", "--json", *arguments]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_line_of_json_after_each_key(capsys):
    printed = lines(capsys, "--keys", "100a 10A b", "--cards", "10, k, Q, 7")
    assert [line["key"] for line in printed] == list("100A10AB")
    promised = {
        "key": "B",
        "mode": "play",
        "lcd": ["YOU WIN!!! +$10 ", "$110     A=again"],
        "leds": ["win"],
        "digits": "2017",
        "banks": [110],
        "running_count": -3,
        "cards_seen": 4,
        "advice": None,
    }
    assert {field: printed[-1][field] for field in promised} == promised
    assert not default_state_path().exists()


def test_a_state_folder_carries_the_game_on(capsys, tmp_path):
    state = ("--state", str(tmp_path / "state"))
    lines(capsys, "--keys", "100A 10A", "--cards", "T T T 7", *state)
    lines(capsys, "--keys", "#060", "--mode", "ADVISOR", *state)
    assert lines(capsys, "--keys", "4", *state)[-1]["advice"] == "stand"
    assert lines(capsys, "--keys", "B", "--mode", "play", *state)[-1]["banks"] == [110]
    assert lines(capsys, "--keys", "A", "--cards", "A 9 K", *state)[-1]["banks"] == [125]


@pytest.mark.parametrize(
    ("mode", "keys"), [("play", "100A10A*B#BA"), ("advisor", "47#060B5C")], ids=["play", "advisor"]
)
def test_a_script_split_at_every_key_prints_the_same(capsys, tmp_path, mode, keys):
    first = ("--mode", mode, "--cards", "8S 6D 8H TC KD KC 9S AS 5H KH 5D")
    whole = lines(capsys, "--keys", keys, *first)
    state = ("--state", str(tmp_path / "state"))
    parts = lines(capsys, "--keys", keys[0], *first, *state)
    for key in keys[1:]:
        parts += lines(capsys, "--keys", key, *state)
    assert parts == whole


def test_a_terminal_without_the_suits_gets_question_marks():
    command = [sys.executable, "-m", "bjbox", "sim", "--keys", "9A9A", "--cards", "KS 9D 6H 8C"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "latin-1"}, capture_output=True
    )
    assert (done.returncode, b"P1 K?6?" in done.stdout) == (0, True)


def test_a_rule_given_by_flag_cannot_be_changed_on_the_menu(capsys):
    assert lines(capsys, "--keys", "~#61A", "--rule", "decks=2")[-1]["lcd"][0] == "Set by --rule   "


def test_without_json_it_draws_the_last_screen(capsys):
    assert invoke(["sim", "--keys", "25"]) == 0
    assert "│Bank=$25_       │" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("sim --keys 1X", "'X' is not a key"),
        ("sim --keys 1~", "ends in ~"),
        ("sim --keys " + "1" * 20_001, "over 20,000 characters"),
        ("sim --keys 1 --cards 11", "'11' reads as a total"),
        ("sim --keys 1 --cards A,A,A,A,A --rule decks=1", "that many of A"),
        ("sim --keys 1 --rule dex=1", "'dex' is not a rule; use decks,"),
        ("sim --keys 1 --rule decks", "--rule takes KEY=VALUE"),
        ("sim --keys 1 --mode poker", "'poker' is not one of"),
        ("sim --keys 1 --config /nowhere.toml", "/nowhere.toml: No such file"),
        ("sim --keys 1 --state /dev/null/x", "cannot use /dev/null/x for saved data"),
        ("sim", "needs a terminal"),
        ("simulate", "No such command 'simulate'"),
        ("history --last 0", "--last"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_gets_one_line(capsys, arguments, complaint):
    assert invoke(arguments.split()) != 0
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert complaint in printed.err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_takes_a_configuration_file(capsys, command):
    assert invoke([command, "--help"]) == 0
    assert "--config FILE" in capsys.readouterr().out


def test_version(capsys):
    assert invoke(["--version"]) == 0
    assert capsys.readouterr().out == f"bjbox {version('bjbox')}\n"


def test_shell_completion(capsys, monkeypatch):
    monkeypatch.setenv("_BJBOX_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "bjbox sim --mode ad")
    monkeypatch.setenv("COMP_CWORD", "3")
    with pytest.raises(SystemExit):
        invoke([])
    assert capsys.readouterr().out == "plain,advisor\n"

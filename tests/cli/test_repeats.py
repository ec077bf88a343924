"""Each option of each command either uses all the values that it is given, or refuses them."""

import click
import pytest

from bjbox.cli import COMMANDS, bjbox, invoke

OPTIONS = [
    pytest.param(command, option, id=f"{name} {option.opts[0]}")
    for name in COMMANDS
    for command in [bjbox.get_command(click.Context(bjbox), name)]
    for option in command.params
    if isinstance(option, click.Option) and (option.secondary_opts or not option.is_flag)
]


def twice(option):
    if option.is_flag:
        return [option.opts[0], option.secondary_opts[0]]
    return [word for value in "23" for word in (option.opts[0], *[value] * option.nargs)]


@pytest.mark.parametrize(("command", "option"), OPTIONS)
def test_no_value_of_a_repeated_option_is_dropped(command, option, capsys, monkeypatch):
    received = {}
    monkeypatch.setattr(command, "callback", lambda **values: received.update(values))
    if option.multiple and option.nargs == 1:
        monkeypatch.setattr(option, "type", click.STRING)
    monkeypatch.setattr(option, "callback", None)
    for each in command.params:
        monkeypatch.setattr(each, "required", False)
    status = invoke([command.name, *twice(option)])
    if option.multiple:
        assert (status, len(received[option.name])) == (0, 2)
    else:
        [line] = capsys.readouterr().err.splitlines()
        assert (status, received) == (2, {})
        assert option.opts[0] in line and "give one" in line


def test_the_same_value_twice_does_no_harm():
    assert invoke(["edge", "--json", "--json", "--tc=-1", "--tc", "-1"]) == 0


def test_one_rule_cannot_have_two_values(capsys):
    assert invoke(["config", "--rule", "decks=2", "--rule", "Decks = 2"]) == 0
    assert invoke(["config", "--rule", "decks=2", "--rule", "Decks=6"]) == 78
    assert "rules.decks is set twice" in capsys.readouterr().err

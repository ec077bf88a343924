"""The game's commands on the control socket."""

import asyncio
import json

import pytest

from bjbox.blackjack import Action
from bjbox.cli import invoke as bjbox
from bjbox.errors import Refused
from bjbox.game.commands import Bet, BuyIn, Card, Choose, Undo
from bjbox.remote.address import socket_address
from tests.remote.served import on_a_loop, served


@on_a_loop
async def test_a_round_is_played_by_commands_and_a_refusal_keeps_the_connection(tmp_path):
    async with served(tmp_path, "table.pace = 0", "T 9 T 8", "play") as box:
        with pytest.raises(Refused, match="Buy in first"):
            await box.shell.ask(Bet(1, 10))
        await box.shell.ask(BuyIn(1, 100))
        status = await box.shell.ask(Bet(1, 10))
        assert {"do": "choose", "action": "stand", "player": 1} in status["legal"]
        status = await box.shell.ask(Choose(Action.STAND, position=status["position"]))
        assert (status["banks"], status["lcd"][0].strip()) == ([110], "YOU WIN!!! +$10")


def test_a_numbered_command_acts_once_and_is_answered_alike_after_a_restart(box, tmp_path):
    def send(command, number):
        player.sim.run(player.daemon.send(command, numbered=("phone", number)))

    player = box(mode="advisor", state=tmp_path)
    for _ in range(2):
        with pytest.raises(Refused, match="Nothing to undo"):
            send(Undo(), 1)
        send(Card("5"), 2)
        assert player.restart()["cards_seen"] == 1


@on_a_loop
async def test_a_script_that_is_killed_while_it_waits_its_turn_presses_nothing(tmp_path):
    async with served(tmp_path, "") as box:
        first = box.shell.play("2" * 20)
        await anext(first)
        with socket_address(tmp_path) as address:
            _, writer = await asyncio.open_unix_connection(address)
        writer.write(b'{"do": "press", "keys": "0"}\n')
        await writer.drain()
        writer.close()
        assert len([status async for status in first]) == 19
        [status] = [status async for status in box.shell.play("3")]
        assert status["cards_seen"] == 21


@on_a_loop
async def test_a_script_whose_client_has_only_finished_writing_is_played(tmp_path):
    async with served(tmp_path, "") as box:
        with socket_address(tmp_path) as address:
            reader, writer = await asyncio.open_unix_connection(address)
        writer.write(b'{"do": "press", "keys": "23"}\n')
        writer.write_eof()
        assert json.loads((await reader.read()).splitlines()[-1])["cards_seen"] == 2
        assert await box.shell.status()
        writer.close()


def test_the_shell_seats_a_player_at_the_running_box_and_names_refused_keys(run, capsys):
    box = run("", "--mode", "play")
    assert bjbox(["players", "--state", str(box.state), "--join", "Ann"]) == 0
    assert bjbox(["press", "--state", str(box.state), "A 5"]) == 0
    assert "key 1, A, was refused: Type your bank" in capsys.readouterr().err
    assert box["lcd"][0].strip() == "Ann Bank=$5_"

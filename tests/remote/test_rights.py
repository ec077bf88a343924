"""Numbered commands on the WebSocket, and what each browser may do and be told."""

import hashlib
import json

import pytest

from bjbox.cli import invoke as bjbox
from bjbox.game import commands
from bjbox.game.commands import Answer, Bet, BuyIn, Card, Join, Next, Start
from bjbox.remote.messages import Allow, Pair, Revoke
from bjbox.remote.pairings import Pairings
from bjbox.schema import settings_of
from bjbox.settings import Settings
from scripts.running import PAIRING, PANEL
from tests.remote.served import ask, hear, on_a_loop, served

QUICKLY = PAIRING + "table.pace = 0\n"


@pytest.fixture(autouse=True)
def _no_long_scenes(monkeypatch):
    monkeypatch.setattr("bjbox.game.dealt.SHUFFLE_SECONDS", 0.01)
    monkeypatch.setattr("bjbox.ui.box.DOUBLE_PRESS_SECONDS", 0)


async def paired(box, host=False):
    code = (await box.shell.ask(Pair(host)))["code"]
    await box.web.post("/api/pair", json={"code": code})
    return await box.web.ws_connect("/api/live")


async def refusal(socket, **message):
    return (await ask(socket, **message)).get("error")


async def keys(socket, script):
    """The refusal of the first key that is refused."""
    for number, key in enumerate(script.split()):
        if error := await refusal(socket, key=key, sender=script, n=number + 1):
            return error
    return None


async def table_of_two(box):
    """A host with no seat, and guests who are Ann and Bob."""
    host, ann, bob = [await paired(box) for _ in range(3)]
    for player, (socket, who) in enumerate(((ann, "Ann"), (bob, "Bob")), start=1):
        assert not await refusal(socket, do="join", who=who)
        assert not await refusal(socket, do="sit", who=who)
        assert not await refusal(socket, do="buy_in", player=player, amount=100)
    return host, ann, bob


@on_a_loop
async def test_a_numbered_command_acts_once_on_any_socket_and_a_bad_one_is_answered(tmp_path):
    async with served(tmp_path) as box:
        for again in ({}, {"repeated": True}):
            live = await box.web.ws_connect("/api/live")
            assert await refusal(live, do="undo", sender="a", n=1) == "Nothing to undo"
            done = await ask(live, do="card", card="5", sender="a", n=2)
            assert done == {"sender": "a", "n": 2, **again}
            assert not await refusal(live, key="6", sender="a", n=3)
        assert "amount" in await refusal(live, do="bet", player=1, amount=-5, sender="a", n=4)
        assert "'fold'" in await refusal(live, do="fold")
        assert (await box.shell.status())["cards_seen"] == 2


@on_a_loop
async def test_a_seat_acts_for_its_own_player_alone_by_command_or_by_key(tmp_path):
    async with served(tmp_path, QUICKLY, "T 9 T T 9 8", "play") as box:
        host, ann, bob = await table_of_two(box)
        assert await refusal(bob, do="sit", who="ann") == "Another phone has that seat"
        for message in (
            {"do": "bet", "player": 1, "amount": 5},
            {"do": "buy_in", "player": 1, "amount": 5},
            {"do": "rename", "player": 1, "to": "Fool"},
            {"do": "sit_out", "player": 1},
            {"do": "leave", "player": 1},
            {"do": "join", "who": "Cy"},
            {"do": "deal"},
            {"key": "5", "sender": "digit", "n": 1},
            {"key": "C", "sender": "clear", "n": 1},
        ):
            assert await refusal(bob, **message) == "That is for another player", message
        assert await refusal(bob, do="free_seat", player=1) == "Only a host can do that"
        assert not await keys(ann, "5 A")
        assert not await refusal(bob, do="bet", player=2, amount=10)
        await box.daemon.ready()
        for message in ({}, {"player": 1}, {"player": 2}):
            assert await refusal(bob, do="choose", action="hit", **message) == "Not your turn"
        assert await keys(bob, "A") == "Not your turn"
        await bob.send_json({"key": "A"})
        assert await refusal(bob, do="switch", to="quick") == "After this round"
        assert not await refusal(ann, do="choose", action="stand")
        assert await refusal(host, do="choose", action="stand") == "Not your turn"
        assert not await refusal(bob, do="choose", action="stand")
        await box.daemon.ready()
        assert (await box.shell.status())["banks"] == [105, 100]
    assert Pairings(tmp_path).seats.keys() == {1, 2}


@on_a_loop
async def test_a_host_that_takes_a_seat_bets_for_nobody_else_but_still_runs_the_table(tmp_path):
    async with served(tmp_path, QUICKLY, mode="play") as box:
        host, _, bob = await table_of_two(box)
        assert not await refusal(host, do="free_seat", player=2)
        assert await refusal(bob, do="bet", player=2, amount=5) == "Take a seat first"
        assert not await refusal(host, do="sit", who="Bob")
        assert await refusal(host, do="bet", player=1, amount=5) == "That is for another player"
        assert not await refusal(host, do="sit_out", player=1)


@on_a_loop
async def test_a_guest_cannot_wipe_set_or_shut_down_until_it_is_allowed(tmp_path):
    async with served(tmp_path, QUICKLY, mode="play") as box:
        box.daemon.box._can_power_off = True
        _, ann, _ = await table_of_two(box)
        host_id, ann_id, _ = [each["id"] for each in Pairings(tmp_path).listed()]
        for message in (
            {"do": "set", "values": {"rules.decks": 1}},
            {"do": "restore", "section": "rules"},
            {"do": "preset", "name": "kitchen"},
            {"do": "new_game"},
            {"do": "undo_new_game"},
            {"do": "allow", "id": ann_id},
            {"do": "revoke", "id": host_id},
        ):
            assert await refusal(ann, **message) == "Only a host can do that", message
        assert await refusal(ann, do="pair", host=True)
        for script in ("~# 6 1 A", "~# 7 A", "~# C R 2 5 8 0 A"):
            assert await keys(ann, script) == "Only a host can do that", script
        status = await box.shell.status()
        assert (status["banks"], status["rules"]["decks"]) == ([100, 100], 6)
        assert not box.daemon.box.powering_off
        await box.shell.ask(Allow(ann_id))
        assert not await refusal(ann, do="preset", name="kitchen")


@on_a_loop
async def test_a_guest_trains_only_as_its_own_player(tmp_path):
    async with served(tmp_path, QUICKLY, mode="trainer") as box:
        _, ann, bob = await table_of_two(box)
        assert await refusal(bob, do="start", drill="counting") == "That is for another player"
        assert not await refusal(bob, do="practise", player=2)
        assert not await refusal(bob, do="start", drill="real deck")
        assert await refusal(ann, do="next", mode="trainer") == "That is for another player"


@on_a_loop
async def test_a_seated_host_answers_for_nobody_else_but_any_friend_keys_real_cards(tmp_path):
    async with served(tmp_path, QUICKLY, mode="trainer") as box:
        host, ann, bob = await table_of_two(box)
        assert not await refusal(ann, do="start", drill="real table")
        assert not await refusal(bob, do="card", card="5")
        assert not await refusal(ann, do="next")
        assert not await refusal(host, do="free_seat", player=2)
        assert not await refusal(host, do="sit", who="Bob")
        assert await refusal(host, do="answer", number=1) == "That is for another player"
        assert not await refusal(host, do="start", drill="flash")
        assert await refusal(host, do="choose", action="hit") == "That is for another player"


@on_a_loop
async def test_a_guest_sees_neither_a_hosts_code_nor_the_list_of_browsers(tmp_path):
    async with served(tmp_path, QUICKLY) as box:
        _, guest = await paired(box), await paired(box)
        await box.shell.ask(Pair(host=True))
        await guest.send_json({"key": "~#"})
        await guest.send_json({"do": "follow", "topics": ["browsers"]})
        told = await hear(guest, lambda told: "done" in told)
        await box.daemon.ready()
        assert "browsers" not in told and not box.daemon.box.framing.invitation.code
        third = await paired(box, host=True)
        assert not (await third.receive_json())["me"]["guest"]


@on_a_loop
async def test_browsers_that_paired_with_version_1_are_hosts(tmp_path):
    old = [
        {"id": f"0000000{n}", "name": token, "address": "192.168.1.23", "paired": 1798751040}
        | {"sha256": hashlib.sha256(token.encode()).hexdigest()}
        for n, token in enumerate(("first", "second"))
    ]
    (tmp_path / "pairings.json").write_text(json.dumps({"version": 1, "pairings": old}))
    async with served(tmp_path, PAIRING) as box:
        cookie = {"Cookie": f"bjbox-{box.panel.listener.port}=second"}
        live = await box.web.ws_connect("/api/live", headers=cookie)
        assert not await refusal(live, do="set", values={"rules.decks": 1})
        await paired(box)
    *kept, new = json.loads((tmp_path / "pairings.json").read_text())["pairings"]
    assert kept == [each | {"guest": False} for each in old] and new["guest"]


def test_rights_are_listed_and_changed_in_the_shell_with_the_box_stopped(tmp_path, capsys):
    pairing = {"id": "5c1f09be", "name": "Ann", "address": "::1", "paired": 0, "sha256": ""}
    (tmp_path / "pairings.json").write_text(json.dumps({"version": 1, "pairings": [pairing]}))
    for flag, rights in (("--restrict", "guest"), ("--allow", "host")):
        assert bjbox(["pair", "--state", str(tmp_path), flag, "5C1F09BE"]) == 0
        assert capsys.readouterr().out.split()[-3:] == [rights, "::1", "Ann"]
    assert bjbox(["pair", "--state", str(tmp_path), "--host", "--list"]) == 2


@on_a_loop
async def test_unpairing_a_browser_frees_its_seat(tmp_path):
    async with served(tmp_path, QUICKLY, mode="play") as box:
        host, _, _ = await table_of_two(box)
        await box.shell.ask(Revoke(Pairings(tmp_path).seats[1]))
        assert not await refusal(host, do="sit", who="Ann")


@pytest.mark.parametrize(
    ("toml", "mode", "steps"),
    [
        ("", "trainer", [Start("real table"), Card("5 5 5"), Next(), Answer(0), Next()]),
        (
            "trainer.ask_count = 1",
            "play",
            [Join("Ann"), BuyIn(1, 99), Bet(1, 5), commands.Choose("stand"), Answer(9), Next()],
        ),
    ],
    ids=["a real table", "the coach"],
)
@on_a_loop
async def test_recent_mistakes_do_not_give_a_hidden_count_away(tmp_path, toml, mode, steps):
    async with served(tmp_path, PANEL + "table.pace = 0\n" + toml, "5 T 6 7", mode) as box:
        for step in steps:
            await box.shell.ask(step)
        live = await box.web.ws_connect("/api/live")
        await live.send_json({"do": "follow", "topics": ["history"]})
        mistakes = (await hear(live, lambda told: "history" in told))["history"]["mistakes"]
        assert (mistakes[0]["asked"], mistakes[0]["right"]) == ("running count", None)
        assert {each["count"] for each in mistakes} == {""}


@on_a_loop
async def test_the_form_has_every_setting_and_takes_each_back_as_it_gave_it(tmp_path):
    async with served(tmp_path) as box:
        live = await box.web.ws_connect("/api/live")
        await live.send_json({"do": "follow", "topics": ["form", "settings"]})
        told = await hear(live, lambda told: "done" in told)
        names = [field["name"] for field in told["form"]["fields"] if field["label"]]
        assert names == list(settings_of(Settings))
        for number, (name, value) in enumerate(told["settings"]["values"].items(), start=1):
            assert not await refusal(live, do="set", values={name: value}, n=number), name

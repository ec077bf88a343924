"""Each connection looks at an activity of its own, and waits for no other."""

import asyncio

import pytest

from bjbox.blackjack import Action
from bjbox.game.actors import ADVISOR, PLAY, Activity, Actor
from bjbox.game.commands import Answer, Bet, BuyIn, Card, Choose, Hint, Join, Leave, Rename, Start
from bjbox.game.view import GameView
from bjbox.store.saver import Saver
from tests.remote.served import ask, hear, on_a_loop, served
from tests.remote.test_rights import QUICKLY, refusal, table_of_two

ANN, BOB = Actor(1, host=False), Actor(2, host=False)


async def status_after(socket, **message):
    """The status that comes with the answer, which must be a success that changed it."""
    await socket.send_json(message | {"sender": "looking"})
    told = await hear(socket, lambda told: "done" in told)
    assert "error" not in told["done"], told["done"]
    return told["status"]


@on_a_loop
async def test_two_people_drill_while_the_host_enters_a_real_hand(tmp_path):
    async with served(tmp_path, QUICKLY) as box:
        host, ann, bob = await table_of_two(box)
        for command in ({"do": "my_hand"}, {"do": "card", "card": "T 6"}):
            assert not await refusal(host, **command)
        position = (await box.shell.status())["position"]
        for player, (phone, drill) in enumerate(((ann, "flash"), (bob, "true count")), start=1):
            opened = await status_after(phone, do="open", to="trainer")
            assert (opened["mode"], opened["student"], opened["drill"]) == ("trainer", player, None)
            assert (await status_after(phone, do="start", drill=drill))["drill"]["name"] == drill
        assert not await refusal(host, do="card", card="T", position=position)
        assert not await refusal(bob, do="answer", number=99)
        assert not await refusal(ann, do="choose", action="stand")
        await box.daemon.ready()
        status, records = await box.shell.status(), box.daemon.engine.game.records
        assert (status["mode"], status["advice"], status["student"]) == ("advisor", "hit", 1)
        assert [[*records.of(who).tally.sources] for who in (1, 2)] == [["flash"], ["true count"]]
        assert (await status_after(bob, do="open"))["mode"] == "advisor"


@on_a_loop
async def test_a_drill_goes_on_after_a_restart_from_another_phone_or_the_keypad(tmp_path):
    with Saver(tmp_path) as saver:
        async with served(tmp_path, QUICKLY, saver=saver) as box:
            _, _, bob = await table_of_two(box)
            await ask(bob, do="open", to="trainer")
            asked = (await status_after(bob, do="start", drill="true count"))["question"]
    with Saver(tmp_path) as saver:
        async with served(tmp_path, mode="trainer", saver=saver) as box:
            other = await box.web.ws_connect("/api/live")
            status = await status_after(other, do="open", to="trainer", player=2)
            assert (status["question"], (await box.shell.status())["drill"]) == (asked, None)
            *_, status = [status async for status in box.shell.play("9 2")]
            assert status["question"] == asked


@on_a_loop
async def test_bad_input_is_answered_in_a_sentence_with_the_forms_own_names(tmp_path):
    async with served(tmp_path, mode="play") as box:
        live = await box.web.ws_connect("/api/live")
        for message, sentence in (
            ({"do": "bet", "player": 1, "amount": -5}, "the amount cannot be -5; use a whole"),
            ({"do": "bet", "player": 1}, "the amount is missing; give a whole number"),
            ({"do": "set", "values": {"table.currency": "EUR"}}, "Currency must be one sign"),
            ({"do": "set", "values": {"advisor.mine": [13]}}, "My seats cannot be 13; use a"),
            ({"do": "plan", "top": 1000}, "the top cannot be 1000; use a whole number from 0 to"),
            ({"do": "choose", "action": "fold"}, 'the action cannot be "fold"; use one of hit,'),
        ):
            assert (await ask(live, **message))["sentence"].startswith(sentence)
        done = await ask(live, do="bet", player=1, amount=5)
        assert [done[part] for part in ("code", "error", "sentence")] == [
            "no_bank",
            "Buy in first",
            "buy in before you bet",
        ]


def send(player, command, actor, activity):
    """Returns the seconds that it took to be obeyed."""
    began = player.sim.loop.time()
    player.sim.run(player.daemon.send(command, actor, activity))
    return player.sim.loop.time() - began


def test_the_coachs_question_and_hint_are_for_whoever_played(box):
    player = box("T 9 6 8", toml="trainer.ask_count = 1").send(Join()).send(Leave(1))
    player.send(BuyIn(2, 100)).send(Bet(2, 10))
    send(player, Hint(), BOB, PLAY)
    status = player.wait(0.1).daemon.view.status(BOB, PLAY)
    assert (status.advice, status.values) == (Action.HIT, {})
    assert player.daemon.view.status(ANN, PLAY).advice is None
    player.send(Choose(Action.STAND))
    assert player.daemon.view.status(ANN, PLAY).question is None
    send(player, Answer(0), BOB, PLAY)
    records = player.daemon.engine.game.records
    assert ("coach" in records.of(2).tally.sources, records.of(1).tally.sources) == (True, {})


def test_a_question_lapses_when_its_player_leaves(box):
    player = box("T T 9 T T 8", toml="trainer.ask_count = 1\ntable.seats = 2")
    assert player.press("100A 100A 10A 10A B B")["question"]
    assert player.send(Leave(1)).send(Bet(2, 5))["hands"][0]["stake"] == 5


def test_a_real_decks_clock_runs_on_under_the_menu(box):
    player = box(mode="trainer").press("5 A").wait(39).press("~# C").wait(1).press("A")
    assert player["drill"]["seconds"] == pytest.approx(42, abs=0.7)


def test_a_real_deck_that_a_restart_interrupted_is_not_timed(box, tmp_path):
    player = box(mode="trainer", state=tmp_path).press("5 A").wait(40).restart().wait(3)
    assert player.press("A 0A 7 A").lcd[1] == "Not timed"


def test_nothing_from_a_phone_waits_for_the_lcds_title_or_for_another_activity(box):
    player = box(toml="table.seats = 2\ntable.pace = 2").press("100A 100A 10A 10").tap("A")
    assert player["paused"]
    assert send(player, Start("flash"), BOB, Activity("trainer", 2)) == 0
    assert send(player, Rename(2, "Bob"), BOB, PLAY) == 0
    assert send(player, Card("5"), BOB, ADVISOR) == 0
    player.sim.settle()
    assert player.press("~# 4").tap("4").lcd[0] == "RC=running count"
    assert send(player, Rename(2, "Rob"), Actor(), None) == 0


def test_a_slow_question_holds_up_only_its_own_activity(box):
    player = box(mode="advisor", toml="table.seats = 2")
    player.sim.solver.decision_seconds = 30
    player.press("# 0 6").tap("0")
    card = player.sim.loop.create_task(player.daemon.send(Card("4"), ANN, ADVISOR))
    assert send(player, Start("true count"), BOB, Activity("trainer", 2)) == 0
    assert send(player, Answer(0), BOB, Activity("trainer", 2)) == 0 and not card.done()
    player.sim.run(asyncio.wait_for(card, 31))
    assert player["hands"][0]["total"] == 20


def test_a_status_is_built_once_for_each_change(box, monkeypatch):
    player, built, build = box("T 9 2 8 2 2").press("100A 10A"), [], GameView._status
    monkeypatch.setattr(GameView, "_status", lambda *args: built.append(1) or build(*args))
    player.sim.solver.decision_seconds = 5
    assert (player.tap("A").wait(4)["hands"][0]["total"], len(built)) == (14, 1)
    assert len(player.wait(10) and built) == 2, "and once more when the solver has answered"

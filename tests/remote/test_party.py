"""Who each phone is, and going on without someone who has walked off."""

import asyncio
from itertools import product

import pytest
from playwright.sync_api import expect

from bjbox.blackjack import Action
from bjbox.game.actors import PLAY, Actor
from bjbox.game.commands import Bet, BuyIn, Choose, Join, PassOver, SitOut
from bjbox.remote.messages import Pair
from bjbox.remote.pairings import Pairings
from scripts.running import PAIRING
from tests.game.playing import Playing, send_solving
from tests.remote.pages import action, button, hand, join, show, tap
from tests.remote.served import hear, on_a_loop, served
from tests.remote.test_phones_menu import open_phones, press

QUICKLY = PAIRING + "table.pace = 0\n"
ANN = Actor(1, host=False)


@pytest.fixture(autouse=True)
def _no_waits(monkeypatch):
    monkeypatch.setattr("bjbox.game.dealt.SHUFFLE_SECONDS", 0.01)
    monkeypatch.setattr("bjbox.ui.box.DOUBLE_PRESS_SECONDS", 0)
    monkeypatch.setattr("bjbox.remote.panel.limits.MESSAGES", (10**6, 10**6))


def two_players(cards):
    return Playing(cards, table_seats=2, table_pace=0).send(BuyIn(1, 100), BuyIn(2, 100))


def can_pass_over(game, seconds, actor=ANN):
    game.engine.start_clocks(game.engine.view.now + seconds)
    return game.engine.view.status(actor, PLAY).allows(PassOver(2))


def test_a_player_has_a_minute_from_the_first_bet_and_a_lost_phone_has_15_seconds():
    game = two_players("")
    assert not can_pass_over(game, 500)
    game.send(Bet(1, 5))
    assert [can_pass_over(game, seconds) for seconds in (59, 1)] == [False, True]
    assert not can_pass_over(game, 0, Actor(None, host=False)), "who is only watching"
    game.send(SitOut(2), SitOut(2, out=False))
    game.engine.note_gone({2: game.engine.view.now + 10})
    assert [can_pass_over(game, seconds) for seconds in (24, 1)] == [False, True]


def test_passing_over_declines_insurance_stands_split_hands_and_grades_nothing():
    game = two_players("T 8 A T 8 7 2 3").send(Bet(1, 5), Bet(2, 10), Choose(Action.DECLINE))
    assert can_pass_over(game, 60)
    send_solving(game.engine, PassOver(2), None, ANN)
    game.send(Choose(Action.STAND))
    assert can_pass_over(game, 0), "he is not waited for twice"
    game.send(Choose(Action.SPLIT))
    assert [can_pass_over(game, seconds) for seconds in (1, 59)] == [False, True]
    graded = game.game.records.of(2).tally.sources
    send_solving(game.engine, PassOver(2), None, ANN)
    assert [each.total for each in game.status.hands] == [20, 10, 11]
    assert (game.status.banks, game.status.players[1].state) == ((105, 80), "sitting out")
    assert game.game.records.of(2).tally.sources == graded


class Phone:
    """A paired browser, which can vanish and come back."""

    @classmethod
    async def paired(cls, box, code=None):
        phone, code = cls(), code or (await box.shell.ask(Pair()))["code"]
        answer = await box.web.post("/api/pair", json={"code": code})
        box.web.cookie_jar.clear()
        phone.box, phone.cookie = box, answer.headers["Set-Cookie"].split(";")[0]
        return await phone.connect()

    async def connect(self, **options):
        headers = {"Cookie": self.cookie}
        self.socket = await self.box.web.ws_connect("/api/live", headers=headers, **options)
        self.told = await self.socket.receive_json()
        return self

    async def do(self, do=None, **fields):
        """Returns the code of the refusal, if there is one."""
        await self.socket.send_json({"do": do, **fields} if do else fields)
        self.told |= await hear(self.socket, lambda told: "done" in told)
        return self.told["done"].get("code")

    async def sees(self, wanted):
        while not wanted(self.told):
            self.told |= await self.socket.receive_json()

    async def me(self):
        await self.do("stop_plan")
        return self.told["me"]


async def seated(box, *names):
    phones = []
    for player, who in enumerate(names, start=1):
        phones.append(phone := await Phone.paired(box))
        for do, fields in (("join", {"who": who}), ("sit", {"who": who})):
            assert not await phone.do(do, **fields)
        assert not await phone.do("buy_in", player=player, amount=1000)
    return phones


STAGES = ("before betting", "after betting", "at their turn", "after a hit", "at the result")
KEYPADS = 4


@on_a_loop
async def test_twenty_rounds_go_on_while_each_player_vanishes_at_each_stage(tmp_path, monkeypatch):
    monkeypatch.setattr("bjbox.game.play.absent.GONE_SECONDS", 0.02)
    monkeypatch.setattr("bjbox.ui.play.home.after_the_round", lambda ctx: ())
    async with served(tmp_path, QUICKLY, mode="play") as box:
        phones = dict(enumerate(await seated(box, "Host", "Bob", "Cy"), start=1))
        await box.shell.ask(Join("Gran"))
        await box.shell.ask(BuyIn(KEYPADS, 1000))
        passed_over = set()
        for number, (absent, stage) in enumerate(product((1, 2, 3, KEYPADS), STAGES), start=1):
            # The keypad has no connection to lose, so only the idle time can pass it over.
            idle = 0.02 if absent == KEYPADS else 60
            monkeypatch.setattr("bjbox.game.play.absent.IDLE_SECONDS", idle)
            before = (await box.shell.status())["banks"][absent - 1]
            if await one_round(box, phones, absent, stage):
                passed_over.add((absent, stage))
            status = await box.shell.status()
            assert box.daemon.engine.game.records.totals.net.steps == number
            own = [each for each in status["hands"] if each["player"] == absent]
            staked = [] if stage == "before betting" else [(10, None)]
            assert [(each["stake"], each["insurance"]) for each in own] == staked
            assert status["banks"][absent - 1] == before + sum(each["net"] for each in own)
            if absent == KEYPADS:
                await box.shell.ask(SitOut(absent, out=False))
            else:
                assert (await phones[absent].connect()).told["me"]["player"] == absent
                assert not await phones[absent].do("sit_out", player=absent, out=False)
        assert {who for who, _ in passed_over} == {1, 2, 3, KEYPADS}
        assert {stage for _, stage in passed_over} == set(STAGES[:-1])


async def one_round(box, phones, absent, stage):
    """Returns whether the others had to pass over the absent player."""
    other, gone, passed = phones[absent % 3 + 1], False, False

    async def reach(now):
        nonlocal gone
        if now == stage and not gone:
            gone = True
            await (phones[absent].socket.close() if absent in phones else asyncio.sleep(0))

    async def act(who, keys, do, **fields):
        if who == KEYPADS:
            assert not (await press(box, keys))["refused"]
        else:
            assert not await phones[who].do(do, player=who, **fields)

    async def pass_over():
        for do, fields in (("bet", {"amount": 99}), ("choose", {"action": "double"})):
            assert await other.do(do, player=absent, **fields)
        offer = {"do": "pass_over", "player": absent}
        await other.sees(lambda told: offer in told["status"]["legal"])
        assert not await other.do(**offer)
        return True

    await reach("before betting")
    for who in sorted((1, 2, 3, KEYPADS), key=lambda who: who != absent):
        if not (who == absent and gone):
            bet = phones[who].do("bet", player=who, amount=10) if who in phones else None
            await (bet or box.shell.ask(Bet(who, 10)))
        await reach("after betting")
    if stage == "before betting":
        passed = await pass_over()
    while True:
        await box.daemon.ready()
        legal = [each for each in (await box.shell.status())["legal"] if each["do"] == "choose"]
        if not legal:
            break
        who, play = legal[0]["player"], "decline" if legal[0]["action"] == "insure" else "stand"
        if who == absent:
            await reach("at their turn")
        if who == absent and gone:
            passed = await pass_over()
        elif who == absent and stage == "after a hit" and play == "stand":
            await act(who, "A", "choose", action="hit")
            await reach("after a hit")
        else:
            await act(who, "B" if play == "stand" else "C", "choose", action=play)
    await reach(stage)
    return passed


@on_a_loop
async def test_a_phone_that_falls_silent_has_been_gone_since_it_was_last_heard(
    tmp_path, monkeypatch
):
    async with served(tmp_path, QUICKLY, mode="play") as box:
        ann, bob = await seated(box, "Ann", "Bob")
        await bob.socket.close()
        monkeypatch.setattr("bjbox.remote.panel.server.PING_SECONDS", 0.2)
        await bob.connect(autoping=False)
        await ann.sees(lambda told: told["me"]["connected"] == [1, 2])
        await ann.do("stop_plan")
        await ann.sees(lambda told: told["me"]["connected"] == [1])
        await box.daemon.ready()
        assert asyncio.get_running_loop().time() - box.daemon.engine.view.absences.gone[2] >= 0.3


@on_a_loop
async def test_a_bank_is_taken_over_only_with_a_yes_or_by_the_same_phone(tmp_path):
    async with served(tmp_path, QUICKLY, mode="play") as box:
        host, bob = await seated(box, "Host", "Bob")
        await box.shell.ask(Join("Gran"))
        await box.shell.ask(BuyIn(3, 50))
        eve = await Phone.paired(box)
        for yes in (False, True):
            assert await eve.do("sit", who="gran") == "needs_a_yes"
            assert await eve.do("rename", player=3, to="Fool") == "no_seat"
            [claim] = (await host.me())["to_answer"]
            assert await eve.do("consent", id=claim["id"]) == "hosts_only"
            assert not await host.do("consent", id=claim["id"], yes=yes)
            assert (await eve.me())["player"] == (3 if yes else None)

        assert not await host.do("free_seat", player=2)
        assert await eve.do("sit", who="Bob") == "needs_a_yes"
        assert (await bob.me())["was"] == 2 and not await bob.do("sit", who="Bob")

        assert await eve.do("share") == "needs_a_yes"
        assert (await open_phones(box))["lcd"][0].strip() == "Shared screen?"
        assert await eve.do(key="A", n=1) == "hosts_only"
        await press(box, "A")
        await eve.sees(lambda told: told["me"]["shared"])
        assert not await eve.do("bet", player=3, amount=5)
        assert await eve.do("bet", player=2, amount=5) == "another_players"
    assert len(Pairings(tmp_path).shared) == 1


@on_a_loop
async def test_the_menu_gives_a_hosts_code_that_no_guest_can_see(tmp_path):
    async with served(tmp_path, QUICKLY) as box:
        _, guest = await Phone.paired(box), await Phone.paired(box)
        await open_phones(box)
        assert await guest.do(key="1", n=1) == "hosts_only"
        word, code = (await press(box, "1"))["lcd"][1].split(": ")
        await press(box, "C ~#")
        heard = []
        await guest.socket.send_json({"do": "stop_plan"})
        while "done" not in (message := await guest.socket.receive_str()):
            heard.append(message)
        assert "For hosts only" in str(heard) and code.strip() not in str(heard)
        assert word == "Host" and not (await Phone.paired(box, code)).told["me"]["guest"]


@on_a_loop
async def test_a_browser_is_told_what_became_of_its_invitation(tmp_path):
    async with served(tmp_path, QUICKLY) as box:
        host, made = await Phone.paired(box), []
        for _ in range(3):
            await host.do("pair")
            made.append(host.told["done"]["invitation"])
            if len(made) == 2:
                await Phone.paired(box, made[-1]["code"])
        for last in ("good", "expired"):
            codes = (await host.me())["codes"]
            assert [codes[each["id"]] for each in made] == ["replaced", "used", last]
            box.panel.codes._clock = lambda: float("inf")


def test_a_host_keeps_her_bank_when_a_friend_arrives_and_goes_on_when_he_leaves(
    serve, visit, monkeypatch
):
    monkeypatch.setattr("bjbox.game.play.absent.GONE_SECONDS", 0)
    box = serve(cards="T T 9 T T 9", mode="play", base=QUICKLY)
    ann = visit(box, box.code())
    tap(ann, "Pair", "$500")
    bob = visit(box, box.code())
    tap(bob, "Pair", "P1")
    expect(bob.get_by_text("this needs a yes")).to_be_visible()
    tap(ann, "No")
    expect(ann.get_by_text("You keep your bank of $500")).to_be_visible()
    join(ann, "Ann")
    join(bob, "Bob")
    tap(bob, "$100", "Add $5", "Bet")
    tap(ann, "Add $25", "Deal")
    expect(hand(ann, "Ann")).to_contain_text("$500")
    bob.goto("about:blank")
    action(ann, "Stand").click()
    expect(ann.locator(".call")).to_contain_text("Waiting for Bob (gone)")
    expect(action(ann, "Stand")).to_be_disabled()
    tap(ann, "Stand for Bob")
    expect(ann.locator(".call")).to_contain_text("You win $25")
    tap(ann, "Add $5")
    expect(ann.get_by_label("Bet", exact=True)).to_have_value("30")
    show(ann, "players")
    expect(ann.locator("ul.people b")).to_have_text(["Ann", "Bob"])
    tap(ann, "Add")
    expect(ann.get_by_role("alert")).to_contain_text("Type a name")
    tap(ann, "Edit Bob", "Rename", "Free the seat from its phone", "Edit Bob", "Leave the table")
    expect(button(ann, "Edit Bob")).to_be_hidden()
    bob.go_back()
    tap(bob, "I am Bob")
    expect(hand(bob, "Bob")).to_contain_text("$105")
    expect(button(bob, "Clear")).to_be_visible()

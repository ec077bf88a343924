import json

import pytest

from bjbox.errors import Refused
from bjbox.remote import codes, pairings
from bjbox.remote.messages import Pair, Paired, Revoke
from bjbox.remote.pairings import Pairings
from scripts.running import PAIRING
from tests.remote.served import close_code, on_a_loop, served


def other_than(code):
    return "000000" if code != "000 000" else "000001"


async def lcd_after(box, script):
    [_ async for _ in box.shell.play(script)]
    await box.daemon.ready()
    return "\n".join((await box.shell.status())["lcd"])


@pytest.mark.parametrize("typed", ["{} {}", "{}{}", " {}-{}\r\n", "{}\u00a0{}"])
def test_a_code_works_once_however_it_is_typed(typed):
    office = codes.Codes()
    office.issue()
    guess = typed.format(*office.current.split())
    office.redeem(guess)
    with pytest.raises(Refused, match="no code is valid"):
        office.redeem(guess)


def test_a_code_lasts_two_minutes():
    now = 0
    office = codes.Codes(lambda: now)
    office.issue()
    now = 119
    code, now = office.current, 121
    with pytest.raises(Refused, match="no code is valid"):
        office.redeem(code)


def test_five_wrong_guesses_end_a_code_and_a_slip_is_no_guess():
    office = codes.Codes()
    office.issue()
    code = office.current
    for slip in ("", "12345", "1234567", "abcdef", "١٢٣٤٥٦"):
        with pytest.raises(Refused, match="6 digits"):
            office.redeem(slip)
    for cause in ("left: 4", "left: 3", "left: 2", "left: 1", "too many"):
        with pytest.raises(Refused, match=cause):
            office.redeem(other_than(code))
    with pytest.raises(Refused, match="no code is valid"):
        office.redeem(code)


@on_a_loop
async def test_a_stranger_can_neither_see_nor_press_nor_touch_the_lcd(tmp_path):
    async with served(tmp_path, PAIRING) as box:
        assert (await box.web.get("/api/status")).status == 401
        cookie = {"Cookie": f"bjbox-{box.panel.listener.port}=made-up"}
        assert (await box.web.get("/api/status", headers=cookie)).status == 401
        live = await box.web.ws_connect("/api/live")
        await live.send_json({"key": "5"})
        assert (await live.receive()).data == 4401
        assert await (await box.web.post("/api/code")).json() == {}
        assert await lcd_after(box, "#060") == "T6 16 v T   TC-1\nHIT          >ME"
        assert box.panel.codes.current is None


@on_a_loop
async def test_the_menu_shows_a_code_only_for_a_waiting_browser_and_one_for_each_press(tmp_path):
    async with served(tmp_path, PAIRING) as box:
        assert "Pair" not in await lcd_after(box, "~#")
        await box.web.post("/api/code")
        lcd = await lcd_after(box, "~#")
        code = box.panel.codes.current
        assert f"Pair: {code}" in lcd
        assert "Pair" not in await lcd_after(box, "C")
        await lcd_after(box, "~#")
        for _ in range(codes.GUESSES):
            assert (await box.web.post("/api/pair", json={"code": other_than(code)})).status == 403
        await box.web.post("/api/code")
        box.daemon.wake()
        assert "Pair" not in await lcd_after(box, "")
        assert box.panel.codes.current is None
        assert "Pair" in await lcd_after(box, "#")


@on_a_loop
async def test_revoking_cuts_that_browser_and_no_other(tmp_path):
    async with served(tmp_path, PAIRING) as box:
        sockets = []
        for name in ("first", "second"):
            code = (await box.shell.ask(Pair()))["code"]
            response = await box.web.post("/api/pair", json={"code": code, "name": name})
            [cookie] = response.cookies.values()
            assert cookie["httponly"] and cookie["samesite"] == "Strict"
            assert cookie.value not in (tmp_path / "pairings.json").read_text()
            sockets.append(await box.web.ws_connect("/api/live"))
        first, second = (await box.shell.ask(Paired()))["pairings"]
        await box.shell.ask(Pair())
        assert await box.shell.ask(Revoke(first["id"].upper())) == {"revoked": 1}
        assert await close_code(sockets[0]) == 4401
        assert (await box.web.get("/api/status")).status == 200
        assert box.panel.codes.current is None
        assert Pairings(tmp_path).listed() == [second]


@on_a_loop
async def test_a_name_is_kept_as_plain_short_text():
    kept = Pairings(None)
    for name in ("\x1b[2JAnn's\r\nphone", "", "x" * 99):
        await kept.add(name, "127.0.0.1")
    assert [each["name"] for each in kept.listed()] == ["[2JAnn's phone", "A browser", "x" * 40]


@on_a_loop
async def test_pairings_are_limited():
    kept = Pairings(None)
    for _ in range(pairings.MAX_PAIRINGS):
        await kept.add("", "127.0.0.1")
    with pytest.raises(Refused, match="--revoke"):
        await kept.add("", "127.0.0.1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "damaged"), ('{"version": 1}', "damaged"), ('{"version": 3}', "newer bjbox")],
)
@on_a_loop
async def test_a_file_that_cannot_be_used_is_kept_until_all_are_revoked(tmp_path, text, cause):
    file = tmp_path / "pairings.json"
    file.write_text(text)
    kept = Pairings(tmp_path)
    with pytest.raises(Refused, match=cause):
        await kept.add("", "127.0.0.1")
    assert file.read_text() == text
    await kept.revoke("all")
    token = await kept.add("", "127.0.0.1")
    assert Pairings(tmp_path).find(token) and not Pairings(tmp_path).find("")
    assert json.loads(file.read_text())["version"] == 2


@on_a_loop
async def test_a_disk_that_fails_stops_neither_pairing_nor_revoking(tmp_path, caplog):
    kept = Pairings(tmp_path)
    (tmp_path / "pairings.new").mkdir()
    tokens = [await kept.add("", "127.0.0.1") for _ in range(2)]
    assert "pair again after a restart" in caplog.text
    with pytest.raises(Refused, match="the next start will undo this"):
        await kept.revoke(kept.listed()[0]["id"])
    assert [bool(kept.find(token)) for token in tokens] == [False, True]

"""From the first release, with something of everything saved, to this work tree."""

import json
import re
import shlex
import time
from types import SimpleNamespace

import pytest

from scripts.vm.guest import wait_for
from tests.appliance.in_guest.installed import CONFIG, INSTALL, overridden, passing_key

FIRST = "/mnt/first-release"
DATABASE = "/var/lib/bjbox/bjbox.db"
PANEL = "keypad.enabled = false\npanel.enabled = true\npanel.always_pair = true\n"
"""Under emulation, scanning the keypad would take half of the guest's time."""
GAME = ("mode", "banks", "hands", "dealer", "unseen", "rules", "running_count", "advice")


@pytest.fixture(scope="module")
def before():
    """What the first release had, for the later tests to look for."""
    return SimpleNamespace()


def kept(old, new):
    """`new` cut down to the fields of `old`, since a later version may add some."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: kept(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(kept, old, new))
    return new


def game(status):
    return {name: status[name] for name in GAME}


def record(box):
    commands = "bjbox stats --json; bjbox history --json; bjbox config --json"
    text, decoder, parts = box.as_pi(commands), json.JSONDecoder(), []
    while text:
        part, end = decoder.raw_decode(text)
        parts.append(part)
        text = text[end:].lstrip()
    stats, history, config = parts
    totals = {name: stats[name] for name in ("rounds", "net", "wagered", "accuracy", "drills")}
    chosen = {name: each for name, each in config["settings"].items() if each["source"] == "menu"}
    pairings = box.ask({"do": "paired"})
    return {"totals": totals, "history": history, "chosen": chosen, "pairings": pairings}


def http(guest, request, cookie="", body=""):
    """The status code and the headers of the panel's answer."""
    headers = f"Host: 127.0.0.1:8021\r\nCookie: {cookie}\r\nContent-Length: {len(body)}"
    text = shlex.quote(f"{request} HTTP/1.0\r\n{headers}\r\n\r\n{body}")
    answer = guest.run(f"exec 3<>/dev/tcp/127.0.0.1/8021; printf %s {text} >&3; cat <&3")
    return int(answer.split()[1]), answer


def sql(guest, statement, file=DATABASE):
    code = "import sqlite3, sys; d = sqlite3.connect(sys.argv[1], isolation_level=None)\n"
    code += "print(*d.execute(sys.argv[2]).fetchone() or ())"
    return guest.run(
        shlex.join(["runuser", "-u", "bjbox", "--", "python3", "-c", code, file, statement])
    )


def finish_round(box):
    while not (status := box.status())["hands"][0]["outcome"] or "A" not in status["keys"]:
        if key := passing_key(status):
            box.press(key)


def finds_everything(box, before):
    wait_for(lambda: box.status()["hands"], "the hand")
    assert kept(before.play, game(box.status())) == before.play
    assert kept(before.record, record(box)) == before.record
    assert http(box.guest, "GET /api/status", before.cookie)[0] == 200
    assert http(box.guest, "GET /api/status")[0] == 401
    assert box.status()["faults"] == {}


def test_the_first_release_is_used_and_left_in_mid_hand(guest, box, before):
    guest.run(f"mkdir /etc/bjbox; printf %s {shlex.quote(PANEL)} >{CONFIG}")
    # That version's start can outlast systemd's usual time-out on a busy host.
    guest.run("echo DefaultTimeoutStartSec=600 >>/etc/systemd/system.conf")
    # Byte-compiling takes minutes under emulation, and this version is thrown away.
    box.as_pi(f"sudo PIP_COMPILE=0 {FIRST}/scripts/install.sh")
    assert box.press("~# 6 1 2")["lcd"][0].split() == ["Decks", "2"]
    box.press("C C C ~# 4 1 1 A A B B A B")
    before.advisor = game(box.press("~# 3 2 3 4 5 5 # 0 6 0"))
    assert before.advisor["advice"] == "stand"

    box.choose("Play")
    box.press("500A 10A")
    for _ in range(4):
        finish_round(box)
        box.press("A")
    while box.status()["keys"].get("D") != "Double":
        finish_round(box)
        box.press("A")
    before.play = game(box.status())

    code = box.ask({"do": "pair"})["code"]
    answer = http(guest, "POST /api/pair", body=json.dumps({"code": code, "name": "A phone"}))[1]
    before.cookie = re.search(r"Set-Cookie: ([^;]+)", answer)[1]
    before.record = record(box)
    assert len(before.record["history"]) >= 4
    assert all(before.record.values())
    assert before.record["totals"]["drills"]
    box.as_pi("bjbox backup /tmp/games.db")


def test_a_failed_upgrade_puts_the_old_data_back_with_the_old_program(guest, box, before):
    """This version converts the saved data, and only then fails."""
    release = guest.run("readlink /opt/bjbox/current")
    fail = f"""
async def report(daemon):
    import sqlite3
    [version] = sqlite3.connect("{DATABASE}").execute("PRAGMA user_version").fetchone()
    raise RuntimeError(f"failing with data of version {{version}}")
"""
    guest.run("cp -r /mnt/bjbox /root/broken")
    guest.run(f"echo {shlex.quote(fail)} >>/root/broken/bjbox/daemon/service.py")
    status, output = guest.attempt("PIP_COMPILE=0 /root/broken/scripts/install.sh")
    assert status == 1
    assert "failing with data of version 2" in output
    assert output.endswith("The previous version is running again.")
    assert guest.run("echo /opt/bjbox/release.* /var/lib/bjbox*") == f"{release} /var/lib/bjbox"
    guest.run(f"cd /etc/systemd/system; for u in bjbox*; do cmp $u {FIRST}/systemd/$u; done")
    assert sql(guest, "PRAGMA user_version") == "1"
    finds_everything(box, before)


def test_an_upgrade_finds_all_of_it(guest, box, before):
    assert "bjbox is running" in box.as_pi(f"sudo {INSTALL}")
    assert sql(guest, "PRAGMA user_version") == "2"
    release = guest.run("readlink /opt/bjbox/current")
    assert guest.run("echo /opt/bjbox/release.* /var/lib/bjbox*") == f"{release} /var/lib/bjbox"
    assert guest.run(f"cat {CONFIG}") == PANEL.strip()
    finds_everything(box, before)


def test_the_games_go_on(box, before):
    finish_round(box)
    assert record(box)["totals"]["rounds"] == before.record["totals"]["rounds"] + 1
    box.choose("Advisor")
    wait_for(lambda: box.status()["advice"], "the advice")
    assert kept(before.advisor, game(box.status())) == before.advisor
    seen = box.status()["cards_seen"]
    assert box.press("C")["cards_seen"] == seen - 1


def test_the_first_releases_examples_still_work(guest, box):
    pages = guest.run(f"cat {FIRST}/README.md {FIRST}/docs/*.md")
    commands = re.findall(r"^\$ (bjbox (?:sim|advise|edge|press) .*)", pages, re.MULTILINE)
    commands += re.findall(r"^(bjbox (?:history|backup).*?)(?:   .*)?$", pages, re.MULTILINE)
    files = re.findall(r"^```toml\n(.*?)^```", pages, re.MULTILINE | re.DOTALL)
    assert (len(commands), len(files)) == (12, 7)
    for command in commands:
        box.as_pi(f"cd; {command} --config /dev/null")
    for text in files:
        box.as_pi(f"cd; echo {shlex.quote(text)} >box.toml; bjbox config --config box.toml")
    box.as_pi(f"/opt/bjbox/current/bin/python -m doctest {FIRST}/docs/python.md")


def test_converting_a_large_backup_may_outlast_the_start_time_out(guest, box, before):
    """The backup is restored by the first release's own recipe."""

    def seconds_to_start():
        guest.run("systemctl stop bjbox")
        began = time.monotonic()
        guest.run("systemctl start bjbox")
        return time.monotonic() - began

    limit = round(2 * seconds_to_start() + 5)
    guest.run(f"systemctl stop bjbox; rm -f {DATABASE}-wal {DATABASE}-shm")
    guest.run(f"install -o bjbox -g bjbox -m 660 /tmp/games.db {DATABASE}")
    copies = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)"
    sql(guest, f"{copies} INSERT INTO log SELECT NULL, at, kind, json, crc FROM n, log")
    with overridden(guest, f"TimeoutStartSec={limit}"):
        assert seconds_to_start() > limit
        assert box.unit("NRestarts") == "0"
        assert kept(before.play, game(box.status())) == before.play

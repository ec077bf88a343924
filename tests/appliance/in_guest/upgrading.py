"""From release 0.2.0, with something of everything saved, to this work tree."""

import json
import shlex
import time
from types import SimpleNamespace

import pytest

from bjbox.store.format import VERSION
from scripts.vm.guest import wait_for
from tests.appliance.in_guest.installed import (
    CONFIG,
    INSTALL,
    PAD,
    Phone,
    UinputPad,
    overridden,
    passing_key,
)
from tests.store.files import long_version_1

OLD = "/mnt/last-release"
DATABASE = "/var/lib/bjbox/bjbox.db"
URL = "http://127.0.0.1:8021"
FILE = f"""\
usb_pad.device = "{PAD}"
keypad.enabled = false
panel.enabled = true
panel.host = "0.0.0.0"
"""
"""Under emulation, scanning the keypad would take half of the guest's time."""
ANN, ZOE = 1, 2
GAME = ("mode", "banks", "hands", "dealer", "unseen", "rules", "count", "running_count", "currency")
TOTALS = ("rounds", "net", "wagered", "accuracy", "drills", "players")


@pytest.fixture(scope="module")
def before():
    """What 0.2.0 had, for the later tests to look for."""
    return SimpleNamespace()


@pytest.fixture(scope="module")
def pad(guest):
    return UinputPad(guest, PAD)


def kept(old, new):
    """`new` cut down to the fields of `old`, since a later version may add some."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: kept(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(kept, old, new))
    return new


def fields(status, *names):
    return {name: status[name] for name in names}


def game(status):
    return fields(status, *GAME, "players", "advice")


def do(box, what, **details):
    status = box.ask({"do": what, **details})
    assert "error" not in status
    return status


def report(box, command):
    return json.loads(box.as_pi(f"bjbox {command} --json"))


def record(box):
    settings = report(box, "config")["settings"]
    return {
        "totals": fields(report(box, "stats"), *TOTALS),
        "history": report(box, "history"),
        "mistakes": report(box, "mistakes"),
        "chosen": {name: it["value"] for name, it in settings.items() if it["source"] != "default"},
        "pairings": do(box, "paired"),
    }


def data_version(guest):
    code = "import sqlite3, sys\n"
    code += "print(*sqlite3.connect(sys.argv[1]).execute('PRAGMA user_version').fetchone())"
    return int(guest.run(f"runuser -u bjbox -- python3 -c {shlex.quote(code)} {DATABASE}"))


def finish_round(box):
    while not (status := box.status())["hands"][0]["outcome"] or "A" not in status["keys"]:
        if key := passing_key(status):
            box.press(key)


def deal_until_zoe_must_play(box):
    while True:
        status = box.press("A")
        while key := passing_key(status):
            if {"do": "choose", "action": "stand", "player": ZOE} in status["legal"]:
                return status
            status = box.press(key)
        finish_round(box)


def only_this_is_installed(guest, checkout):
    release = guest.run("readlink /opt/bjbox/current")
    assert guest.run("echo /opt/bjbox/release.* /var/lib/bjbox*") == f"{release} /var/lib/bjbox"
    units = "sha256sum bjbox*.service bjbox*.path"
    assert guest.run(f"cd /etc/systemd/system; {units}") == guest.run(
        f"cd {checkout}/systemd; {units}"
    )


def finds_everything(box, pad, before):
    wait_for(lambda: box.status()["hands"], "the hand")
    assert kept(before.play, game(box.status())) == before.play
    assert kept(before.record, record(box)) == before.record
    for phone, me in before.phones.items():
        assert kept(me, phone.send()["me"]) == me
    unpaired = r"printf 'GET /api/status HTTP/1.0\r\nHost: 127.0.0.1:8021\r\n\r\n'"
    answer = box.guest.run(f"exec 3<>/dev/tcp/127.0.0.1/8021; {unpaired} >&3; cat <&3")
    assert answer.split()[1] == "401"
    wait_for(lambda: box.status()["faults"] == {}, "a status with no fault")
    pad.press("~#")
    wait_for(lambda: "Advisor" in box.status()["keys"].values(), "the pad to open the menu")
    box.press("C")


def test_the_last_release_is_used_and_left_in_mid_hand_and_mid_drill(guest, box, pad, before):
    guest.run(f"mkdir /etc/bjbox; printf %s {shlex.quote(FILE)} >{CONFIG}")
    # Byte-compiling takes minutes under emulation, and this version is thrown away.
    box.as_pi(f"sudo PIP_COMPILE=0 {OLD}/scripts/install.sh")
    assert box.as_pi("bjbox --version") == "bjbox 0.2.0"
    pad.plug_in()
    box.as_pi("bjbox players --rename P1 Ann --join Zoë")
    do(box, "set", values={"rules.decks": 2, "table.currency": "€", "table.pace": 0})
    box.as_pi("bjbox plan --count zen --play basic --unit 15 --error 0.5 --use")

    before.phones = {}
    for name, player in (("Ann", ANN), ("Zoë", ZOE)):
        phone = Phone(guest, URL, do(box, "pair")["code"])
        me = fields(phone.send({"do": "sit", "who": name})["me"], "id", "guest", "player")
        assert (me["guest"], me["player"]) == (player == ZOE, player)
        before.phones[phone] = me

    box.choose("Advisor")
    before.advisor = game(box.press("2 3 4 5 5 # 0 6 0"))
    assert before.advisor["advice"] == "stand"

    box.choose("Trainer")
    do(box, "practise", player=ZOE)
    do(box, "start", drill="true count")
    assert do(box, "answer", number=99)["correction"]
    do(box, "quit")
    do(box, "start", drill="flash", pack="hard")
    for _ in range(3):
        if do(box, "choose", action="stand")["correction"]:
            do(box, "next")
    status = box.status()
    before.drill = fields(status, "student", "hands", "dealer")
    before.drill["drill"] = fields(status["drill"], "name", "stage")
    assert (status["student"], status["drill"]["stage"]) == (ZOE, "card")

    box.choose("Play")
    box.press("500A 300A 10A 25A")
    for _ in range(3):
        finish_round(box)
        box.press("A")
    finish_round(box)
    before.play = game(deal_until_zoe_must_play(box))
    before.record = record(box)
    assert len(before.record["history"]) >= 4
    assert all(before.record.values())
    assert {"advisor.ramp", "advisor.unit", "rules.decks"} <= before.record["chosen"].keys()
    box.as_pi("bjbox backup /tmp/games.db")


def test_a_failed_upgrade_puts_the_old_data_back_with_the_old_program(guest, box, pad, before):
    """This version converts the saved data, and only then fails."""
    fail = f"""
async def report(daemon):
    import sqlite3
    [version] = sqlite3.connect("{DATABASE}").execute("PRAGMA user_version").fetchone()
    raise RuntimeError(f"failing with data of version {{version}}")
"""
    release = guest.run("readlink /opt/bjbox/current")
    guest.run("cp -r /mnt/bjbox /root/broken")
    guest.run(f"echo {shlex.quote(fail)} >>/root/broken/bjbox/daemon/service.py")
    status, output = guest.attempt("PIP_COMPILE=0 /root/broken/scripts/install.sh")
    assert status == 1
    assert f"failing with data of version {VERSION}" in output
    assert output.endswith("The previous version is running again.")
    assert guest.run("readlink /opt/bjbox/current") == release
    only_this_is_installed(guest, OLD)
    assert guest.run("find /etc/NetworkManager -name '*bjbox*'") == ""
    assert data_version(guest) == 2
    finds_everything(box, pad, before)


def test_an_upgrade_finds_all_of_it(guest, box, pad, before):
    assert "bjbox is running" in box.as_pi(f"sudo {INSTALL}")
    assert data_version(guest) == VERSION
    only_this_is_installed(guest, "/mnt/bjbox")
    states = "systemctl show --value --property LoadState bjbox-pad bjbox-prepare"
    assert guest.run(states).split() == ["not-found", "loaded"]
    guest.run("test -e /etc/NetworkManager/conf.d/bjbox-powersave.conf")
    assert guest.run(f"cat {CONFIG}") == FILE.strip()
    finds_everything(box, pad, before)
    assert report(box, "config")["settings"]["advisor.ramp"]["source"] == "plan"
    assert box.status()["set_aside"] is None


def test_the_hand_the_drill_and_the_real_shoe_go_on(box, before):
    host, guest = before.phones
    stand = {"do": "choose", "action": "stand", "player": ZOE}
    assert len(host.send(stand)["errors"]) == 1
    assert len(guest.send({"do": "set", "values": {"rules.decks": 1}})["errors"]) == 1
    assert guest.send(stand)["errors"] == []
    finish_round(box)
    assert report(box, "stats")["rounds"] == before.record["totals"]["rounds"] + 1

    trainer = {"do": "open", "to": "trainer"}
    assert kept(before.drill, guest.send(trainer)["status"]) == before.drill
    assert guest.send(trainer, {"do": "choose", "action": "stand"})["errors"] == []
    asked = before.record["totals"]["drills"]["flash"]["asked"]
    assert report(box, "stats --player Zoë")["drills"]["flash"]["asked"] == asked + 1

    box.choose("Advisor")
    wait_for(lambda: box.status()["advice"], "the advice")
    shoe = fields(before.advisor, "hands", "dealer", "unseen", "running_count", "advice")
    assert kept(shoe, box.status()) == shoe
    seen = box.status()["cards_seen"]
    assert box.press("C")["cards_seen"] == seen - 1


def test_the_last_releases_backup_is_restored_by_its_own_recipe(box, before):
    box.as_pi("sudo systemctl stop bjbox && bjbox restore /tmp/games.db")
    box.as_pi("sudo systemctl start bjbox")
    assert kept(before.play, game(box.status())) == before.play
    assert kept(before.record, record(box)) == before.record


def test_converting_a_large_backup_of_0_1_0_may_outlast_the_start_time_out(guest, box):
    """The backup is restored by the recipe in that release's manual."""

    def seconds_to_start():
        guest.run("systemctl stop bjbox")
        began = time.monotonic()
        guest.run("systemctl start bjbox")
        return time.monotonic() - began

    rounds = 50_000
    long_version_1(guest.folder / "share/backup", rounds)
    limit = round(2 * seconds_to_start() + 5)
    guest.run(f"systemctl stop bjbox; rm -f {DATABASE}-wal {DATABASE}-shm")
    guest.run(f"install -o bjbox -g bjbox -m 660 /mnt/backup/bjbox.db {DATABASE}")
    with overridden(guest, f"TimeoutStartSec={limit}"):
        assert seconds_to_start() > limit
        assert box.unit("NRestarts") == "0"
        assert box.status()["hands"][0]["cards"] == ["T", "6"]
        assert fields(report(box, "stats"), "rounds", "net") == {
            "rounds": rounds,
            "net": -10 * rounds,
        }

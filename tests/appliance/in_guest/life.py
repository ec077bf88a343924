"""One box's life, from a new card to uninstalling."""

import json
import re
import time

import pytest

from scripts.vm.guest import wait_for
from tests.appliance.in_guest.installed import CONFIG, INSTALL, Displays, configured, overridden

DARK = ([" " * 16] * 2, "    ")
RESULTS = {"win", "lose", "push"}


def hand(status):
    return {name: status[name] for name in ("mode", "hands", "dealer", "unseen", "lcd", "digits")}


def waits_with(box, before):
    """The box shows that hand again, on its displays and LEDs as well as over its socket."""
    displays = Displays(box.guest)
    wait_for(lambda: hand(box.status()) == hand(before), "the same hand")
    displays.wait_to_show(before)
    box.wait_to_light("player")


def result_of(player, dealer):
    if player > 21 or player < dealer <= 21:
        return "lose"
    return "push" if player == dealer else "win"


def stand(box):
    """Finish the hand on the buttons, and hold the LED to the totals."""
    if "S" in box.status()["keys"]:
        box.push("stand")
    lit = wait_for(lambda: box.lit() & RESULTS, "a result")
    status = box.status()
    assert lit == {result_of(status["hands"][0]["total"], status["dealer"]["total"])}


def test_the_installer_refuses_in_one_line(guest):
    assert guest.attempt(f"runuser -u pi {INSTALL}") == (
        1,
        "install.sh: this needs root: run it with sudo",
    )
    status, output = guest.attempt(f"{INSTALL} --remove")
    assert (status, len(output.splitlines())) == (1, 1)
    guest.run("test ! -e /opt/bjbox")


def test_it_installs_with_no_compiler_and_i2c_off(guest, box):
    assert guest.attempt("command -v cc gcc || test -e /dev/i2c-1") == (1, "")
    assert "bjbox is running" in box.as_pi(f"sudo {INSTALL}")
    assert box.unit("UnitFileState") == "enabled"
    assert guest.run(f"cat {CONFIG}") == box.as_pi("bjbox config --template")
    assert "complete " in guest.run("cat /usr/local/share/bash-completion/completions/bjbox")


def test_the_hardened_unit_is_ready_on_the_kernels_devices(guest, box):
    wait_for(lambda: box.unit("StatusText") == "play mode", "a status with no fault")
    process = f"/proc/{box.unit('MainPID')}"
    assert guest.run(f"stat --format %U {process}") == "bjbox"
    assert re.search(r"CapBnd:\s+0+\n.*Seccomp:\s+2", guest.run(f"cat {process}/status"), re.S)
    assert {"/dev/gpiochip0", "/dev/i2c-1"} <= set(
        guest.run(f"readlink {process}/fd/* || :").split()
    )
    assert "/usr/lib/python3/dist-packages/_lgpio" in guest.run(f"cat {process}/maps")
    assert box.exposure() <= 2.0


def test_the_solver_answers_inside_the_sandbox(box):
    box.choose("Advisor")
    status = json.loads(box.as_pi("bjbox press --json '# 0 6 0'").splitlines()[-1])
    assert (status["advice"], status["faults"]) == ("hit", {})
    assert status["values"]["hit"] == pytest.approx(-0.5347, abs=1e-4)
    wait_for(lambda: box.unit("StatusText") == "advisor mode", "the status line to follow")
    assert box.guest.run("journalctl --output cat BJBOX_MODE=advisor").endswith("in advisor mode")


def test_a_hung_solver_is_replaced(guest, box):
    hung = box.solver()
    assert "openblas" in guest.run(f"cat /proc/{hung}/maps")
    guest.run(f"kill -STOP {hung}")
    box.press("C C C C 5 5")
    wait_for(lambda: box.solver() not in ("", hung), "another solver")
    status = box.press("# 0 6 0")
    assert (status["advice"], status["faults"]) == ("stand", {})


def test_buttons_play_a_hand_on_the_leds_and_displays(guest, box):
    box.choose("Quick")
    displays = Displays(guest)
    dealt = box.deal()
    displays.wait_to_show(dealt)
    assert displays.backpack.backlight
    assert dealt["lcd"][0].endswith(str(dealt["hands"][0]["total"]))
    box.wait_to_light("player")
    box.push("hit")
    wait_for(lambda: len(box.status()["hands"][0]["cards"]) == 3, "a third card")
    wait_for(lambda: "R" in box.status()["keys"], "the card to land")
    stand(box)
    box.deal()
    stand(box)


def test_a_hung_daemon_is_restarted_into_the_same_hand(guest, box):
    before, hung, journal = box.deal(), box.unit("MainPID"), box.mark_journal()
    assert box.unit("NRestarts") == "0"
    guest.run(f"kill -STOP {hung}")
    wait_for(
        lambda: box.unit("NRestarts") == "1" and box.unit("SubState") == "running", "a restart"
    )
    assert any(entry.get("UNIT_RESULT") == "watchdog" for entry in journal())
    assert "(most recent call first)" in guest.run("cat /var/log/bjbox-failure.log")
    waits_with(box, before)


def test_sigterm_ends_it_with_status_0_and_outputs_off(guest, box):
    displays = Displays(guest)
    displays.wait_to_show(box.status())
    assert box.lit() == {"player"}
    journal = box.mark_journal()
    guest.run("systemctl stop bjbox")
    exited = "1"
    assert (box.unit("ExecMainCode"), box.unit("ExecMainStatus")) == (exited, "0")
    assert box.lit() == set()
    assert displays.read() == DARK
    assert [entry["MESSAGE"] for entry in journal() if int(entry["PRIORITY"]) <= 4] == []
    guest.run("systemctl start bjbox")


@pytest.mark.parametrize(
    ("settings", "lit"),
    [pytest.param(["ExecStopPost="], {"player"}, id="control"), pytest.param([], set(), id="unit")],
)
def test_outputs_are_off_after_sigkill(guest, box, settings, lit):
    displays = Displays(guest)
    displays.wait_to_show(box.status())
    box.wait_to_light("player")
    with overridden(guest, "Restart=no", *settings):
        guest.run(f"kill -KILL {box.unit('MainPID')}")
        wait_for(lambda: box.unit("ActiveState") == "failed", "the unit to stop")
        assert box.lit() == lit
        assert (displays.read() == DARK) == (not lit)
        assert displays.backpack.backlight == bool(lit)


def test_a_bad_configuration_is_reported_once(guest, box):
    with configured(guest, "[rules]\ndecks = 99\n"):
        journal = box.mark_journal()
        assert guest.attempt("systemctl restart bjbox")[0] != 0
        time.sleep(15)
        assert (box.unit("ActiveState"), box.unit("ExecMainStatus")) == ("failed", "78")
        assert sum("decks" in entry["MESSAGE"] for entry in journal()) == 1


def test_the_panel_may_listen(guest, box):
    with configured(guest, "[panel]\nenabled = true\n"):
        guest.run("systemctl restart bjbox")
        get = r"exec 3<>/dev/tcp/127.0.0.1/8021; printf 'GET / HTTP/1.0\r\n\r\n' >&3; head -1 <&3"
        assert wait_for(lambda: guest.run(get, check=False).startswith("HTTP/"), "the panel")


def test_the_group_shares_the_saved_data_and_others_do_not(guest, box):
    before = json.loads(box.as_pi("bjbox status --json"))
    assert "rounds" in json.loads(box.as_pi("bjbox stats --json"))
    status, output = guest.attempt("runuser -u nobody bjbox status")
    assert status != 0
    assert "Traceback" not in output
    # Nothing that a member leaves there meanwhile may be closed to the service.
    guest.run("systemctl stop bjbox")
    box.as_pi("bjbox stats && bjbox config && bjbox off")
    misfits = "! -group bjbox -o ! -perm -g+rw -o -perm /o+rwx"
    assert guest.run(f"find /var/lib/bjbox {misfits}") == ""
    guest.run("systemctl start bjbox")
    waits_with(box, before)
    stand(box)
    assert box.status()["faults"] == {}


def test_the_doctor_sees_the_daemon_and_then_the_parts(guest, box):
    assert "the box is running" in box.as_pi("! bjbox doctor")
    guest.run("systemctl stop bjbox")
    findings = json.loads(box.as_pi("bjbox doctor --unattended --json"))["findings"]
    wired = ("lcd", "digits", "leds", "buzzer", "keypad", "buttons")
    found = {finding["part"]: finding["status"] for finding in findings}
    assert found == dict.fromkeys(wired, "unconfirmed") | {"usb_pad": "off"}
    guest.run("systemctl start bjbox")


def test_it_starts_and_plays_on_a_full_disk(guest, box):
    before = box.deal()
    guest.run("systemctl stop bjbox; fallocate -l 3G /full || :; cat /dev/zero >>/full || :")
    guest.run("systemctl start bjbox")
    waits_with(box, before)
    stand(box)
    wait_for(lambda: "free some space" in box.unit("StatusText"), "the fault in the status line")
    guest.run("rm /full")
    wait_for(lambda: box.unit("StatusText") == "quick mode", "saving to resume")


def test_a_power_cut_in_mid_hand_resumes_that_hand(guest, box):
    before = box.deal()
    guest.cut_power()
    guest.power_on()
    waits_with(box, before)
    stand(box)


def test_the_menu_shuts_the_machine_down(guest, box):
    before = box.deal()
    box.choose("Shut down")
    guest.start("runuser --user pi bjbox press A")
    wait_for(lambda: not guest.is_on(), "the guest to power off", 300)
    assert "reboot: Power down" in (guest.folder / "console.log").read_text(errors="replace")
    guest.power_on()
    waits_with(box, before)


def test_uninstalling_keeps_the_data_until_it_is_purged(guest, box):
    def traces():
        folders = "/etc /opt /run/bjbox /usr/local /var/lib /var/log"
        return set(guest.run(f"find {folders} -name '*bjbox*' -prune 2>&- || :").split())

    box.as_pi(f"sudo {INSTALL} --uninstall")
    assert traces() == {"/etc/bjbox", "/var/lib/bjbox"}
    guest.run(f"test -s {CONFIG} -a -s /var/lib/bjbox/bjbox.db")
    assert (box.lit(), guest.run("pgrep --uid bjbox || :")) == (set(), "")
    box.as_pi(f"sudo {INSTALL} --purge")
    assert traces() == set()
    assert guest.run("getent passwd bjbox || getent group bjbox || :") == ""

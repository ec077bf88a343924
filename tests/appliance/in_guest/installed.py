"""The box inside the guest, as someone at the table or at its shell meets it."""

import json
import re
import shlex
from contextlib import contextmanager

from bjbox.frame import LEDS, parse_keys
from bjbox.hardware.parts import Parts
from bjbox.sim import segments
from bjbox.sim.backpacks import Pcf8574Model
from bjbox.sim.hd44780 import Hd44780Model
from bjbox.sim.violations import Violations
from scripts.vm.guest import wait_for

CONFIG = "/etc/bjbox/config.toml"
INSTALL = "/mnt/bjbox/scripts/install.sh"
HERE = "/mnt/bjbox/tests/appliance/in_guest"
PAD = "1a2c:0e24"
PARTS = Parts()
LINES = "/sys/devices/platform/gpio-sim.0/gpiochip0/sim_gpio"
TRACING = "/sys/kernel/tracing"
WRITE = re.compile(r"([\d.]+): smbus_write: i2c-1 a=(\w+) f=\w+ c=(\w+) (\w+) l=\d+ \[(.*)\]")
WRITE_SECONDS = 0.0002
"""What a write takes on a real bus at 100 kHz. The kernel's stub takes no time."""
CLIENT = """
    use Socket;
    socket(S, AF_UNIX, SOCK_STREAM, 0);
    connect(S, pack_sockaddr_un("/var/lib/bjbox/bjbox.sock")) or die "no box: $!";
    syswrite(S, "$ARGV[0]\\n");
    $last = <S> for 1 .. $ARGV[1];
    print $last;
"""
"""Under emulation Python takes many seconds to start, too long for a question asked so often."""


@contextmanager
def configured(guest, text):
    guest.run(f"cp {CONFIG} /root/config.toml; printf %s {shlex.quote(text)} >{CONFIG}")
    yield
    guest.run(f"cp /root/config.toml {CONFIG}; systemctl restart bjbox")


@contextmanager
def overridden(guest, *settings):
    folder = "/run/systemd/system/bjbox.service.d"
    write = f"printf '%s\\n' [Service] {' '.join(settings)} >{folder}/test.conf"
    guest.run(f"mkdir {folder}; {write}; systemctl daemon-reload")
    yield
    guest.run(f"rm -r {folder}; systemctl daemon-reload; systemctl restart bjbox")


def passing_key(status):
    """The keypad's key that stands or declines insurance, if the screen offers either."""
    return next((key for key in "BC" if status["keys"].get(key) in ("Stand", "No")), "")


class BusTrace:
    """Feeds chip models, given by address, from the kernel's trace of the I2C bus from now on."""

    def __init__(self, guest, chips):
        self._guest, self._chips = guest, chips
        self._bus_time = 0.0
        guest.run(f"echo >{TRACING}/trace")

    def feed(self):
        # dd ends with an error when the pipe is empty.
        trace = self._guest.run(f"dd if={TRACING}/trace_pipe iflag=nonblock bs=64k", check=False)
        for at, address, command, kind, block in WRITE.findall(trace):
            self._bus_time += WRITE_SECONDS
            if kind != "QUICK" and (chip := self._chips.get(int(address, 16))):
                # A block's first byte is its length, which is not sent.
                data = [int(command, 16), *bytes.fromhex(block.replace("-", ""))[1:]]
                chip.receive(data, float(at) + self._bus_time)


class Displays:
    """The LCD and the digits of the default box."""

    def __init__(self, guest):
        self.backpack = Pcf8574Model(Hd44780Model(PARTS.lcd.columns, PARTS.lcd.rows, Violations()))
        self.backpack.power_on(0)
        self._digits = segments.Ht16k33(Violations())
        chips = {PARTS.lcd.address: self.backpack, PARTS.digits.address: self._digits}
        self._trace = BusTrace(guest, chips)

    def read(self):
        """The LCD's rows and the digits."""
        self._trace.feed()
        return list(self.backpack.lcd.text), segments.read(self._digits.segments)

    def wait_to_show(self, status):
        wanted = status["lcd"], status["digits"]
        wait_for(lambda: self.read() == wanted, f"the displays to show {wanted}")


class InstalledBox:
    def __init__(self, guest):
        self.guest = guest

    def as_pi(self, command):
        """Run as the user who installed the box, with the groups that a new login would give."""
        return self.guest.run(f"runuser --user pi -- bash -c {shlex.quote(command)}")

    def unit(self, name):
        return self.guest.run(f"systemctl show --value --property {name} bjbox")

    def exposure(self):
        """systemd's score for the sandbox, from 0 to 10. Its report is kept beside the disk."""
        report = self.guest.run("systemd-analyze security bjbox")
        (self.guest.folder / "exposure.txt").write_text(report)
        return float(re.search(r"Overall exposure level for bjbox.service: ([\d.]+)", report)[1])

    def status(self):
        return self.ask({"do": "status"})

    def press(self, keys):
        """The status after the last of these keys."""
        return self.ask({"do": "press", "keys": keys}, answers=len(parse_keys(keys)))

    def ask(self, request, answers=1):
        command = ["perl", "-e", CLIENT, json.dumps(request), str(answers)]
        return json.loads(self.guest.run(shlex.join(command)))

    def solver(self):
        """The process id of the solver, or nothing."""
        return self.guest.run("pgrep --full '^[^ ]* -m bjbox.daemon.worker' || :")

    def choose(self, entry):
        keys = self.press("~#")["keys"]
        return self.press(next(key for key, label in keys.items() if label == entry))

    def push(self, button):
        pull = f"{LINES}{getattr(PARTS.buttons, button)}/pull"
        self.guest.run(f"echo pull-down >{pull}; sleep 0.5; echo pull-up >{pull}; sleep 0.5")

    def lit(self):
        """The LEDs, and the buzzer, whose pins are high."""
        pins = {name: getattr(PARTS.leds, name) for name in LEDS} | {"buzzer": PARTS.buzzer.pin}
        levels = self.guest.run("cat " + " ".join(f"{LINES}{pin}/value" for pin in pins.values()))
        return {name for name, level in zip(pins, levels.split(), strict=True) if level == "1"}

    def wait_to_light(self, *leds):
        wait_for(lambda: self.lit() == set(leds), f"exactly {leds} to be lit")

    def deal(self):
        """Push reset until a Quick game waits for the player: a natural does not."""
        for _ in range(10):
            before = self.status()["cards_seen"]
            self.push("reset")
            status = wait_for(lambda seen=before: self._dealt_since(seen), "a deal")
            if "H" in status["keys"]:
                return status
        raise AssertionError("ten deals in a row gave the player no turn")

    def _dealt_since(self, cards_seen):
        status = self.status()
        return status if status["cards_seen"] != cards_seen and "R" in status["keys"] else None

    def mark_journal(self):
        """Returns a function that gives the unit's journal entries from now on."""
        cursor = self.guest.run("journalctl --sync; journalctl -n0 --show-cursor").split()[-1]

        def entries():
            read = f"journalctl --sync; journalctl -u bjbox -o json --after-cursor '{cursor}'"
            return [json.loads(line) for line in self.guest.run(read).splitlines()]

        return entries


class Phone:
    """A browser that pairs with this code, and keeps its cookie. `where` is a network namespace."""

    def __init__(self, guest, url, code, where=None):
        self._guest = guest
        self._program = ["ip", "netns", "exec", where] if where else []
        self._program += ["/opt/bjbox/current/bin/python", f"{HERE}/phone.py", url]
        first = self._run("pair", code)
        self._cookie, self.is_guest = first["cookie"], first["me"]["guest"]

    def send(self, *commands):
        """All that the page has been sent after these commands, and their `errors`."""
        return self._run("send", self._cookie, json.dumps(commands))

    def play_a_round(self):
        """The finished hand."""
        return self._run("play", self._cookie)

    def _run(self, *arguments):
        return json.loads(self._guest.run(shlex.join([*self._program, *arguments])))


class UinputPad:
    """A device that reaches the daemon through the kernel and udev, as one on USB would."""

    def __init__(self, guest, device):
        self._guest, self._device = guest, device
        self._unit = f"pad-{device[-4:]}"
        guest.run(f"modprobe uinput; mkfifo /run/{self._unit}")

    def plug_in(self):
        command = f"python3 {HERE}/uinput_pad.py {self._device} /run/{self._unit}"
        self._guest.run(f"systemd-run --collect --unit {self._unit} {command}")
        find = f"grep -l {self._device} /sys/class/input/event*/device/name || :"
        name = wait_for(lambda: self._guest.run(f"exec 2>&-; {find}"), "the pad to appear")
        self.node = f"/dev/input/{name.split('/')[4]}"
        self._guest.run("udevadm settle")

    def unplug(self):
        self._guest.run(f"systemctl stop {self._unit}")

    def press(self, keys):
        self._guest.run(f"echo '{keys}' >/run/{self._unit}")

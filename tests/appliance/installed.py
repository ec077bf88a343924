"""The box inside the guest, as someone at the table or at its shell meets it."""

import json
import re
import shlex

from bjbox.frame import LEDS
from bjbox.hardware.parts import Parts
from bjbox.sim import segments
from bjbox.sim.hd44780 import Hd44780, Pcf8574
from bjbox.sim.violations import Violations
from scripts.vm.guest import wait_for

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
    print scalar <S>;
"""
"""Under emulation Python takes many seconds to start, too long for a question asked so often."""


class Displays:
    """Chip models fed from the kernel's trace of the I2C bus, from now on."""

    def __init__(self, guest):
        self._guest = guest
        self._bus_time = 0.0
        self.backpack = Pcf8574(Hd44780(PARTS.lcd.columns, PARTS.lcd.rows, Violations()))
        self.backpack.power_on(0)
        self._digits = segments.Ht16k33(Violations())
        guest.run(f"echo >{TRACING}/trace")

    def read(self):
        """The LCD's rows and the digits."""
        # dd ends with an error when the pipe is empty.
        trace = self._guest.run(f"dd if={TRACING}/trace_pipe iflag=nonblock bs=64k", check=False)
        chips = {PARTS.lcd.address: self.backpack, PARTS.digits.address: self._digits}
        for at, address, command, kind, block in WRITE.findall(trace):
            self._bus_time += WRITE_SECONDS
            if kind != "QUICK":
                # A block's first byte is its length, which is not sent.
                data = [int(command, 16), *bytes.fromhex(block.replace("-", ""))[1:]]
                chips[int(address, 16)].receive(data, float(at) + self._bus_time)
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

    def status(self):
        return self._ask({"do": "status"})

    def press(self, key):
        return self._ask({"do": "press", "keys": key})

    def _ask(self, request):
        return json.loads(self.guest.run(shlex.join(["perl", "-e", CLIENT, json.dumps(request)])))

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

"""`bjbox setup`: one conversation, from a new install to a phone at the table."""

import asyncio
import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

import click

from bjbox import config as configuration
from bjbox.cli import doctor, options, pair, system, wifi
from bjbox.cli.wifi_card import write_card
from bjbox.config import SETTINGS, Config
from bjbox.errors import Refused
from bjbox.hardware.catalogue import SECTIONS
from bjbox.hardware.doctor.finding import Finding
from bjbox.hardware.doctor.survey import Owner, Survey, switch_of
from bjbox.hardware.parts import Keypad, Lcd, Parts, UsbPad
from bjbox.remote import own_wifi
from bjbox.remote.client import Client
from bjbox.remote.messages import Pair, Paired
from bjbox.schema import build
from bjbox.store.lock import daemon_is_running

MOCK_BOX = Parts(
    keypad=Keypad(rows=(21, 20, 16, 12), columns=(19, 13, 6, 5)),
    usb_pad=UsbPad("1a2c:0e24"),
    lcd=Lcd(address=0x3F),
)
"""The full box with a number pad, and with its keypad plugged in the other way round."""
CARD = Path("bjbox-wifi.svg")
ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Nobody:
    """The owner of an unattended run."""

    def tell(self, text: str) -> None:
        click.echo(text)

    def show(self, finding: Finding) -> None:
        doctor.show(finding)

    def confirm(self, question: str, default: bool) -> bool:
        return default

    def choose(self, question: str, options: Sequence[str], default: int = 0) -> int:
        return default


class Somebody(Nobody):
    def confirm(self, question: str, default: bool) -> bool:
        return click.confirm(question, default)

    def choose(self, question: str, options: Sequence[str], default: int = 0) -> int:
        click.echo(question)
        for number, option in enumerate(options, start=1):
            click.echo(f"  {number}. {option}")

        def read(typed: object) -> int:
            word = str(typed).strip().lower().removesuffix(".")
            for place, option in enumerate(options):
                if word in (str(place + 1), option.lower()):
                    return place
            raise click.BadParameter(f"type a number from 1 to {len(options)}")

        return int(click.prompt("Choose", str(default + 1), value_proc=read))


class Wishes(NamedTuple):
    """What the flags have answered. None is still to be asked."""

    phones: bool | None
    own_wifi: bool | None
    country: str | None


class Changes(NamedTuple):
    values: dict[str, Any]
    own_wifi: bool | None = None
    """Whether to make the box's network or to remove it. None leaves it as it is."""
    country: str | None = None

    def lines(self) -> list[str]:
        lines = [f"{name} = {SETTINGS[name].spelled(value)}" for name, value in self.values.items()]
        if self.own_wifi is not None:
            lines.append(f"{'Add' if self.own_wifi else 'Remove'} the box's own Wi-Fi")
        return lines + [f"Set the Wi-Fi country to {self.country}"] * bool(self.country)


@click.command()
@click.option("--unattended", is_flag=True, help="Ask nothing: only look for I2C displays.")
@click.option("--phones/--no-phones", default=None, help="Whether phones may use the box.")
@click.option(
    "--own-wifi/--no-own-wifi",
    "wants_wifi",
    default=None,
    help="Whether the box makes a network when it finds none that it knows.",
)
@click.option("--country", metavar="XX", help="For --own-wifi, on a Pi with no Wi-Fi country.")
@click.option(
    "--card",
    type=click.Path(path_type=Path, dir_okay=False),
    is_flag=False,
    flag_value=str(CARD),
    metavar="[FILE]",
    help=f"Only write a card with the Wi-Fi's QR code, to {CARD}.",
)
@click.option("--mock", is_flag=True, help="Set up a simulated box. It saves only to --config.")
@options.config_option
@options.state_option
def command(
    unattended: bool,
    phones: bool | None,
    wants_wifi: bool | None,
    country: str | None,
    card: Path | None,
    mock: bool,
    config_path: Path | None,
    folder: Path,
) -> None:
    """Find the parts, ask about phones, and save the answers. Run it again when you add a part."""
    path = (config_path or configuration.user_config_path()).absolute()
    config = configuration.load(path if path.exists() else None)
    wishes = Wishes(phones, wants_wifi, None if country is None else wifi.country_code(country))
    if card:
        if unattended or mock or any(wish is not None for wish in wishes):
            raise Refused(
                "--card only writes the card of an installed box's own Wi-Fi; "
                "leave out the other options"
            )
        _write_card(card, config)
        return
    is_installed = configuration.is_installed(path)
    saves = not mock or (options.was_given("config_path") and not is_installed)
    is_service = is_installed and not mock
    _check(config, wishes, is_service, unattended)
    if saves:
        configuration.check_writable(path)
    if not (mock or is_service) and daemon_is_running(folder):
        raise Refused("the box is running and holds the parts; stop it, then run this again")

    owner = Nobody() if unattended else Somebody()
    if not unattended:
        click.echo("Nothing is changed until the end, so Ctrl-C is safe.")
    with (
        _on_ending_signals(_interrupt),
        system.service_stopped() if is_service else nullcontext(),
    ):
        try:
            with doctor.bench(MOCK_BOX if mock else None, attended=not unattended) as bench:
                values = Survey(config.parts, _confirmed(config), bench, owner).run()
            changes = _with_network(values, config, wishes, owner, is_service)
            agreed = _agreed(changes, path if saves else None, owner)
        except (click.Abort, KeyboardInterrupt):
            click.echo("\nStopped. Nothing was changed.", err=True)
            raise click.Abort from None
        if not agreed:
            return
        # From here the run must finish, even if removing the Wi-Fi hangs up on its own terminal.
        with _on_ending_signals(signal.SIG_IGN):
            _apply(changes, path)
            if is_service:
                system.start_service()
    if is_service:
        _welcome(configuration.load(path), changes, folder, owner)
    else:
        click.echo(f"Start the box with `bjbox {'sim' if mock else 'run'} --config {path}`.")


def _check(config: Config, wishes: Wishes, is_service: bool, unattended: bool) -> None:
    """Refuse now whatever would otherwise fail after all the questions."""
    if is_service and os.geteuid() != 0:
        raise Refused("setting up the installed box needs root; run `sudo bjbox setup`")
    if wishes.country and not wishes.own_wifi:
        raise Refused("--country is for the box's own Wi-Fi; add --own-wifi")
    if not wishes.own_wifi:
        return
    if not is_service:
        raise Refused("only an installed box can have its own Wi-Fi; leave out --own-wifi")
    if wishes.phones is False or (unattended and not (wishes.phones or _has_phones(config))):
        raise Refused("the box's own Wi-Fi is for phones; give --phones with --own-wifi")
    if reason := wifi.why_no_own_wifi():
        raise Refused(reason)
    if unattended and not wishes.country and not wifi.has_country():
        raise Refused("this Pi has no Wi-Fi country yet; add yours, as in --country GB")


def _has_phones(config: Config) -> bool:
    return config.general.panel.for_phones


def _confirmed(config: Config) -> set[str]:
    switches = {section: switch_of(section) for section in SECTIONS}
    return {
        part for part, name in switches.items() if name in config.sources and config.values[name]
    }


def _with_network(
    values: dict[str, Any], config: Config, wishes: Wishes, owner: Owner, is_service: bool
) -> Changes:
    had_phones, phones = _has_phones(config), wishes.phones
    has_keys = bool(build(Parts, config.values | values).keys)
    if phones is None:
        suggested = had_phones or (
            isinstance(owner, Somebody) and (wishes.own_wifi or not has_keys)
        )
        phones = owner.confirm("May phones use the box? Each must pair first.", suggested)
    if phones != had_phones:
        values = values | {"panel.enabled": phones}
    if phones and config.general.panel.is_local:
        values["panel.host"] = "0.0.0.0"
    if not phones and not has_keys:
        owner.tell("With no keys and no phones, the box can only be played from a shell.")
    if not is_service:
        return Changes(values)

    had_wifi, wanted = own_wifi.chosen() is not None, phones and wishes.own_wifi
    if wanted is None:
        question = "Should it make its own Wi-Fi when no network that it knows is in reach?"
        wanted = had_wifi if wifi.why_no_own_wifi() else owner.confirm(question, had_wifi)
    country = wishes.country if wanted else None
    while wanted and not had_wifi and not country and not wifi.has_country():
        try:
            country = wifi.country_code(click.prompt("Which country is it in, such as US or GB?"))
        except Refused as refusal:
            owner.tell(str(refusal))
    return Changes(values, None if wanted == had_wifi else wanted, country)


def _agreed(changes: Changes, path: Path | None, owner: Owner) -> bool:
    if not changes.lines():
        owner.tell("\nThere is nothing to change.")
        return path is not None
    owner.tell("\nThe changes:" + "".join(f"\n  {line}" for line in changes.lines()))
    if path is None:
        owner.tell("That box was simulated, so nothing was saved. To save it, add --config FILE.")
        return False
    if not (agreed := owner.confirm(f"Save them in {path}?", True)):
        owner.tell("Nothing was changed.")
    return agreed


def _apply(changes: Changes, path: Path) -> None:
    if changes.country:
        wifi.set_country(changes.country)
    if changes.own_wifi:
        wifi.create(own_wifi.OwnWifi.at_random())
    try:
        if changes.values or not path.exists():
            configuration.save(path, changes.values)
    except (Refused, OSError):
        if changes.own_wifi:
            wifi.remove()
        raise
    if changes.own_wifi is False:
        wifi.remove()


def _welcome(config: Config, changes: Changes, folder: Path, owner: Owner) -> None:
    click.echo("The box is running.")
    if changes.own_wifi and (network := own_wifi.chosen()):
        click.echo(f"Its own Wi-Fi is {network.name}, with the password {network.password}")
        has_no_display = isinstance(owner, Somebody) and not config.parts.lcd.enabled
        if not CARD.exists() and owner.confirm(
            f"Write a card to print, as {CARD}?", has_no_display
        ):
            try:
                _write_card(CARD, config)
            except OSError as error:
                click.echo(
                    f"No card ({error.strerror}); try `bjbox setup --card` in another folder."
                )
    if _has_phones(config):
        if invitation := asyncio.run(_invitation_for_a_host(folder)):
            click.echo("Pair your own phone now. It will be a host, which may change settings.\n")
            pair.show_invitation(invitation)
            click.echo("For a new code, run `sudo bjbox pair --host`.")
        else:
            click.echo("To add a phone, tap Invite on one that is paired, or run `bjbox pair`.")


async def _invitation_for_a_host(folder: Path) -> dict[str, Any] | None:
    """None if the box has a host already."""
    async with Client(folder) as box:
        pairings = (await box.ask(Paired()))["pairings"]
        return await box.ask(Pair(host=True)) if all(each["guest"] for each in pairings) else None


def _write_card(path: Path, config: Config) -> None:
    if not (network := own_wifi.chosen()):
        if own_wifi.path().exists() and not os.access(own_wifi.path(), os.R_OK):
            raise Refused("no permission to read the Wi-Fi's password; run this with sudo")
        raise Refused("the box has no Wi-Fi of its own; choose it in `sudo bjbox setup` first")
    if path.suffix.lower() != ".svg":
        raise Refused("the card is an SVG picture; give --card a name that ends in .svg")
    write_card(path, network, config.general.panel)
    click.echo(f"Wrote {path}. Copy it to a computer, open it in a browser and print it.")


def _interrupt(number: int, frame: object) -> None:
    """A closed terminal or a kill is treated like Ctrl-C, so the service is never left stopped."""
    # A hang-up often comes twice, and the second must not interrupt the service's start.
    for each in ENDING_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt


@contextmanager
def _on_ending_signals(handler: Any) -> Iterator[None]:
    before = {number: signal.signal(number, handler) for number in ENDING_SIGNALS}
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)

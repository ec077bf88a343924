"""The command line. Each command's module is imported only when it is run."""

import gc
import io
import os
import re
import sys
from importlib import import_module

import click

from bjbox.cli.repeats import refuse_repeats
from bjbox.errors import BadConfig, Refused

COMMANDS = {
    "sim": "Play with a picture of the box in this terminal",
    "run": "Run the daemon on the real pins",
    "status": "Show the running box's screen",
    "press": "Press keys on the running box",
    "cards": "Give real cards to the running advisor",
    "players": "List the players, or let them join, leave or take a name",
    "pair": "Let a browser use the panel, or revoke that",
    "advise": "The best play for a hand, and each action's value",
    "edge": "The next round's exact value, and the bet",
    "chart": "Basic strategy for the rules",
    "indices": "A count's indices for the rules",
    "plan": "The best bets for a bankroll, their win and their risk",
    "stats": "Results, accuracy and the costliest mistakes",
    "history": "Rounds card by card, or as CSV or JSON",
    "mistakes": "Wrong plays and answers, and what they cost",
    "backup": "Copy the saved data to a file",
    "restore": "Put a backup in place of the saved data",
    "recover": "Repair the saved data, and bring back damaged-N.db files",
    "erase": "Erase the record",
    "setup": "Find the parts, and let phones in",
    "doctor": "Check the hardware",
    "config": "Show each setting and where it comes from, or change one",
    "off": "Switch every output off",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"bjbox.cli.{cmd_name}").command
        command.name = cmd_name
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            refuse_repeats(command, arguments, ctx)
        return name, command, arguments

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(
    cls=LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="bjbox", message="bjbox %(version)s")
@click.pass_context
def bjbox(ctx: click.Context) -> None:
    """A blackjack box for home play and practice: dealer, exact advisor and trainer."""
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has the suits
    status = _flush(invoke(sys.argv[1:]))
    gc.freeze()  # Python would otherwise search all its objects for garbage on the way out.
    sys.exit(status)


def invoke(arguments: list[str]) -> int:
    """Run a command, and turn whatever a person can put right into one line and a status."""
    try:
        return int(bjbox.main(arguments, "bjbox", standalone_mode=False) or 0)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "bjbox"
        return _complain(f"{error.format_message().rstrip('.')}; see `{command} --help`", 2)
    except click.ClickException as error:
        return _complain(error.format_message(), 2)
    except click.Abort:
        return 130
    except BadConfig as error:
        return _complain(str(error), os.EX_CONFIG)
    except Refused as error:
        return _complain(error.sentence, 2)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _complain(f"{where}{error.strerror or error}; check the path and the disk", 1)


def _flush(status: int) -> int:
    """Write out what is buffered now: at exit, Python would report a failure with a traceback."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader that has had enough, such as `head`, is nobody's mistake.
        if status or isinstance(error, BrokenPipeError):
            return status or 1
        return _complain(f"the output was cut short: {error.strerror}; check the disk", 1)
    return status


def _complain(message: str, status: int) -> int:
    # A message may quote a file or an argument, and a terminal would obey a control character.
    line = re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", " ".join(message.split()))
    click.echo(f"bjbox: {line}", err=True)
    return status

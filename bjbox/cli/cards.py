"""bjbox cards"""

import asyncio
from pathlib import Path

import click

from bjbox.blackjack.cards import CardName, parse_cards
from bjbox.cli import options
from bjbox.cli.picture import picture
from bjbox.errors import Refused
from bjbox.game import commands
from bjbox.remote.client import Client

MOST_CARDS = 8 * 52


@click.command()
@click.argument("words", metavar="CARDS", nargs=-1)
@options.json_option
@options.checked_config_option
@options.state_option
def command(words: tuple[str, ...], as_json: bool, folder: Path) -> None:
    """Give real cards to the running box's advisor, in the order dealt, and show the result.

    Write them as you like: bjbox cards 10-6 K, or "ace 7", or "K♠ 6♥". Each goes where it would
    from the keypad. If any cannot be read, none is given.
    """
    cards = parse_cards(" ".join(words))
    if not cards:
        raise Refused("no cards were given; name them, as in: bjbox cards 10-6 K")
    if len(cards) > MOST_CARDS:
        raise Refused(f"no shoe holds {len(cards):,} cards; give {MOST_CARDS} at most")
    asyncio.run(_give(folder, cards, as_json))


async def _give(folder: Path, cards: list[CardName], as_json: bool) -> None:
    async with Client(folder) as box:
        if (mode := (await box.status())["mode"]) != "advisor":
            raise Refused(f"the box is in {mode} mode; open the advisor with: bjbox press '~# 3'")
        for card in cards:
            status = await box.ask(commands.Card(card, mode="advisor"))
    if as_json:
        options.print_json(status)
    else:
        click.echo(picture(status))
    if shuffle := status["advisor"] and status["advisor"]["shuffle"]:
        click.echo(f"bjbox: {shuffle['reason'].lower()}; the box asks if it was shuffled", err=True)

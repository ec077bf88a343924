"""bjbox recover"""

from pathlib import Path

import click

from bjbox.cli import options
from bjbox.cli.saved_data import Report, box_stopped, rounds_in
from bjbox.errors import Refused
from bjbox.store import recover, rewrite
from bjbox.store.saved_file import SavedFile


@click.command()
@options.config_option
@options.state_option
def command(config_path: Path | None, folder: Path) -> None:
    """Repair the saved data, and bring back any damaged-N.db that bjbox 0.1.0 set aside.

    Their rounds and answers join the record. Their banks, shoes and settings come back where the
    box has none now. Stop the box first.
    """
    if not folder.is_dir():
        raise Refused(f"nothing is saved in {folder}; give --state the box's folder")
    with box_stopped(folder):
        live = SavedFile.inside(folder)
        old = [SavedFile(path) for path in recover.set_aside(folder)]
        if old:
            recover.recover(folder, old, live)
        elif live and live.check():
            rewrite.renew(folder, live)
        else:
            click.echo(f"Nothing is damaged in {folder}")
            return
    report = Report(config_path, folder)
    for file in [*old, live] if live and live.rows.damaged else old:
        click.echo(f"Read {file.rows.path.name}; lost: {', '.join(file.losses) or 'nothing'}")
        for who, player in file.game.play.for_money.players.items():
            if (
                player.bank is not None
                and player.bank != report.game.play.for_money.player(who).bank
            ):
                bank = report.money(player.bank)
                click.echo(f"  {file.game.name(who)} had {bank} in it; the present bank stays")
    click.echo(f"The record now has {rounds_in(report.file)}")

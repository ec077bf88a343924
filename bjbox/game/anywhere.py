"""The commands that touch no card or bank, and so can be sent from any activity at any time."""

from msgspec.structs import replace

from bjbox.errors import BadConfig, Refused
from bjbox.game.commands import Practise, Rename, Restore, Set, Switch
from bjbox.game.context import (
    Change,
    Commands,
    Context,
    Rule,
    a_host,
    always,
    only_if,
    that_player_or_a_host,
)
from bjbox.game.play.people import everyone, named
from bjbox.game.status import Legal
from bjbox.names import clean_name
from bjbox.reasons import Why
from bjbox.schema import settings_of, with_titles
from bjbox.settings import NEVER_LOCKED, Settings


def _who_may_switch(ctx: Context, asked: Legal) -> Refused | None:
    """A guest may not take the keypad away from a hand that is being played on it."""
    in_a_hand = ctx.game.mode == "play" and ctx.play.in_round
    return Why.AFTER_THE_ROUND() if in_a_hand and not ctx.actor.host else None


def _switch(ctx: Context, command: Switch) -> Change:
    return Change(replace(ctx.game, mode=command.to))


def _is_known(ctx: Context, asked: Legal) -> Refused | None:
    return None if asked.player in everyone(ctx) else Why.NO_SUCH_PLAYER()


def _practise(ctx: Context, command: Practise) -> Change:
    return Change(replace(ctx.game, student=command.player))


def _rename(ctx: Context, command: Rename) -> Change:
    name = clean_name(command.to)
    if named(ctx.game, name) not in (None, command.player):
        raise Why.NAME_TAKEN()
    return Change(ctx.game.with_name(command.player, name))


def _set(ctx: Context, command: Set) -> Change:
    # A lock that the configuration file sets can be opened only in the file.
    allowed = NEVER_LOCKED | (set() if ctx.configured.settings.table.locked else {"table.locked"})
    if ctx.settings.table.locked and not command.values.keys() <= allowed:
        raise Why.LOCKED()
    try:
        return Change(ctx.with_settings(ctx.game, command.values, command.plan_for))
    except BadConfig as error:
        raise Refused(str(error), with_titles(str(error), Settings), "bad_setting") from None


def _restore(ctx: Context, command: Restore) -> Change:
    names = {name for name in settings_of(Settings) if name.startswith(command.section)}
    names.discard("table.seats")  # Nobody loses their seat by it.
    return Change(replace(ctx.game, overrides=ctx.configured.without(ctx.game.overrides, names)))


COMMANDS: Commands = {
    Switch: Rule(_who_may_switch, always, _switch),
    Set: Rule(a_host, always, _set),
    Restore: Rule(a_host, only_if(lambda ctx: not ctx.settings.table.locked, Why.LOCKED), _restore),
    Rename: Rule(that_player_or_a_host, _is_known, _rename, everyone),
    Practise: Rule(that_player_or_a_host, _is_known, _practise, everyone),
}

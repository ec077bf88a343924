"""Joining, leaving, buying in, and starting a new game. These work from any activity."""

from msgspec.structs import replace

from bjbox.blackjack.money import DOLLAR, in_dollars
from bjbox.errors import Refused
from bjbox.game import commands
from bjbox.game.actors import COMPUTER
from bjbox.game.commands import MAX_PLAYERS, MAX_SEATS
from bjbox.game.context import (
    Change,
    Commands,
    Context,
    Rule,
    a_host,
    always,
    anyone,
    only_for,
    only_if,
    that_player_or_a_host,
)
from bjbox.game.state.drills import name_of
from bjbox.game.state.game import Game
from bjbox.game.state.play import Play, Player
from bjbox.game.status import Legal, ShownPlayer
from bjbox.names import clean_name, same_name
from bjbox.reasons import Why
from bjbox.record.entries import PlayerId


def shown(ctx: Context) -> tuple[ShownPlayer, ...]:
    """The table in the order of its seats, and then those who are away."""
    order = ctx.seating.order
    at_table = [_shown(ctx, who, seat) for seat, who in enumerate(order, start=1)]
    return (*at_table, *(_shown(ctx, who, None) for who in everyone(ctx) if who not in order))


def everyone(ctx: Context) -> list[PlayerId]:
    return sorted({*ctx.game.known, *ctx.seating.states})


def seated(ctx: Context) -> list[PlayerId]:
    return list(ctx.seating.states)


def named(game: Game, name: str) -> PlayerId | None:
    """The player whom this name means. P3 means player 3, whatever they are called."""
    for who in range(1, MAX_PLAYERS + 1):
        if same_name(name, f"P{who}") or same_name(name, game.name(who)):
            return who
    return None


def has_a_bank_or_record(game: Game, who: PlayerId) -> bool:
    has_bank = any(each.player(who).bank is not None for each in (game.play, game.play.for_money))
    return has_bank or who in game.records.players or who in game.drills


def _shown(ctx: Context, who: PlayerId, seat: int | None) -> ShownPlayer:
    if who == COMPUTER:
        return ShownPlayer(None, f"C{seat}", seat)
    player, account = ctx.play.player(who), ctx.play.for_money.player(who)
    return ShownPlayer(
        who,
        ctx.game.name(who),
        seat,
        ctx.seating.states.get(who),
        None if account.bank is None else in_dollars(account.bank),
        in_dollars(account.net),
        None if player.bet is None else in_dollars(player.bet),
        ctx.seating.can_repeat(who),
        name_of(ctx.game.drills[who]) if who in ctx.game.drills else None,
        awaited=who in ctx.seating.awaited,
        hands=player.hands,
        sides={name: in_dollars(stake) for name, stake in ctx.seating.sides_of(player).items()},
        most_hands=1 + ctx.seating.has_a_second_place(who),
    )


def _holds_no_cards(ctx: Context, asked: Legal) -> Refused | None:
    if asked.player not in ctx.seating.states:
        return Why.NOT_SEATED()
    return Why.AFTER_THE_ROUND() if ctx.seating.states[asked.player] == "playing" else None


def _join(ctx: Context, command: commands.Join) -> Change:
    game, name, seats = ctx.game, clean_name(command.who), ctx.settings.table.seats
    order, who = list(ctx.seating.order), named(game, name)
    # A guest with no seat yet may bring anyone to the table, but may not end their sitting out.
    limited = not ctx.actor.host and (ctx.actor.player or ctx.play.player(who or 0).sitting_out)
    if limited and (refusal := only_for(ctx, who or COMPUTER)):
        raise refusal
    if who and who in order:
        return Change(game.with_play(ctx.play.with_player(who, sitting_out=False)))
    # Someone who gives a name takes a seat that nobody has used, and does not sit beside it.
    spare = next((each for each in seated(ctx) if name and not _has_been_used(game, each)), None)
    if not spare and seats == MAX_SEATS:
        raise Why.TABLE_FULL(MAX_SEATS)
    if who is None:
        who = spare or _newcomer(game, order, name)
        game = game.with_name(who, name)
    if spare:
        order[order.index(spare)] = who
    else:
        order.append(who)
    game = game.with_play(ctx.play.with_player(who, sitting_out=False), order=tuple(order))
    return Change(game if spare else ctx.with_settings(game, {"table.seats": seats + 1}))


def _has_been_used(game: Game, who: PlayerId) -> bool:
    """False for a player who is seated by the settings alone."""
    touched = game.play.player(who) != Player() or bool(game.names.get(who))
    return touched or has_a_bank_or_record(game, who)


def _newcomer(game: Game, seated: list[PlayerId], name: str) -> PlayerId:
    """An unnamed P2 who left comes back with their bank. A new name never takes another's."""
    taken = game.known if name else {who for who, called in game.names.items() if called}
    for who in range(1, MAX_PLAYERS + 1):
        if who not in taken and who not in seated:
            return who
    raise Why.TOO_MANY_PLAYERS(MAX_PLAYERS)


def _why_not_leave(ctx: Context, asked: Legal) -> Refused | None:
    return _holds_no_cards(ctx, asked) or (Why.LAST_PLAYER() if len(seated(ctx)) == 1 else None)


def _leave(ctx: Context, command: commands.Leave) -> Change:
    order = tuple(other for other in ctx.seating.order if other != command.player)
    game = ctx.game.with_play(ctx.play.without_bet(command.player), order=order)
    return Change(ctx.with_settings(game, {"table.seats": ctx.settings.table.seats - 1}))


def _move(ctx: Context, command: commands.Move) -> Change:
    order = [other for other in ctx.seating.order if other != command.player]
    order.insert(command.seat - 1, command.player)
    return Change(ctx.game.with_play(order=tuple(order)))


def _sit_out(ctx: Context, command: commands.SitOut) -> Change:
    play = ctx.play.without_bet(command.player)
    return Change(ctx.game.with_play(play.with_player(command.player, sitting_out=command.out)))


def _buy_in(ctx: Context, command: commands.BuyIn) -> Change:
    table, kept = ctx.settings.table, ctx.play.player(command.player).bank or 0
    # A debt is settled, and a bank past the ceiling cashed out. Both stay in the player's net.
    bank = command.amount * DOLLAR + (kept if 0 <= kept <= table.ceiling * DOLLAR else 0)
    if bank > table.ceiling * DOLLAR:
        raise Why.BANK_TOO_LARGE(table.ceiling)
    if bank < (table.min_bet - table.credit) * DOLLAR:
        raise Why.BANK_TOO_SMALL(table.min_bet - table.credit)
    play = ctx.play.with_player(command.player, bank=bank, sitting_out=False)
    return Change(ctx.game.with_play(play, betting=True))


def _new_game(ctx: Context, command: commands.NewGame) -> Change:
    play = Play(dict.fromkeys(ctx.play.players, Player()), ctx.play.order)
    # A second New game before any deal must not take away the chance to undo the first.
    return Change(replace(ctx.game, play=play, wiped=ctx.game.wiped or ctx.play))


def _undo_new_game(ctx: Context, command: commands.UndoNewGame) -> Change:
    wiped = ctx.game.wiped
    assert wiped
    play = replace(wiped, players=ctx.play.players | wiped.players, order=ctx.play.order)
    return Change(replace(ctx.game, play=play, wiped=None))


_was_wiped = only_if(lambda ctx: ctx.game.wiped, Why.NOTHING_TO_UNDO)

COMMANDS: Commands = {
    commands.Join: Rule(anyone, always, _join),
    commands.Leave: Rule(that_player_or_a_host, _why_not_leave, _leave, seated),
    commands.Move: Rule(that_player_or_a_host, _holds_no_cards, _move, seated),
    commands.SitOut: Rule(that_player_or_a_host, _holds_no_cards, _sit_out, seated),
    commands.BuyIn: Rule(that_player_or_a_host, _holds_no_cards, _buy_in, seated),
    commands.NewGame: Rule(a_host, always, _new_game),
    commands.UndoNewGame: Rule(a_host, _was_wiped, _undo_new_game),
}

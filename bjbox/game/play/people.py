"""Joining, leaving, buying in, names, and starting a new game."""

from msgspec.structs import replace

from bjbox.blackjack.money import DOLLAR, in_dollars
from bjbox.errors import Refused
from bjbox.game import commands
from bjbox.game.commands import MAX_PLAYERS, MAX_SEATS, Command
from bjbox.game.context import Context
from bjbox.game.play.seating import people, seating, state_of
from bjbox.game.state.game import Game, Outcome
from bjbox.game.state.play import COMPUTER, Play, Player, Wiped
from bjbox.game.status import ShownPlayer, Status, legal
from bjbox.names import clean_name, same_name
from bjbox.record.entries import PlayerId
from bjbox.settings import TableSettings

ABOUT_ONE_SEAT = (commands.Leave, commands.Move, commands.SitOut, commands.BuyIn)
ABOUT_ANYONE = (commands.Rename, commands.Practise)
COMMANDS = (*ABOUT_ONE_SEAT, *ABOUT_ANYONE, commands.Join, commands.NewGame, commands.UndoNewGame)


def apply(game: Game, command: Command, ctx: Context) -> Outcome:
    table = ctx.settings.table
    if isinstance(command, ABOUT_ANYONE) and command.player not in everyone(game, table):
        raise Refused("No such player")
    if isinstance(command, ABOUT_ONE_SEAT):
        if command.player not in people(game, table):
            raise Refused("Not at the table")
        if state_of(game, command.player, table) == "playing":
            raise Refused("After this round")
    match command:
        case commands.Join(name):
            return _join(game, table, clean_name(name))
        case commands.Leave(who):
            return _leave(game, table, who)
        case commands.Rename(who, name):
            game = _rename(game, who, clean_name(name))
        case commands.Move(who, seat):
            order = [other for other in seating(game, table) if other != who]
            order.insert(seat - 1, who)
            game = game.with_play(order=tuple(order))
        case commands.SitOut(who, out):
            game = _without_bet(game, who).with_player(who, sitting_out=out)
        case commands.BuyIn(who, amount):
            game = _buy_in(game, table, who, amount)
        case commands.Practise(who):
            game = replace(game.with_player(who), student=who)
        case commands.NewGame():
            game = _new_game(game)
        case commands.UndoNewGame():
            game = _undo_new_game(game)
    return Outcome(game)


def show(game: Game, ctx: Context, status: Status) -> Status:
    table = ctx.settings.table
    seated = seating(game, table)
    shown = [_shown(game, table, who, seat) for seat, who in enumerate(seated, start=1)]
    shown += [_shown(game, table, who, None) for who in everyone(game, table) if who not in seated]
    allowed = legal(commands.NewGame, *[commands.UndoNewGame] * bool(game.wiped))
    allowed += legal(commands.Join) if table.seats < MAX_SEATS or _unused(game, table) else ()
    for each in shown:
        if each.player:
            allowed += legal(*ABOUT_ANYONE, player=each.player)
        if each.player and each.seat and each.state != "playing":
            kinds = [k for k in ABOUT_ONE_SEAT if k is not commands.Leave or table.seats > 1]
            allowed += legal(*kinds, player=each.player)
    return replace(status, players=tuple(shown)).allowing(*allowed)


def everyone(game: Game, table: TableSettings) -> list[PlayerId]:
    return sorted({*game.players, *game.records.players, *people(game, table)})


def named(game: Game, name: str) -> PlayerId | None:
    """The player whom this name means. P3 means player 3, whatever they are called."""
    for who in range(1, MAX_PLAYERS + 1):
        if same_name(name, f"P{who}") or same_name(name, game.name(who)):
            return who
    return None


def _shown(game: Game, table: TableSettings, who: PlayerId, seat: int | None) -> ShownPlayer:
    if who == COMPUTER:
        return ShownPlayer(None, f"C{seat}", seat)
    player = game.player(who)
    return ShownPlayer(
        who,
        game.name(who),
        seat,
        state_of(game, who, table) if seat else None,
        None if player.bank is None else in_dollars(player.bank),
        in_dollars(player.net),
        None if player.bet is None else in_dollars(player.bet),
    )


def _unused(game: Game, table: TableSettings) -> list[PlayerId]:
    """Seated by the settings alone: nobody has yet named them, bought in or practised as them."""
    used = {who for who, player in game.players.items() if player != Player()}
    return [who for who in people(game, table) if who not in {*used, *game.records.players}]


def _join(game: Game, table: TableSettings, name: str) -> Outcome:
    order, who = seating(game, table), named(game, name)
    if who in order:
        return Outcome(game.with_player(who, sitting_out=False))
    # Someone who gives a name takes a seat that nobody has used, and does not sit beside it.
    spare = _unused(game, table)[:1] if name else []
    if not spare and table.seats == MAX_SEATS:
        raise Refused("Table is full")
    if who is None:
        who = spare[0] if spare else _newcomer(game, order, unnamed=not name)
        game = game.with_player(who, name=name)
    if spare:
        order[order.index(spare[0])] = who
    else:
        order.append(who)
    game = game.with_player(who, sitting_out=False).with_play(order=tuple(order))
    return Outcome(game, settings={} if spare else {"table.seats": table.seats + 1})


def _newcomer(game: Game, seated: list[PlayerId], *, unnamed: bool) -> PlayerId:
    """An unnamed P2 who left comes back with their bank. A new name never takes another's."""
    taken = {who for who, player in game.players.items() if player.name or not unnamed}
    taken |= set(seated) if unnamed else {*seated, *game.records.players}
    for who in range(1, MAX_PLAYERS + 1):
        if who not in taken:
            return who
    raise Refused(f"{MAX_PLAYERS} players max")


def _leave(game: Game, table: TableSettings, who: PlayerId) -> Outcome:
    if table.seats == 1:
        raise Refused("Last player here")
    order = tuple(other for other in seating(game, table) if other != who)
    game = _without_bet(game, who).with_play(order=order)
    return Outcome(game, settings={"table.seats": table.seats - 1})


def _rename(game: Game, who: PlayerId, name: str) -> Game:
    if named(game, name) not in (None, who):
        raise Refused("Name is taken")
    return game.with_player(who, name=name)


def _without_bet(game: Game, who: PlayerId) -> Game:
    return game.with_play(ready=tuple(other for other in game.play.ready if other != who))


def _buy_in(game: Game, table: TableSettings, who: PlayerId, amount: int) -> Game:
    kept = game.player(who).bank or 0
    # A debt is settled, and a bank past the ceiling cashed out. Both stay in the player's net.
    bank = amount * DOLLAR + (kept if 0 <= kept <= table.ceiling * DOLLAR else 0)
    if bank > table.ceiling * DOLLAR:
        raise Refused(f"Max bank ${table.ceiling}")
    if bank < (table.min_bet - table.credit) * DOLLAR:
        raise Refused(f"Min bank ${table.min_bet - table.credit}")
    return game.with_player(who, bank=bank, sitting_out=False).with_play(betting=True)


def _new_game(game: Game) -> Game:
    players = {who: Player(player.name) for who, player in game.players.items()}
    # A second New game before any deal must not take away the chance to undo the first.
    wiped = game.wiped or Wiped(game.players, game.play)
    return replace(game, players=players, play=Play(game.play.order), wiped=wiped)


def _undo_new_game(game: Game) -> Game:
    if game.wiped is None:
        raise Refused("Nothing to undo")
    players = game.players | {
        who: replace(player, name=game.player(who).name)
        for who, player in game.wiped.players.items()
    }
    play = replace(game.wiped.play, order=game.play.order)
    return replace(game, players=players, play=play, wiped=None)

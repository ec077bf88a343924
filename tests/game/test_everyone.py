"""Ten actors at once, over every activity, with restarts."""

from collections import defaultdict
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.errors import Refused
from bjbox.game import anywhere, commands
from bjbox.game.actors import ADVISOR, COMPUTER, KEYPAD, PLAY, Activity, Actor
from bjbox.game.answers import Pending
from bjbox.game.engine import Engine
from bjbox.game.play import people
from bjbox.game.state.game import Game
from bjbox.game.state.play import Play, Player
from bjbox.game.status import Legal
from bjbox.record.entries import Played
from bjbox.store import parts
from bjbox.store.codec import pack, unpack
from bjbox.store.saved import Saved
from scripts.soak.monkey import filled_in, quick_answer
from tests.game.playing import status_solving
from tests.harness import config_from

CONFIG = config_from("""
    rules = {decks = 2, surrender = true}
    table = {seats = 3, computers = 1, pace = 0.3, credit = 99999, ceiling = 999999}
    trainer = {coach = true, ask_count = 2, grade_bets = true, cards = 4}
    advisor = {ramp = [1, 2, 4], play = "basic"}
""")
PLAYERS = range(1, 7)
ACTORS = [KEYPAD, Actor(None, host=False), Actor(1), *(Actor(n, host=False) for n in PLAYERS[1:])]
ACTORS += [Actor(None, host, True, frozenset({2, 3})) for host in (True, False)]
QUICK = Activity("quick")
BAD_ARGUMENTS = {
    *("bet_too_small", "bet_too_large", "need_more", "need_much_more", "bank_too_large"),
    *("name_taken", "computers_name", "table_full", "too_many_aside", "not_in_a_deck"),
    *("none_left", "card_is_gone", "not_a_card", "cannot_go_there", "already_answered"),
    *("card_or_play", "no_mistakes"),
}
RARE = ("switch", "new_game", "undo_new_game", "leave", "join", "sit_out", "quit", "start")
RARE += ("continue",)
IDLE = ("rename", "practise", "move", "buy_in", "take_back")
"""These and the rare ones are held back, so that the rounds and the drills get somewhere."""
MOVES = ("bet", "choose")
NEVER = ("set", "restore", "tournament")
GONE = {2: 0, 3: 150}
"""When these players' phones went. Their own commands then stand for the keypad's."""


class Shoes(Random):
    """Each activity draws from a stream of its own, so that alone it gets the same cards."""

    def __init__(self):
        super().__init__()
        self.streams, self.of = defaultdict(lambda: Random(1)), None

    def random(self):
        return self.streams[self.of].random()

    def getrandbits(self, bits):
        return self.streams[self.of].getrandbits(bits)


class Room:
    def __init__(self):
        self.shoes = Shoes()
        play = Play({who: Player(bank=10_000) for who in PLAYERS})
        game = Game("play", names={who: f"Name{who}" for who in PLAYERS}, play=play)
        self.engine = Engine(game, CONFIG.configured, self.shoes)
        self.engine.note_gone(GONE)

    def tick(self, now):
        self.shoes.of = PLAY
        self.engine.advance(now)
        if question := self.engine.computers_question:
            self.engine.add_answer(question, quick_answer(question))
            self.engine.advance(now)
        self.engine.start_clocks(now)

    def restart(self):
        game = self.engine.game
        stored = parts.of_game(Saved(game)) | parts.of_records(game.records)
        read = {name: unpack(pack(part), parts.type_of(name)) for name, part in stored.items()}
        self.engine.resume(parts.saved_from(read, parts.records_from(read)).game)
        self.engine.note_gone(GONE)
        assert self.engine.game == game

    def status(self, actor, activity):
        return status_solving(self.engine, quick_answer, actor, activity)

    def send(self, actor, command, activity, stream):
        """Returns None if it was obeyed, and else the code of the reason."""
        self.status(actor, activity)
        self.shoes.of = stream
        try:
            self.engine.send(actor, command, activity)
        except Refused as refusal:
            return refusal.code
        except Pending as pending:
            if pending.question is None:
                return "must wait"
            self.engine.add_answer(pending.question, quick_answer(pending.question))
            return self.send(actor, command, activity, stream)
        return None

    def trial(self, actor, command, activity):
        view, logged = self.engine.view, len(self.engine.entries)
        refusal = self.send(actor, command, activity, "trials")
        self.engine.view, self.engine.entries[logged:] = view, []
        return refusal


def check_legal_list(room, actor, activity, status, random):
    at_a_table = status.mode == "play" or (status.drill and status.drill.name == "test")
    for kind in commands.ALL:
        names_a_player = "player" in kind.__struct_fields__
        if kind in (commands.Choose, commands.Hint) and not at_a_table:
            names_a_player = False
        for player in [*PLAYERS, 50] if names_a_player else [None]:
            for action in Action if kind is commands.Choose else [None]:
                asked = Legal(kind.name(), action, player)
                refusal = room.trial(actor, filled_in(asked, random, status), activity)
                if asked not in status.legal:
                    assert refusal, (actor, activity, asked)
                elif refusal:  # A guest may join only under some names.
                    by_name = kind is commands.Join and not actor.host
                    assert refusal in BAD_ARGUMENTS or by_name, (actor, activity, asked, refusal)


def check_secrets(room, actor, activity, status):
    game = room.engine.game
    assert not {"shoe", "hole"} & set(msgspec.json.encode(status).decode().split('"'))
    if status.mode in ("play", "trainer"):
        assert (status.running_count, status.true_count, status.unseen) == (None,) * 3
        assert not status.values
    if status.mode == "trainer":
        assert status.student == (activity or game.on_keypad).student
        assert status.correction is None or status.correction.player == status.student
    if status.mode != "play" or status.paused:
        return
    if table := game.play.table:
        assert status.dealer.cards == table.round.dealer
    whose = game.play.whose_turn if game.play.in_round else game.play.asked
    if not actor.acts_for(whose or COMPUTER):
        assert (status.question, status.correction, status.advice) == (None,) * 3
    if answer := status.correction or getattr(status.event, "answer", None):
        assert actor.acts_for(answer.player)
        assert not (answer.values or (answer.standard and answer.count))


def evening(seed):
    """The room at the end, and all that happened: each step's time, and what was done then."""
    room, random, steps, now = Room(), Random(seed), [], 0
    for _ in range(800):
        room.tick(now := now + random.choice((0.05, 0.3, 1)))
        if random.random() < 0.01:
            room.restart()
            steps.append((now, "restart", None))
            continue
        actor = random.choice(ACTORS)
        drill = Activity("trainer", actor.player or random.choice(PLAYERS))
        activity = random.choice([None, PLAY, PLAY, PLAY, QUICK, ADVISOR, drill, drill, drill])
        waited_for = [it.player for it in room.status(KEYPAD, PLAY).legal if it.do in MOVES]
        if waited_for and random.random() < 0.3:
            actor, activity = Actor(random.choice(waited_for), host=False), PLAY
        status, meant = room.status(actor, activity), activity or room.engine.game.on_keypad
        check_secrets(room, actor, activity, status)
        check_legal_list(room, actor, activity, status, random)
        rare = RARE if random.random() < 0.93 and (status.drill or not meant.student) else ()
        usual = [each for each in status.legal if each.do not in (*rare, *NEVER)]
        stuck = [it.player for it in status.players if it.state in ("no bank", "sitting out")]
        own = [
            it for it in usual if it.do not in IDLE or (it.do == "buy_in" and it.player in stuck)
        ]
        own = [each for each in own if each.do != "next" or meant.student or status.correction]
        if not usual:
            steps.append((now, "nothing", None))
            continue
        asked = random.choice(own if own and random.random() < 0.85 else usual)
        command, logged = filled_in(asked, random, status), len(room.engine.entries)
        if isinstance(command, commands.Join):
            # Which number a newcomer gets depends on who has practised, which is no fault.
            command = commands.Join(f"P{random.choice(PLAYERS)}")
        owner = PLAY if type(command) in {*people.COMMANDS, *anywhere.COMMANDS} else meant
        obeyed = room.send(actor, command, activity, owner) is None
        done = (actor, command, meant, room.engine.entries[logged:])
        steps.append((now, owner if obeyed else "nothing", done))
    return room, steps


def state_of(game, activity):
    return game.drills.get(activity.student) if activity.student else getattr(game, activity.mode)


@pytest.mark.parametrize("seed", range(2))
def test_each_activity_ends_as_it_does_alone_and_each_legal_list_is_exact(seed):
    together, steps = evening(seed)
    records = together.engine.game.records
    assert records.totals.net.steps > 2 and len(records.totals.sources) > 4
    for activity in (PLAY, QUICK, ADVISOR, *(Activity("trainer", who) for who in PLAYERS)):
        alone = Room()
        for now, owner, done in steps:
            alone.tick(now)
            if owner == "restart":
                alone.restart()
            elif owner == activity:
                actor, command, meant, _ = done
                assert alone.send(actor, command, meant, owner) is None, (activity, command)
            elif owner == PLAY and activity.student:
                # A mistake in Play is meant to come back on that player's flash cards.
                game = alone.engine.game
                for entry in (each for each in done[-1] if not isinstance(each, Played)):
                    game = replace(game, records=game.records.after(entry))
                alone.engine.view.game = game
        assert state_of(alone.engine.game, activity) == state_of(together.engine.game, activity)
        if activity.student:
            own = alone.engine.game.records.of(activity.student)
            assert own.tally.sources == records.of(activity.student).tally.sources
    obeyed = [done[1] for _, owner, done in steps if owner == PLAY]
    assert any(isinstance(command, commands.PassOver) for command in obeyed)
    graded = [
        (done[0], entry)
        for _, _, done in steps
        for entry in (done[-1] if done else ())
        if not isinstance(entry, Played) and entry.source not in ("bets", "real deck")
    ]
    assert len(graded) > 30
    assert all(actor.acts_for(entry.player) for actor, entry in graded)

"""The whole game as one value: the players, the settings, and the state of each activity."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Table
from bjbox.blackjack.cards import CardName
from bjbox.blackjack.money import DOLLAR, Cents
from bjbox.game.actors import ADVISOR, PLAY, Activity
from bjbox.game.commands import Mode
from bjbox.game.real.shoe import RealShoe
from bjbox.game.state.drills import Drill
from bjbox.game.state.play import Play
from bjbox.overrides import Overrides
from bjbox.record.entries import PlayerId
from bjbox.record.record import Records

KEYPAD_MOVED = "keypad"
"""In `positions`, the position at which the keypad last turned to another activity."""


class LessonSoFar(Struct, frozen=True):
    example: int = 0
    chips: Cents = 100 * DOLLAR
    table: Table | None = None
    """None until that example has been dealt."""
    plays: int = 0
    """How many of its choices have been made."""


class Game(Struct, frozen=True):
    mode: Mode
    """The mode that the keypad is looking at."""
    student: PlayerId = 1
    """The player whose drill the keypad shows in the trainer."""
    names: dict[PlayerId, str] = {}
    play: Play = Play()
    wiped: Play | None = None
    """What New game took away. It is kept until the next deal, so that it can be given back."""
    quick: Table | None = None
    quick_hinted_at: int | None = None
    """The position at which Quick game was last asked for a hint."""
    advisor: RealShoe | None = None
    drills: dict[PlayerId, Drill] = {}
    lessons: dict[PlayerId, LessonSoFar] = {}
    positions: dict[str, int] = {}
    """By the activity's name. One rises when its cards or its question change, so that a late
    command cannot act on another hand. No two changes are ever given the same position."""
    on_top: tuple[CardName, ...] = ()
    """To be laid on top of the next shoe, for a script or a demonstration."""
    overrides: Overrides = {}
    records: Records = Records()

    @property
    def known(self) -> set[PlayerId]:
        """Every player of whom anything is kept."""
        players = {*self.play.players, *self.play.for_money.players}
        return {self.student, *self.names, *players, *self.drills, *self.records.players}

    @property
    def on_keypad(self) -> Activity:
        return Activity.of(self.mode, self.student)

    def position(self, activity: Activity | None) -> int:
        """With no activity, for one who follows the keypad wherever it turns."""
        if activity is None:
            return max(self.position(self.on_keypad), self.positions.get(KEYPAD_MOVED, 0))
        return self.positions.get(activity.name, 0)

    def moved_on(self, name: str) -> Self:
        position = max(self.positions.values(), default=0) + 1
        return replace(self, positions=self.positions | {name: position})

    def with_shuffle_in(self, activity: Activity) -> Self:
        """Note the position at which this activity's real cards were shuffled."""
        return self.moved_on(f"{activity.name} shuffle").moved_on(activity.name)

    def shuffled_since(self, activity: Activity, position: int) -> bool:
        return self.positions.get(f"{activity.name} shuffle", 0) > position

    def on_show(self) -> dict[Activity, object]:
        """The cards or the question before the players of each activity. Bets are no part of it."""
        play = self.play
        return {
            PLAY: (play.table, play.held, play.asked, play.missed, bool(play.tournament)),
            Activity("quick"): self.quick,
            ADVISOR: self.advisor,
            **{Activity("trainer", who): drill for who, drill in self.drills.items()},
            **{Activity("lesson", who): so_far for who, so_far in self.lessons.items()},
        }

    def with_state_of(self, activity: Activity, other: "Game") -> Self:
        """With one activity as it stood in another game."""
        game = replace(self, positions=self.positions | {activity.name: other.position(activity)})
        if activity.student and activity.mode == "lesson":
            return game.with_lesson(activity.student, other.lessons.get(activity.student))
        if activity.student:
            return game.with_drill(activity.student, other.drills.get(activity.student))
        return replace(game, **{activity.mode: getattr(other, activity.mode)})

    def name(self, player: PlayerId) -> str:
        return self.names.get(player) or f"P{player}"

    def with_name(self, player: PlayerId, name: str) -> Self:
        return replace(self, names=self.names | {player: name})

    def with_play(self, play: Play | None = None, **changes: object) -> Self:
        return replace(self, play=replace(play or self.play, **changes))

    def with_drill(self, player: PlayerId, drill: Drill | None) -> Self:
        others = {who: each for who, each in self.drills.items() if who != player}
        return replace(self, drills=others | {player: drill} if drill else others)

    def with_lesson(self, player: PlayerId, so_far: LessonSoFar | None) -> Self:
        others = {who: each for who, each in self.lessons.items() if who != player}
        return replace(self, lessons=others | {player: so_far} if so_far else others)

    def without_record(self) -> Self:
        """The games, players and settings, with all that followed from the log forgotten."""
        return replace(self, records=Records(), drills={}).with_play(mistakes=(), missed=None)

"""The game and its face together: keys, commands and the time go in, and a picture comes out."""

import math
from collections import deque
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.frame import HOLD, Key
from bjbox.game.commands import Command
from bjbox.game.context import Pending
from bjbox.game.engine import Engine
from bjbox.game.play import play
from bjbox.game.state.game import Game
from bjbox.game.state.play import COMPUTER
from bjbox.strategy.planner import Planning
from bjbox.strategy.questions import Question
from bjbox.ui import face, keymap
from bjbox.ui.context import FaceContext
from bjbox.ui.face import Face
from bjbox.ui.framing import Framing
from bjbox.ui.keymap import MENU_KEY, Keymap
from bjbox.ui.menu import GOODBYE, Menu
from bjbox.ui.remote_key import Permit, RemoteKey
from bjbox.ui.screen import Offer, Scene, Screen, Transition, View
from bjbox.ui.snapshot import Snapshot
from bjbox.ui.timeline import Timeline

DOUBLE_PRESS_SECONDS = 0.5
ANNOUNCE_SECONDS = 3.0
MENU_SECONDS = 20.0
"""Computers wait while a menu hides their cards, but not for one that has been left this long."""
SHORTEST_TURN = 0.01
"""So that even with no pace, each of a computer's moves is shown before the next."""
INTERRUPTED = Scene(View(("Play moved on", "Amount not taken")), 1.5, "refused")
"""Keys are refused while it shows, so the rest of the amount and its OK cannot hit a hand."""
ANY_TIME = (MENU_KEY, keymap.BUTTONS["reset"])


class Box:
    def __init__(
        self,
        engine: Engine,
        saved_face: bytes = b"",
        *,
        size: tuple[int, int],
        keymap: Keymap = keymap.FOUR_COLUMNS,
        key_names: Mapping[Key, str] = {},
        can_power_off: bool = False,
    ) -> None:
        self.engine, self.keymap, self.key_names = engine, keymap, key_names
        self.framing = Framing(*size)
        self.powering_off = False
        self.presses = 0
        self.planning: Planning | None = None
        self._can_power_off = can_power_off
        self._timeline = Timeline()
        self._waiting: deque[tuple[Key, float]] = deque()
        """Keys for the game's screen. The first is waiting for the solver, and the rest for it."""
        self._waiting_for: Question[object] | None = None
        self._ignored: Key | None = None
        self._lit_at = -math.inf
        self._refused: str | None = None
        self._shown = engine.game
        self.face = Face.restored(saved_face, self.context(0))
        if engine.settings.set_aside:
            self.announce(engine.settings.set_aside.rows)

    @property
    def game(self) -> Game:
        return self.engine.game

    @property
    def menu_is_open(self) -> bool:
        return isinstance(self.face.top, Menu)

    def holdable(self) -> set[Key]:
        """The keys that do something else when held, and so must act on release."""
        keys = [*self._offers(self.face.top, self.context(0)), MENU_KEY]
        return {key.removeprefix(HOLD) for key in keys if key.startswith(HOLD)}

    def press(self, key: Key, at: float) -> None:
        """Take a key that went down at this time."""
        self.presses += 1
        self.framing.wake()
        if key == MENU_KEY:
            self.face, self._ignored = self.face.with_menu(), None
            self._show(Transition())
        elif self.face.menus:
            self._press(key, at, in_menu=True)
        else:
            self._waiting.append((key, at))
            self._press_waiting()

    def light_up(self, key: Key, at: float) -> None:
        """Take a key that found the displays dark. It lights them, and so changes its meaning."""
        offer = self._offers(self.face.top, self.context(at)).get(key)
        self._ignored, self._lit_at = None if offer and offer.repeats else key, at
        self.framing.wake()

    def press_remote(self, pressed: RemoteKey, now: float, permit: Permit | None) -> None:
        """Unlike `press`, it raises Refused, or Pending if the key must be sent again."""
        key, name = pressed.key, pressed.key.removeprefix(HOLD)
        if pressed.position not in (None, self.game.position):
            raise Refused("Play has moved on")
        if pressed.mode not in (None, self.game.mode):
            raise Refused(f"Not in {pressed.mode}")
        if key == MENU_KEY:
            self.press(key, now)
            return
        if pressed.typed_ahead:
            self._ignored = None  # Keys that a stall has bunched together are no double press.
        self.presses += 1
        self.framing.wake()
        key = key if name in self.holdable() else name
        if key == self._double_press(now):
            raise Refused("Pressed twice")
        self._press(key, now, in_menu=bool(self.face.menus), permit=permit)
        if self._refused:
            raise Refused(self._refused)

    def takes(self, sent: Command | RemoteKey, now: float) -> bool:
        """A command waits while cards are being dealt. A key does not: it is refused."""
        if isinstance(sent, RemoteKey):
            return not self._waiting or sent.key == MENU_KEY or bool(self.face.menus)
        return not self._waiting and self._timeline.scene(now) is None

    def send(self, command: Command, now: float) -> None:
        """Take a command from elsewhere. Raises Refused, or Pending if it must be sent again."""
        position, ignored = self.game.position, self._double_press(now)
        transition, was_typing = self._send(command, now), self.face.top.typing_for
        self.face, self._ignored = self.face.following(self.context(now)), ignored
        if was_typing and not self.face.top.typing_for:
            transition = replace(transition, scenes=(INTERRUPTED, *transition.scenes))
        self.framing.wake()
        # A change that leaves the same cards on show must not restart a drill's clock.
        if self.game.position != position or transition != Transition():
            self._show(transition)

    def catch_up(self, now: float) -> None:
        """Do what has been waiting for the solver or for the time."""
        self._press_waiting()
        if now >= self._computer_moves_at():
            self.face = replace(self.face, menus=())
            with suppress(Pending):
                self.send(play.computer_move(self.game, self.engine.context()), now)

    def announce(self, *screens: tuple[str, ...]) -> None:
        self._timeline = Timeline(tuple(Scene(View(rows), ANNOUNCE_SECONDS) for rows in screens))

    def resume(self, game: Game, saved_face: bytes) -> None:
        """Go on with another game: the saved one, which could not be read when the box started."""
        self.engine.resume(game)
        self._waiting.clear()
        self._shown, self.face = game, Face.restored(saved_face, self.context(0))

    def snapshot(self, now: float) -> Snapshot:
        timeline = self._timeline
        sound, scene, ctx = timeline.advance(now), timeline.scene(now), self.context(now)
        # The screen is drawn even under a scene, so that its questions are answered meanwhile.
        offers = self._offers(self.face.top, ctx)
        view, status, game = self.face.top.draw(ctx), ctx.status, self.game
        if scene:
            game = scene.game or self._shown
            status = replace(self.engine.status(self.engine.context(), game), legal=())
            view = view if scene.game and self.face.menus else scene.view
        self._shown = game
        labels = {key: offer.label for key, offer in offers.items() if offer.label is not None}
        frame = self.framing.frame(view, ctx, status, timeline, now, self.face)
        waiting = [self._waiting_for] if self._waiting else []
        computers_turn = self._computer_moves_at() < math.inf and not self.face.menus
        complete = not ctx.urgent or self.engine.answers.solver_is_down
        return Snapshot(
            frame=frame,
            keys=({} if scene and not self.face.menus else labels) | {MENU_KEY: "Menu"},
            status=status,
            game=game,
            refused=self._refused,
            sound=sound if ctx.settings.table.sound else None,
            question=next(iter(waiting + ctx.urgent + ctx.background), None),
            ready=complete and not (scene or waiting or computers_turn),
            ignored=self._double_press(now),
            redraw_at=math.inf if frame.dark else self._next_change(ctx, now),
            plan=ctx.plan_wanted,
        )

    def context(self, now: float) -> FaceContext:
        ctx = FaceContext(
            **vars(self.engine.context(self._timeline.elapsed(now))),
            game=self.game,
            columns=self.framing.columns,
            rows=self.framing.rows,
            keymap=self.keymap,
            key_names=self.key_names,
            can_power_off=self._can_power_off,
            invitation=self.framing.invitation,
            planning=self.planning,
        )
        ctx.status = self.engine.status(ctx)
        return ctx

    def _next_change(self, ctx: FaceContext, now: float) -> float:
        changes = [
            now + ctx.changes_in,
            self._timeline.next_change(now),
            self.framing.next_change(ctx, now),
            self._computer_moves_at(),
            self._ignored_until if self._ignored else math.inf,
        ]
        return min((at for at in changes if at > now), default=math.inf)

    def _offers(self, screen: Screen, ctx: FaceContext) -> dict[Key, Offer]:
        offers = screen.offers(ctx)
        ctx.keys = keymap.assign(self.keymap, offers)
        return {key: offers[role] for key, role in ctx.keys.items()}

    def _press_waiting(self) -> None:
        while self._waiting:
            try:
                self._press(*self._waiting[0], in_menu=False)
            except Pending as pending:
                self._waiting_for = pending.question
                return
            self._waiting.popleft()

    def _press(self, key: Key, at: float, *, in_menu: bool, permit: Permit | None = None) -> None:
        if key == self._double_press(at):
            return
        screen, ctx = self.face.top if in_menu else self.face.screen, self.context(at)
        offer = self._offers(screen, ctx).get(key)
        if permit and offer:
            # Typing is held to the command that it is being typed for.
            typing = offer.repeats or (offer.go and not in_menu)
            leads_to = offer.command or (typing and _confirmed_by(screen, ctx))
            if leads_to or offer.power_off:
                permit(leads_to or None)
        try:
            if self._timeline.scene(at) and not in_menu and key not in ANY_TIME:
                raise Refused("Still dealing" if self.game.mode != "trainer" else "One moment")
            if offer is None or offer.refusal:
                raise Refused(offer.refusal if offer else screen.refusal(ctx))
            # Keys that came before this one must act first.
            if offer.command and in_menu and self._waiting:
                raise Refused("Still thinking")
            transition = self._send(offer.command, at) if offer.command else Transition()
        except Refused as refusal:
            self._refused = ctx.settings.table.in_currency(str(refusal))
            self._timeline = self._timeline.refusing(str(refusal), at)
            return
        ctx = self.context(at)
        self.face = self.face.taking(offer, ctx, in_menu=in_menu)
        self.powering_off |= offer.power_off
        notice = offer.notice or transition.notice
        self._show(GOODBYE if offer.power_off else replace(transition, notice=notice))
        again = self._offers(self.face.top, ctx).get(key)
        self._ignored = None if _means_the_same(screen, offer, self.face.top, again) else key

    def _send(self, command: Command, now: float) -> Transition:
        before, was_aside = self.game, self.engine.settings.set_aside
        outcome = self.engine.send(command, self._timeline.elapsed(now))
        transition = face.transition(before, command, outcome, self.context(0))
        aside = self.engine.settings.set_aside
        if aside and not (was_aside and was_aside.rows == aside.rows):
            news = Scene(View(aside.rows), ANNOUNCE_SECONDS)
            return replace(transition, scenes=(news, *transition.scenes))
        return transition

    def _show(self, transition: Transition) -> None:
        self._timeline, self._refused = Timeline.of(transition), None

    def _double_press(self, at: float) -> Key | None:
        """The one rule for every screen: a key whose meaning or owner has just changed is ignored
        until the screen that it led to has been on show for half a second."""
        return self._ignored if at < self._ignored_until else None

    @property
    def _ignored_until(self) -> float:
        return max(self._timeline.settled, self._lit_at) + DOUBLE_PRESS_SECONDS

    def _computer_moves_at(self) -> float:
        if self.game.mode != "play" or play.whose_turn(self.game) != COMPUTER:
            return math.inf
        pace = max(self.engine.settings.table.pace, SHORTEST_TURN)
        return self._timeline.settled + (MENU_SECONDS if self.face.menus else pace)


def _confirmed_by(screen: Screen, ctx: FaceContext) -> Command | None:
    ok = screen.offers(ctx).get("ok")
    return ok.command if ok else None


def _means_the_same(screen: Screen, offer: Offer, after: Screen, again: Offer | None) -> bool:
    if again is None:
        return False
    if offer.repeats and again.repeats:
        return True
    return (type(screen), offer.label, offer.owner) == (type(after), again.label, again.owner)

"""The keypad and the LCD as one face of the game: keys go in, and a picture comes out."""

import math
from collections import deque
from collections.abc import Mapping
from contextlib import suppress

from bjbox.errors import Refused
from bjbox.frame import HOLD, Key
from bjbox.game.actors import KEYPAD, Activity, Actor
from bjbox.game.answers import Pending
from bjbox.game.engine import Engine
from bjbox.reasons import Why
from bjbox.strategy.planner import Planning
from bjbox.strategy.questions import Question
from bjbox.ui import face, keymap
from bjbox.ui.context import FaceContext
from bjbox.ui.face import Face
from bjbox.ui.framing import Framing
from bjbox.ui.invitation import Wish
from bjbox.ui.keymap import MENU_KEY, Keymap
from bjbox.ui.menu import GOODBYE, Menu
from bjbox.ui.picker import YesOrNo
from bjbox.ui.remote_key import RemoteKey
from bjbox.ui.screen import Offer, Scene, Screen, View
from bjbox.ui.snapshot import Snapshot
from bjbox.ui.timeline import Timeline

DOUBLE_PRESS_SECONDS = 0.5
ANNOUNCE_SECONDS = 3.0
INTERRUPTED = Scene(View(("Play moved on", "Amount not taken")), 1.5)
"""Keys are refused while it shows, so the rest of the amount and its OK cannot hit a hand."""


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
        self.wish: Wish | None = None
        self.waiting: deque[tuple[Key, float]] = deque()
        """Keys for the game's screen. The first waits for the solver, and the rest behind it."""
        self._waiting_for: Question[object] | None = None
        self._after_title: tuple[Offer, Actor] | None = None
        """The offer whose title is on show, and who took it. Its command has yet to be sent."""
        self._can_power_off = can_power_off
        self._timeline = Timeline()
        self._ignored: Key | None = None
        self._lit_at = -math.inf
        self._refused: str | None = None
        self._set_aside: tuple[str, str] | None = None
        self.resume(saved_face)

    @property
    def menu_is_open(self) -> bool:
        return isinstance(self.face.top, Menu)

    def resume(self, saved_face: bytes) -> None:
        """Start afresh from the game that the engine now has."""
        self.waiting.clear()
        self._after_title = None
        self._status = self.engine.view.status()
        self.face = Face.restored(saved_face, self.context(0))

    def holdable(self) -> set[Key]:
        """The keys that do something else when held, and so must act on release."""
        self._follow()
        keys = [*self._offers(self.face.top, self.context(0)), MENU_KEY]
        return {key.removeprefix(HOLD) for key in keys if key.startswith(HOLD)}

    def press(self, key: Key, at: float) -> None:
        """Take a key that went down on the box itself at this time."""
        if key == MENU_KEY or self.face.menus:
            with suppress(Refused):
                self._take(key, at, KEYPAD, in_menu=True)
        else:
            self.waiting.append((key, at))
            self._take_waiting()

    def press_remote(self, pressed: RemoteKey, now: float, actor: Actor) -> None:
        """A browser keeps its own keys until they are answered, so this raises Pending too."""
        in_menu = pressed.key == MENU_KEY or bool(self.face.menus)
        if self.waiting and not in_menu:
            raise Pending()
        self.engine.check_meant_for(pressed.position, pressed.mode)
        if pressed.typed_ahead:
            self._ignored = None  # Keys that a stall has bunched together are no double press.
        name = pressed.key.removeprefix(HOLD)
        self._take(pressed.key if name in self.holdable() else name, now, actor, in_menu=in_menu)

    def light_up(self, key: Key, at: float) -> None:
        """The first key on a dark box only turns the displays on."""
        offer = self._offers(self.face.top, self.context(at)).get(key)
        self._ignored, self._lit_at = None if offer and offer.repeats else key, at
        self.framing.wake()

    def catch_up(self, now: float) -> None:
        """Follow what others have done, and do what was waiting for the solver or the time."""
        self._follow()
        self._take_waiting()
        if self._after_title and now >= self._timeline.next_change():
            (offer, actor), self._after_title = self._after_title, None
            with suppress(Refused):
                self._obey(offer, actor, in_menu=False)

    def announce(self, *screens: tuple[str, ...]) -> None:
        self._timeline.restart(*(Scene(View(rows), ANNOUNCE_SECONDS) for rows in screens))

    def snapshot(self, now: float) -> Snapshot:
        self._follow()
        self._announce_bets_set_aside()
        timeline, top = self._timeline, self.face.top
        sound, ctx = timeline.advance(now), self.context(now)
        status, offers, view = ctx.status, self._offers(top, ctx), top.draw(ctx)
        scene = timeline.scenes[0] if timeline.scenes else None
        labels = {
            key: offer.label
            for key, offer in offers.items()
            if offer.label is not None and not scene and self._is_legal(offer)
        }
        frame = self.framing.frame(scene.view if scene else view, ctx, timeline, now, self.face)
        game_waits = self.engine.view.look(KEYPAD, None).waits
        waiting = [self._waiting_for] if self.waiting and self._waiting_for else []
        complete = not (ctx.urgent or game_waits.urgent) or self.engine.answers.solver_is_down
        turn = status.hand_in_turn
        computers_turn = status.mode == "play" and turn and not (turn.player or self.face.menus)
        return Snapshot(
            frame=frame,
            keys=labels | {MENU_KEY: "Menu"},
            status=status,
            refused=self._refused,
            sound=sound if ctx.settings.table.sound else None,
            questions=(*waiting, *game_waits.questions, *ctx.questions),
            ready=complete and not (scene or status.paused or self.waiting or computers_turn),
            ignored=self._ignored if now < self._ignored_until else None,
            redraw_at=math.inf if frame.dark else self._next_change(ctx, now),
            plan=ctx.plan_wanted,
            hosts_only=top.hosts_only,
        )

    def context(self, now: float) -> FaceContext:
        view = self.engine.view
        return FaceContext(
            status=self._status,
            settings=view.settings,
            record=view.record,
            inputs=lambda: view.inputs,
            answers=view.answers,
            elapsed=max(0, now - self._timeline.settled),
            columns=self.framing.columns,
            rows=self.framing.rows,
            keymap=self.keymap,
            key_names=self.key_names,
            can_power_off=self._can_power_off,
            invitation=self.framing.invitation,
            wish=self.wish,
            planning=self.planning,
        )

    def _next_change(self, ctx: FaceContext, now: float) -> float:
        changes = [
            self._timeline.settled + ctx.changes_at,
            self._timeline.next_change(),
            self.framing.next_change(ctx, now),
            self._ignored_until if self._ignored else math.inf,
        ]
        return min((at for at in changes if at > now), default=math.inf)

    def _offers(self, screen: Screen, ctx: FaceContext) -> dict[Key, Offer]:
        offers = screen.offers(ctx)
        ctx.keys = keymap.assign(self.keymap, offers)
        return {key: offers[role] for key, role in ctx.keys.items()}

    def _is_legal(self, offer: Offer) -> bool:
        """A menu's commands are taken during a pause too, although the status then lists none."""
        return not offer.command or self._status.allows(offer.command) or self._status.paused

    def _follow(self, *, own_key: bool = False) -> None:
        """Bring the screens up to date with the status, and show any event that is new in it."""
        before, status = self._status, self.engine.view.status()
        if status is before:
            return
        if self.engine.view.now >= self._ignored_until:
            self._ignored = None  # Otherwise the new screen would ignore the key again.
        self._status, was_typing = status, self.face.top.typing_for
        ctx, timeline = self.context(0), self._timeline
        self.face = self.face.following(ctx)
        if self._after_title and status.position != before.position:
            # Someone else has moved the keypad on, so the command could hit another's drill.
            self._after_title = None
            timeline.skip_scenes()
        if status != before:
            self.framing.wake()
        same_activity = (status.mode, status.student) == (before.mode, before.student)
        is_news = status.event is not before.event and same_activity
        transition = face.transition(ctx) if is_news else None
        timeline.sound = transition.sound if transition else timeline.sound
        if was_typing and not self.face.top.typing_for and not own_key:
            timeline.restart(INTERRUPTED)
            timeline.sound = "refused"
        if (transition or status.position != before.position) and not self.face.menus:
            self._refused = self._refused if before.paused else None
            timeline.restart(*transition.scenes if transition else ())
            if not status.paused:
                timeline.say(transition.notice if transition else None)

    def _announce_bets_set_aside(self) -> None:
        aside = self.engine.settings.set_aside
        if aside and aside.rows != self._set_aside:
            self.announce(aside.rows)
        self._set_aside = aside.rows if aside else None

    def _take_waiting(self) -> None:
        while self.waiting:
            try:
                with suppress(Refused):
                    self._take(*self.waiting[0], KEYPAD, in_menu=False)
            except Pending as pending:
                self._waiting_for = pending.question
                return
            self.waiting.popleft()

    def _take(self, key: Key, at: float, actor: Actor, *, in_menu: bool) -> None:
        """The one route by which a key, from anywhere, becomes a command."""
        self._follow()
        self.presses += 1
        self.framing.wake()
        if key == MENU_KEY:
            self.face, self._ignored, self._after_title = self.face.with_menu(), None, None
            self._acknowledge()
            return
        if key == self._ignored and at < self._ignored_until:
            raise Why.PRESSED_TWICE()
        screen, ctx = self.face.top if in_menu else self.face.screen, self.context(at)
        offer = self._offers(screen, ctx).get(key)
        if offer:
            # A key that leads to a question needs the right to answer yes to it.
            ok = screen.offers(ctx).get("ok")
            if isinstance(offer.go, YesOrNo):
                ok = offer.go.agreed(ctx)
            self._check_rights(actor, offer, ok, in_menu=in_menu)
        if self._timeline.scenes and not in_menu and key != keymap.BUTTONS["reset"]:
            raise self._refusal(Refused("One moment"))
        if offer is None or offer.refusal:
            raise self._refusal(Refused((offer and offer.refusal) or screen.refusal(ctx)))
        if offer.title:
            # The title comes before the command, so that no drill's clock runs behind it.
            self._acknowledge()
            self._timeline.restart(offer.title)
            self._after_title, self._ignored = (offer, actor), key
            return
        self._obey(offer, actor, in_menu=in_menu)
        again = self._offers(self.face.top, self.context(at)).get(key)
        same = (
            again and self._is_legal(again) and _means_the_same(screen, offer, self.face.top, again)
        )
        self._ignored = None if same else key

    def _check_rights(self, actor: Actor, offer: Offer, ok: Offer | None, *, in_menu: bool) -> None:
        if (offer.power_off or (offer.go and offer.go.hosts_only)) and not actor.host:
            raise Why.HOSTS_ONLY()
        # Only someone who may enter a number may type it, or clear it.
        typing = offer.repeats or (offer.go and not in_menu)
        if command := offer.command or (typing and ok and ok.command):
            self.engine.check_rights(actor, command)

    def _obey(self, offer: Offer, actor: Actor, *, in_menu: bool) -> None:
        status = self._status
        # A menu is no part of the deal, so it names the activity, and need not wait for a pause.
        activity = Activity.of(status.mode, status.student) if in_menu else None
        try:
            if offer.command and in_menu and self.waiting:
                raise Why.STILL_THINKING()  # The keys that came before this one must act first.
            if offer.command:
                self.engine.send(actor, offer.command, activity)
        except Refused as refusal:
            raise self._refusal(refusal) from None
        except Pending:
            if in_menu:
                raise self._refusal(Why.STILL_DEALING()) from None
            raise
        self._acknowledge()
        self._follow(own_key=True)
        self.face = self.face.taking(offer, in_menu=in_menu)
        if offer.notice:
            self._timeline.say(offer.notice)
        if offer.power_off:
            self.powering_off = True
            self._timeline.restart(GOODBYE)

    def _acknowledge(self) -> None:
        self._timeline.skip_scenes()
        self._timeline.say(None)
        self._timeline.sound, self._refused = "key", None

    def _refusal(self, refusal: Refused) -> Refused:
        self._timeline.say(str(refusal), refused=True)
        self._timeline.sound, self._refused = "refused", str(refusal)
        return refusal

    @property
    def _ignored_until(self) -> float:
        """The one rule for every screen: a key whose meaning or owner has just changed is ignored
        until the screen that it led to has been on show for half a second."""
        if self._status.paused and not self.face.menus:
            return math.inf
        return max(self._timeline.settled, self._lit_at) + DOUBLE_PRESS_SECONDS


def _means_the_same(screen: Screen, offer: Offer, after: Screen, again: Offer) -> bool:
    if offer.repeats and again.repeats:
        return True
    return (type(screen), offer.label, offer.owner) == (type(after), again.label, again.owner)

"""The loop that owns the game.

How it works. Keys, commands and the solver's answers arrive at any time, and only wake the loop.
Each turn of it then does the same four things in the same order:

1. Act: move the game's time on, and give it the keys that have come, and then the commands.
2. Save: commit whatever changed, on another thread. More input may queue meanwhile.
3. Show: hand the saved view of the game to the displays and to whoever is watching.
4. Ask the solver all that anyone wants, and sleep until something happens or a display is due.

So nothing is shown or acknowledged before it has been saved, and nothing slow runs on the loop.
"""

import asyncio
import calendar
import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from typing import Any, NamedTuple

import msgspec

from bjbox.blackjack.money import in_currency
from bjbox.daemon.plans import Planner, ScreenPlan
from bjbox.daemon.solver import OnAnswer, Solver
from bjbox.daemon.status import BoxStatus
from bjbox.errors import Refused
from bjbox.frame import HOLD, Contact, Key
from bjbox.game.actors import KEYPAD, Activity, Actor
from bjbox.game.answers import Pending
from bjbox.game.commands import Command, Practise, Switch
from bjbox.hardware.board import Board
from bjbox.store.receipts import Receipts
from bjbox.store.saved import Saved
from bjbox.store.saver import NotSaved, Saver
from bjbox.store.unsaved import Unsaved
from bjbox.strategy.planner import Planning
from bjbox.strategy.questions import Question
from bjbox.ui.box import Box
from bjbox.ui.gestures import Gestures
from bjbox.ui.remote_key import RemoteKey
from bjbox.ui.snapshot import Snapshot

log = logging.getLogger(__name__)

SAVE_AGAIN_SECONDS = 5.0
CHECKPOINT_SECONDS = 1.0
"""The longest that a change stays in the write-ahead log. A log entry does not wait at all."""
GOODBYE_SECONDS = 3.0
"""Stopping blanks the LCD, so this gives people time to read when they may unplug the box."""
TIMER_DELAY_SECONDS = 0.001
"""Timers are set this late, so that rounding cannot wake the loop just before a change."""


class Sent(NamedTuple):
    command: Command | RemoteKey
    actor: Actor
    activity: Activity | None
    numbered: tuple[str, int] | None
    refusal: asyncio.Future[Refused | None]


class Watching(NamedTuple):
    """What a browser is looking at. The loop keeps that status ready, and wakes when it is due."""

    actor: Actor
    activity: Activity | None
    questions: tuple[Question[object], ...]
    """What else it would like to know from the solver."""


class Daemon:
    """Make it inside a running event loop, and close it there."""

    def __init__(
        self,
        box: Box,
        saver: Saver | None,
        open_board: Callable[[Callable[[Contact], None]], Board],
        open_solver: Callable[[OnAnswer], Solver],
        power_off: Callable[[], None] | None = None,
        planner: Planner | None = None,
    ) -> None:
        self.box, self.engine = box, box.engine
        self.planner = planner or Planner()
        self.snapshot: Snapshot | None = None
        self.view = self.engine.view
        """With the snapshot of the box, this is what is on show. All of it has been saved."""
        self.turns = 0
        self.receipts = saver.saved.receipts if saver and saver.saved else Receipts()
        self._saver, self._power_off = saver, power_off
        self._not_saved: str | None = None
        self._checkpoint_at = math.inf
        self._loop = asyncio.get_running_loop()
        self._gestures = Gestures()
        self._commands: list[Sent] = []
        self._watching: dict[object, Watching] = {}
        self._woken = asyncio.Event()
        self._shown = asyncio.Event()
        self._busy = True
        with ExitStack() as parts:
            parts.callback(self.planner.close)
            self._plan = parts.enter_context(closing(ScreenPlan(self.planner, self._show_planning)))
            self.board = parts.enter_context(closing(open_board(self._touch_from_thread)))
            self._solver = parts.enter_context(closing(open_solver(self._add_answer)))
            self.close = parts.pop_all().close

    async def run(self) -> None:
        while True:
            self._woken.clear()
            done, needed = self._act()
            await self._save()
            snapshot = self._show()
            for sent, refusal in done:
                if not sent.refusal.done():
                    sent.refusal.set_result(refusal)
            self._solver.ask([*needed, *snapshot.questions, *self._watchers_questions()])
            self._plan.want(snapshot.plan)
            await self._checkpoint()
            await self._sleep(snapshot)

    def wake(self) -> None:
        self._busy = True
        self._woken.set()

    def touch(self, contact: Contact) -> None:
        """A key on the box itself. The first key on a dark box only turns the displays on."""
        dark = self.snapshot and self.snapshot.frame.dark and self.board.has_lights
        if dark and contact.edge == "down":
            self.box.light_up(contact.key, contact.at)
        else:
            self._gestures.add(contact)
        self.wake()

    def tap(self, key: Key) -> None:
        """A script's key, which goes the same way as one on the keypad."""
        now, name = self._loop.time(), key.removeprefix(HOLD)
        self._gestures.add(Contact(name, "down", now))
        if key != name:
            self._gestures.add(Contact(name, "held", now))
        self._gestures.add(Contact(name, "up", now))
        self.wake()

    async def send(
        self,
        command: Command | RemoteKey,
        actor: Actor = KEYPAD,
        activity: Activity | None = None,
        numbered: tuple[str, int] | None = None,
    ) -> None:
        """Return when the command has acted and been saved, or raise Refused.

        The commands for one activity act in the order sent, and never wait for another activity's.
        One that is `numbered` (a sender, and a number that rises with each of its commands) acts
        only once however often it is sent, even across a restart.
        """
        if isinstance(command, Command):
            activity = self.engine.route(command, activity)
        sent = Sent(command, actor, activity, numbered, self._loop.create_future())
        self._commands.append(sent)
        self.wake()
        if refusal := await sent.refusal:
            raise refusal

    async def ready(self, key: Key | None = None, *, background: bool = False) -> None:
        """Wait until all input is dealt with, the screen is complete, and this key would be taken.

        With `background`, also wait for the answers and plans that the screen fills in later.
        """
        while True:
            snapshot = self.snapshot
            if (
                snapshot
                and snapshot.ready
                and not self._busy
                and not (key and key == snapshot.ignored)
            ):
                solving = snapshot.questions and not self._solver.fault
                waiting = background and (solving or self._plan.at_work)
                if not waiting and all(sent.activity for sent in self._commands):
                    return
            await self.next_snapshot()

    async def next_snapshot(self) -> None:
        await self._shown.wait()

    def watch(self, viewer: object, watching: Watching | None) -> None:
        """Give None when the viewer goes."""
        before = self._watching.pop(viewer, None)
        self._watching |= {viewer: watching} if watching else {}
        if watching != before:
            self._woken.set()

    @property
    def watchers(self) -> list[Watching]:
        return list(self._watching.values())

    @property
    def faults(self) -> dict[str, str]:
        faults = {**self.board.faults, "saving": self._not_saved, "solver": self._solver.fault}
        faults["storage"] = self._saver.warning if self._saver else None
        return {part: fault for part, fault in faults.items() if fault}

    async def unsaved(self) -> Unsaved | None:
        """What is on show but not in the file, while saving fails."""
        return await self._loop.run_in_executor(None, self._saver.unsaved) if self._saver else None

    def box_status(self, actor: Actor = KEYPAD, activity: Activity | None = None) -> BoxStatus:
        assert self.snapshot, "nothing has been shown yet"
        status = BoxStatus.of(self.view.status(actor, activity), self.snapshot, self.faults)
        return status.with_lcd_hidden() if self.snapshot.hosts_only and not actor.host else status

    def status(self, actor: Actor = KEYPAD) -> dict[str, Any]:
        """The box as a script sees it."""
        shown: dict[str, Any] = msgspec.to_builtins(self.box_status(actor))
        return shown

    def _touch_from_thread(self, contact: Contact) -> None:
        self._loop.call_soon_threadsafe(self.touch, contact)

    def _add_answer(self, question: Question[object], answer: object) -> None:
        self.engine.add_answer(question, answer)
        self.wake()

    def _show_planning(self, planning: Planning | None) -> None:
        self.box.planning = planning
        self.wake()

    def _watchers_questions(self) -> Iterator[Question[object]]:
        for actor, activity, questions in self._watching.values():
            yield from self.view.look(actor, activity).waits.questions
            yield from (each for each in questions if self.engine.answers.get(each) is None)

    def _act(self) -> tuple[list[tuple[Sent, Refused | None]], list[Question[object]]]:
        """Returns the commands that are done with, and the questions that hold up the others."""
        box, engine, now = self.box, self.engine, self._loop.time()
        engine.advance(now, solver_is_down=bool(self._solver.fault))
        engine.view.time = calendar.timegm(time.localtime(time.time()))
        box.catch_up(now)
        while key := self._gestures.take(box.holdable):
            box.press(*key)
        held_up = {engine.game.on_keypad} if box.waiting else set()
        done, needed, waiting = [], [engine.computers_question], []
        for sent in self._commands:
            activity = sent.activity or engine.game.on_keypad
            # A key that is waiting must act on the activity for which it was pressed.
            if box.waiting and isinstance(sent.command, Switch | Practise):
                activity = engine.game.on_keypad
            try:
                if activity in held_up and isinstance(sent.command, Command):
                    raise Pending()
                done.append((sent, self._obey(sent, now)))
            except Pending as pending:
                held_up.add(activity)
                needed.append(pending.question)
                waiting.append(sent)
        self._commands = waiting
        box.catch_up(now)
        return done, [question for question in needed if question]

    def _obey(self, sent: Sent, now: float) -> Refused | None:
        command, actor, activity, numbered, answer = sent
        if answer.cancelled():
            return None  # Its sender has gone, and will send it again if it is still wanted.
        if numbered and self.receipts.has(*numbered):
            earlier = self.receipts.refusal(*numbered, command)
            return Refused(earlier, code="sent_before") if earlier else None
        refusal = None
        try:
            if isinstance(command, RemoteKey):
                self.box.press_remote(command, now, actor)
            else:
                self.engine.send(actor, command, activity)
        except Refused as why:
            sign = self.engine.settings.table.currency
            refusal = Refused(
                in_currency(str(why), sign), in_currency(why.sentence, sign), why.code
            )
        if numbered:
            self.receipts = self.receipts.plus(*numbered, command, str(refusal or ""))
        return refusal

    async def _save(self) -> None:
        saver, entries = self._saver, self.engine.entries
        state = Saved(self.engine.game, self.box.face.saved, self.receipts)
        if saver and (entries or state != saver.saved or self._not_saved):
            try:
                found = await self._loop.run_in_executor(None, saver.save, state, entries)
            except NotSaved as error:
                self._note_saving(str(error))
                return
            if found:
                self.engine.resume(found.game)
                self.box.resume(found.face)
            due = self._loop.time() + (0 if entries else CHECKPOINT_SECONDS)
            self._checkpoint_at = min(self._checkpoint_at, due)
        self._note_saving(None)
        entries.clear()

    async def _checkpoint(self) -> None:
        """This comes after the displays are updated, so that the player does not wait for it."""
        if self._saver and self._loop.time() >= self._checkpoint_at:
            done = await self._loop.run_in_executor(None, self._saver.checkpoint)
            self._checkpoint_at = math.inf if done else self._loop.time() + CHECKPOINT_SECONDS

    def _note_saving(self, fault: str | None) -> None:
        if fault and not self._not_saved:
            log.error("nothing is being saved: %s", fault, extra={"BJBOX_FAULT": "saving"})
        elif self._not_saved and not fault:
            log.warning("saving works again", extra={"BJBOX_FAULT": "saving"})
        self._not_saved = fault
        self.box.framing.warn("! NOT SAVING !" if fault else None, self._loop.time())
        if self._saver and self._saver.news:
            self.box.announce(*self._saver.news)
            self._saver.news.clear()

    def _show(self) -> Snapshot:
        self.engine.start_clocks(self._loop.time())
        self.view, snapshot = self.engine.view, self.box.snapshot(self._loop.time())
        mode = snapshot.status.mode
        if self.snapshot is None or mode != self.snapshot.status.mode:
            log.info("in %s mode", mode, extra={"BJBOX_MODE": mode})
        self.snapshot = snapshot
        self.board.show(snapshot.frame)
        if snapshot.sound:
            self.board.play(snapshot.sound)
        if self.box.powering_off and self._power_off:
            self.box.powering_off = False
            self._loop.call_later(GOODBYE_SECONDS, self._power_off)
        self.turns += 1
        self._busy = self._woken.is_set()
        self._shown.set()
        self._shown = asyncio.Event()
        return snapshot

    async def _sleep(self, snapshot: Snapshot) -> None:
        longest = SAVE_AGAIN_SECONDS if self._not_saved else 3600
        due = min(snapshot.redraw_at, self.engine.next_change(), self._checkpoint_at)
        wake_at = min(due + TIMER_DELAY_SECONDS, self._loop.time() + longest)
        timer = self._loop.call_at(wake_at, self._woken.set)
        await self._woken.wait()
        timer.cancel()

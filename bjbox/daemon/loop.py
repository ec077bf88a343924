"""The loop that owns the game.

How it works. Keys, commands and the solver's answers arrive at any time, and only wake the loop.
Each turn of it then does the same four things in the same order:

1. Act: give the box the keys that have come, and then the commands.
2. Save: commit whatever changed, on another thread. More input may queue meanwhile.
3. Show: take a snapshot of the box, and hand it to the displays and to whoever is watching.
4. Ask the solver what the box wants most, and sleep until something happens or a display is due.

So nothing is shown or acknowledged before it has been saved, and nothing slow runs on the loop.
"""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any, NamedTuple, TypeVar

import msgspec

from bjbox.daemon.plans import Planner, ScreenPlan
from bjbox.daemon.solver import OnAnswer, Solver
from bjbox.daemon.status import BoxStatus
from bjbox.errors import Refused
from bjbox.frame import HOLD, Contact, Key
from bjbox.game.commands import Command
from bjbox.game.context import Pending
from bjbox.hardware.board import Board
from bjbox.store.receipts import Receipts
from bjbox.store.saved import Saved
from bjbox.store.saver import NotSaved, Saver
from bjbox.store.unsaved import Unsaved
from bjbox.strategy.planner import Planning
from bjbox.strategy.questions import Question
from bjbox.ui.box import Box
from bjbox.ui.gestures import Gestures
from bjbox.ui.remote_key import Permit, RemoteKey
from bjbox.ui.snapshot import Snapshot

log = logging.getLogger(__name__)

T = TypeVar("T")

SAVE_AGAIN_SECONDS = 5.0
CHECKPOINT_SECONDS = 1.0
"""The longest that a change stays in the write-ahead log. A log entry does not wait at all."""
GOODBYE_SECONDS = 3.0
"""Stopping blanks the LCD, so when to unplug must be read before then."""
LATE = 0.001
"""Timers are set this late, so that rounding cannot wake the loop just before a change."""


class Sent(NamedTuple):
    command: Command | RemoteKey
    numbered: tuple[str, int] | None
    permit: Permit | None
    refusal: asyncio.Future[str | None]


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
        self.box = box
        self.planner = planner or Planner()
        self.snapshot: Snapshot | None = None
        """What is on show. All of it has been saved."""
        self.turns = 0
        self.receipts = saver.saved.receipts if saver and saver.saved else Receipts()
        self._saver, self._power_off = saver, power_off
        self._not_saved: str | None = None
        self._checkpoint_at = math.inf
        self._loop = asyncio.get_running_loop()
        self._gestures = Gestures()
        self._commands: deque[Sent] = deque()
        self._background: dict[Question[object], None] = {}
        self._woken = asyncio.Event()
        self._shown = asyncio.Event()
        self._busy = True
        with ExitStack() as parts:
            self._plan = parts.enter_context(closing(ScreenPlan(self.planner, self._show_planning)))
            self.board = parts.enter_context(closing(open_board(self._touch_from_thread)))
            self._solver = parts.enter_context(closing(open_solver(self._add_answer)))
            self.close = parts.pop_all().close

    async def run(self) -> None:
        while True:
            self._woken.clear()
            done, waiting_for = self._act()
            await self._save()
            snapshot = self._show()
            for sent, refusal in done:
                if not sent.refusal.done():
                    sent.refusal.set_result(refusal)
            if question := waiting_for or snapshot.question or next(iter(self._background), None):
                self._solver.ask(question)
            self._plan.want(snapshot.plan)
            await self._checkpoint()
            await self._sleep(snapshot)

    def wake(self) -> None:
        self._busy = True
        self._woken.set()

    def touch(self, contact: Contact) -> None:
        """A key on the box itself. If the displays are dark, it lights them and does no more."""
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
        numbered: tuple[str, int] | None = None,
        permit: Permit | None = None,
    ) -> None:
        """Return when the command has acted and been saved, or raise Refused.

        Commands act in the order sent, once any cards being dealt have been shown. One that is
        `numbered` (a sender, and a number that rises with each of its commands) acts only once
        however often it is sent, even across a restart, and is answered the same way each time.
        `permit` is asked at the moment of acting, since whose turn it is may change until then.
        """
        sent = Sent(command, numbered, permit, self._loop.create_future())
        self._commands.append(sent)
        self.wake()
        if refusal := await sent.refusal:
            raise Refused(refusal)

    async def ready(self, key: Key | None = None, *, background: bool = False) -> None:
        """Wait until all input is dealt with, the screen is complete, and this key would be taken.

        With `background`, wait too for what the screen is content to show later.
        """
        while True:
            snapshot = self.snapshot
            if (
                snapshot
                and snapshot.ready
                and not self._busy
                and not (key and key == snapshot.ignored)
            ):
                solving = snapshot.question and not self._solver.fault
                waiting = background and (solving or self._plan.at_work)
                if not waiting and not self._commands:
                    return
            await self.next_snapshot()

    async def next_snapshot(self) -> None:
        await self._shown.wait()

    def ask_in_background(self, question: Question[T]) -> T | None:
        """The answer, or None until some later snapshot. It waits behind all that the box asks."""
        answer = self.box.engine.answers.get(question)
        if answer is None and question not in self._background:
            # Only the latest question of each kind is still wanted.
            others = [each for each in self._background if type(each) is not type(question)]
            self._background = dict.fromkeys([*others, question])
            self.wake()
        return answer

    @property
    def faults(self) -> dict[str, str]:
        faults = {**self.board.faults, "saving": self._not_saved, "solver": self._solver.fault}
        faults["storage"] = self._saver.warning if self._saver else None
        return {part: fault for part, fault in faults.items() if fault}

    async def unsaved(self) -> Unsaved | None:
        """What is on show but not in the file, while saving fails."""
        return await self._loop.run_in_executor(None, self._saver.unsaved) if self._saver else None

    def status(self) -> dict[str, Any]:
        """The box as scripts and browsers see it."""
        assert self.snapshot, "nothing has been shown yet"
        shown: dict[str, Any] = msgspec.to_builtins(BoxStatus.of(self.snapshot, self.faults))
        return shown

    def _touch_from_thread(self, contact: Contact) -> None:
        self._loop.call_soon_threadsafe(self.touch, contact)

    def _add_answer(self, question: Question[object], answer: object) -> None:
        self.box.engine.answers.add(question, answer)
        self._background.pop(question, None)
        self.wake()

    def _show_planning(self, planning: Planning | None) -> None:
        self.box.planning = planning
        self.wake()

    def _act(self) -> tuple[list[tuple[Sent, str | None]], Question[object] | None]:
        """Returns the commands that are done with, and the question that holds up the next."""
        box, now = self.box, self._loop.time()
        box.engine.answers.solver_is_down = bool(self._solver.fault)
        box.catch_up(now)
        while key := self._gestures.take(box.holdable):
            box.press(*key)
        done: list[tuple[Sent, str | None]] = []
        while self._commands and box.takes(self._commands[0].command, now):
            try:
                refusal = self._obey(self._commands[0], now)
            except Pending as pending:
                return done, pending.question
            done.append((self._commands.popleft(), refusal))
        return done, None

    def _obey(self, sent: Sent, now: float) -> str | None:
        """Returns the reason if the command is refused."""
        if sent.refusal.cancelled():
            return None  # Its sender has gone, and will send it again if it is still wanted.
        if sent.numbered and self.receipts.has(*sent.numbered):
            return self.receipts.refusal(*sent.numbered, sent.command)
        refusal = None
        try:
            if isinstance(sent.command, RemoteKey):
                self.box.press_remote(sent.command, now, sent.permit)
            else:
                if sent.permit:
                    sent.permit(sent.command)
                self.box.send(sent.command, now)
        except Refused as error:
            refusal = self.box.engine.settings.table.in_currency(str(error))
        if sent.numbered:
            self.receipts = self.receipts.plus(*sent.numbered, sent.command, refusal)
        return refusal

    async def _save(self) -> None:
        saver, entries = self._saver, self.box.engine.entries
        state = Saved(self.box.game, self.box.face.saved, self.receipts)
        if saver and (entries or state != saver.saved or self._not_saved):
            try:
                found = await self._loop.run_in_executor(None, saver.save, state, entries)
            except NotSaved as error:
                self._note_saving(str(error))
                return
            if found:
                self.box.resume(found.game, found.face)
            due = self._loop.time() + (0 if entries else CHECKPOINT_SECONDS)
            self._checkpoint_at = min(self._checkpoint_at, due)
        self._note_saving(None)
        entries.clear()

    async def _checkpoint(self) -> None:
        """It follows the showing, so that the player does not wait for it."""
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
        snapshot = self.box.snapshot(self._loop.time())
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
        wake_at = min(
            snapshot.redraw_at + LATE, self._checkpoint_at + LATE, self._loop.time() + longest
        )
        timer = self._loop.call_at(wake_at, self._woken.set)
        await self._woken.wait()
        timer.cancel()

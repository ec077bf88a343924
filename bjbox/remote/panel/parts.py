"""All that a browser is sent. The page's types are generated from these."""

from typing import Literal

from msgspec import Struct

from bjbox.daemon.status import BoxStatus
from bjbox.game.actors import Actor
from bjbox.game.commands import DrillName
from bjbox.game.drill_names import DrillWords
from bjbox.game.grades import ShownRecord
from bjbox.game.status import ShownInput
from bjbox.overrides import Value
from bjbox.reasons import Why
from bjbox.record.entries import PlayerId
from bjbox.remote.codes import Fate
from bjbox.strategy.planner.plans import CountRow, Verdict
from bjbox.strategy.questions import Chart


class Claim(Struct, frozen=True):
    """A guest's wish to act for someone else's money, which needs a yes."""

    id: str
    phone: str
    """The name of the browser that asks."""
    player: PlayerId | None
    """Whom it wants to be. None is a shared screen."""
    name: str | None
    refused: bool = False


class Browser(Struct, frozen=True):
    id: str
    guest: bool
    player: PlayerId | None
    """The player whose seat it holds."""
    paired: bool
    """Browsers must pair with this box."""
    held: list[PlayerId]
    """Every player who has a browser."""
    connected: list[PlayerId]
    """Those of them whose browser is connected."""
    elsewhere: list[PlayerId]
    """Those of them whose browser is in a lesson, a drill or any other mode but Play."""
    shared: bool
    was: PlayerId | None
    """The player whose seat it held until that was freed."""
    alone: bool
    """No other browser is connected, or holds a seat."""
    claim: Claim | None
    to_answer: list[Claim]
    codes: dict[str, Fate] = {}
    """What has become of the latest pairing codes, by their invitations' ids."""

    @property
    def actor(self) -> Actor:
        not_for = frozenset(() if self.player else self.held)
        return Actor(self.player, not self.guest, self.shared, not_for)

    def check_host(self) -> None:
        if self.guest:
            raise Why.HOSTS_ONLY()


class ShownPhone(Struct, frozen=True):
    id: str
    name: str
    guest: bool
    player: PlayerId | None
    shared: bool
    connected: bool


class Invitation(Struct, frozen=True):
    id: str
    code: str
    seconds: int
    url: str
    other_urls: list[str]
    link: str
    guest: bool
    qr: list[str] = []


class Done(Struct, frozen=True, omit_defaults=True):
    """The answer to one message."""

    sender: str
    n: int | None
    error: str | None = None
    sentence: str | None = None
    code: str | None = None
    repeated: bool = False
    invitation: Invitation | None = None


class RecordTotals(Struct, frozen=True):
    net: list[tuple[int, float]]
    right: list[tuple[int, int]]


class FormField(Struct, frozen=True):
    name: str
    label: str
    help: str
    lockable: bool
    kind: Literal["switch", "several", "choice", "whole", "number", "list", "text"]
    options: list[tuple[Value, str]]


class Form(Struct, frozen=True):
    fields: list[FormField]
    presets: dict[str, str]
    """Each one's title, by its name."""
    drills: dict[DrillName, DrillWords]
    unlock_code: str


class ShownSettings(Struct, frozen=True):
    values: dict[str, Value]
    defaults: dict[str, Value]
    pinned: list[str]
    preset: str | None
    house_rules: list[str]
    edge: float | None


class ShownPlan(Struct, frozen=True):
    """The numbers are for the plots. All that is read is text, with the digits that it deserves."""

    id: str
    in_use: bool
    title: str
    game: list[str]
    verdict: Verdict
    answer: str
    """The first sentence of the summary."""
    remarks: str
    """The rest of it."""
    figures: list[tuple[str, str]]
    by: str
    ramp: list[tuple[str, int, int]]
    """Each span of counts, its hands, and the dollars on each."""
    bankroll: int
    hours: float | None
    win_per_hour: float
    deviation_per_hour: float
    counts: tuple[CountRow, ...]
    count_table: list[list[str]]


class ShownPlans(Struct, frozen=True):
    progress: float | None
    failure: str | None
    made: list[ShownPlan]
    asked: dict[str, list[str]]
    """What differs between the plans' questions: for each label, a cell for each plan."""
    results: dict[str, list[str]]
    """The same for their answers."""


class PanelParts(Struct, frozen=True, omit_defaults=True):
    """A message has those that have changed. The optional ones go to a page that follows them."""

    me: Browser
    status: BoxStatus
    segments: list[int]
    chart: Chart | None
    record: RecordTotals
    form: Form | None = None
    settings: ShownSettings | None = None
    plans: ShownPlans | None = None
    browsers: list[ShownPhone] | None = None
    history: ShownRecord | None = None
    inputs: list[ShownInput] | None = None

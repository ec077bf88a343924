"""A tap means what the person saw, and a real table can be entered with no sight of the box."""

import re
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from scripts.running import until
from scripts.soak.real_deal import Press, TrueTable
from tests.remote import tour
from tests.remote.pages import action, hand, tap

SMALL_PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}
DOUBLE_TAPS = Path(__file__).with_name("double_taps.js").read_text().rstrip(";\n")
MAY_REPEAT = r"\d|\d: .*|10 J Q K|Ace|Add \$\d+|Delete|stand|B: Stand"


@pytest.fixture(autouse=True)
def _no_rate_limit(monkeypatch):
    monkeypatch.setattr("bjbox.remote.panel.limits.MESSAGES", (10**6, 10**6))


def unpainted(page):
    """It is laid out and takes taps as usual. Painting it would take most of these tests' time."""
    page.evaluate("""() => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync("body, dialog, dialog::backdrop { opacity: 0 }");
        document.adoptedStyleSheets = [sheet];
    }""")
    return page


def test_a_double_tap_on_any_control_does_what_one_tap_does(serve, visit):
    box = serve(cards=tour.CARDS, mode="play", base=tour.TOML)
    page = unpainted(visit(box, device=SMALL_PHONE))
    page.evaluate(DOUBLE_TAPS)
    stops, tapped = tour.Tour(box, page.evaluate), []
    for stop in stops:
        (controls, in_a_sheet), put_back = page.evaluate("doubleTaps.begin()"), box.remember()
        for nth in controls:
            if result := page.evaluate("(nth) => doubleTaps.tap(nth)", nth):
                tapped.append({"stop": stop, **result})
            put_back()
            page.evaluate("doubleTaps.putBack()")
            if in_a_sheet:
                stops.open_the_sheet_again()
    assert [(each["stop"], each["name"]) for each in tapped if each["slipped"]] == []
    assert sum(each["acted"] for each in tapped) > 200
    repeating = {each["name"] for each in tapped if each["repeats"]}
    assert not [name for name in repeating if not re.fullmatch(MAY_REPEAT, name)]


def test_cards_and_stands_at_a_real_table_can_be_tapped_as_fast_as_they_come(serve, visit):
    box = serve("advisor.seats = 3\nadvisor.mine = [3]")
    page = visit(box, device=SMALL_PHONE)
    page.evaluate("finger.gap = 150")
    places = [action(page, play).bounding_box() for play in ("Hit", "Stand", "Double", "Split")]
    tap(page, *["9"] * 7)
    expect(hand(page, "Seat 1")).to_contain_text("18")
    assert places == [action(page, it).bounding_box() for it in ("Hit", "Stand", "Double", "Split")]
    for _ in range(3):
        action(page, "Stand").tap()
    tap(page, "8")
    until(lambda: box["advisor"]["stage"] == "over")
    assert [each["outcome"] for each in box["hands"]] == ["win"] * 3


BUTTONS = {"0": "10 J Q K", "1": "Ace", "sit_out": "empty_seat", "onward": "dealers_turn"}
ENTER = """async ([names, stall]) => {
    const { outbox, link, redraw } = await import("./state.js");
    const answered = () => outbox.add({ do: "stop_plan" }, "");
    await answered();
    const [send, now, held] = [link.send, Date.now, []];
    if (stall) link.send = (message) => held.push(message);
    for (const name of names) {
        redraw();
        await null;
        [...document.querySelectorAll(".ranks button, .plays button, .tools button")]
            .find((it) => [it.dataset.means, it.ariaLabel, it.textContent].includes(name))
            .click();
        if (stall === "long") Date.now = () => now() + 60000;
    }
    redraw();
    await null;
    const stale = stall === "long" && Boolean(document.querySelector(".advised, .call.advice"));
    [link.send, Date.now] = [send, now];
    for (const message of held) link.send(message);
    await answered();
    return stale;
}"""


@pytest.mark.parametrize(("seats", "seed"), [(3, 457), (0, 3)])
def test_a_stall_from_any_tap_to_any_later_one_gives_the_same_table(serve, visit, seats, seed):
    box = serve(f'advisor = {{seats = {seats}, mine = [2], play = "basic", ramp = [1, 2]}}')
    table = TrueTable(box.served.daemon.engine.settings, Random(seed))
    _, script = table.deal_round(seats or 2, sitting_out=True)
    taps = [BUTTONS.get(each.role, each.role) for each in script if isinstance(each, Press)]
    assert {"double", "stand", "empty_seat"} <= set(taps) if seats else "park" in taps
    page = unpainted(visit(box))

    def shoe():
        return box.served.daemon.engine.game.advisor

    starts, shoes = [], []
    for name in taps:
        starts.append(box.remember())
        page.evaluate(ENTER, [[name], None])
        shoes.append(shoe())
    assert shoe().unseen == table.unseen and shoe().round.at_rest
    for first, put_back in enumerate(starts):
        for last in range(first, len(taps)):
            put_back()
            stall = "long" if (first + last) % 2 else "short"
            assert not page.evaluate(ENTER, [taps[first : last + 1], stall]), "stale advice"
            assert shoe() == shoes[last], (first, last)

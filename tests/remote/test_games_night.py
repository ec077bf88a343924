"""The lesson, side bets and a tournament on small phones, in real Chromium."""

from playwright.sync_api import expect

from scripts.running import PAIRING
from tests.remote import tour
from tests.remote.pages import DESKTOP, PHONE, action, button, figure, hand, join, show, tap

SMALL = PHONE | {"viewport": {"width": 375, "height": 667}}
SIDES = 'table.side_bets = ["perfect-pairs", "21+3", "lucky-ladies"]\n'


def look(page, name):
    assert not page.evaluate(tour.MISFITS), name


def test_a_beginner_finishes_the_lesson_while_the_keypad_stays_in_play(serve, visit):
    box = serve(mode="play")
    page = visit(box, device=SMALL)
    look(page, "first screen")
    tap(page, "Learn to play")
    for plays in ("Stand", "Hit Hit Stand", "Stand", "", "Double", "Split Stand Stand"):
        expect(button(page, "Deal")).to_be_enabled()
        look(page, "before a hand")
        tap(page, "Deal")
        for play in plays.split():
            expect(page.locator(".advised")).to_have_text(play)
            expect(page.locator(".advised")).to_be_enabled()
            look(page, play)
            action(page, play).click()
        expect(button(page, "Next")).to_be_enabled()
        look(page, "after a hand")
        tap(page, "Next")
    tap(page, "Go and play")
    expect(page.locator(".call")).to_contain_text("Buy in to play")
    assert (box["mode"], box["banks"]) == ("play", [])


def test_two_hands_with_side_bets_are_placed_by_chips(serve, visit):
    box = serve(SIDES, "KH 9S 9H 4H 9C TS", "play").do("buy_in", player=1, amount=100)
    page = visit(box, device=SMALL)
    expect(page.locator(".wagers")).to_contain_text("4.6%")
    tap(page, "Add $5", "Two hands")
    button(page, "21+3", exact=False).click()
    tap(page, "Add $1", "Add $1")
    look(page, "side bets")
    tap(page, "What they pay")
    expect(page.locator("dialog")).to_contain_text("it loses $4.62 in every $100")
    look(page, "what they pay")
    tap(page, "Close", "Deal", "What the choices mean")
    expect(page.locator("dialog")).to_contain_text("Stand: Keep your 14")
    look(page, "meanings")
    tap(page, "Close", "Hint")
    expect(page.locator(".call")).to_contain_text("standing wins only if")
    look(page, "hint")
    box.do("choose", action="stand").do("choose", action="stand")
    expect(hand(page, "P1 a")).to_contain_text("21+3 +$10")
    expect(hand(page, "P1 b")).to_contain_text("21+3 +$60")
    expect(page.locator(".call")).to_contain_text("You win $60")
    look(page, "result")


def test_three_people_and_two_computers_play_to_a_winner(serve, visit):
    box = serve("table.computers = 2\n", "T T T T T 9 7 7 K 8 7 T", "play")
    box.do("join", who="Ann").do("join", who="Bob").do("join", who="Cy")
    page, television = visit(box, "players", SMALL), visit(box, "tv", DESKTOP)
    page.get_by_label("Rounds").fill("1")
    look(page, "players")
    tap(page, "Start", "Shared screen")
    expect(figure(page, "Tournament")).to_have_text("Last round")
    expect(hand(page, "C2")).to_contain_text("$100")
    for name, chip in (("Ann", "Add $25"), ("Bob", "Add $5")):
        expect(page.get_by_label("Bet for").locator(":checked")).to_have_text(name)
        tap(page, chip)
        look(page, "a bet")
        tap(page, "Bet")
    box.do("leave", player=3).do("deal")
    expect(page.locator(".call")).to_contain_text("Ann")
    expect(button(page, "Hint")).to_have_count(0)
    look(page, "a turn")
    look(television, "the television")
    page.evaluate("window.notes = 0; OscillatorNode.prototype.start = () => notes++; null")
    page.evaluate("OscillatorNode.prototype.stop = () => {}; null")
    while not box["tournament"]["winners"]:
        box.do("choose", action="stand")
    [winner] = box["tournament"]["winners"]
    for each in (page, television):
        expect(each.locator(".won > h2")).to_have_text(f"{winner} wins!")
        look(each, "the winner")
    fanfare = page.evaluate("notes")
    tap(page, "The last cards", "The winner", "The last cards")
    assert page.evaluate("notes") == fanfare > 0
    expect(hand(page, "Ann")).to_contain_text("$25")
    look(page, "the last cards")
    tap(page, "Back to the banks")
    show(page, "record")
    expect(page.locator("main")).to_contain_text("of 5")


def test_a_learner_holds_nobody_up_and_is_told_what_the_table_wants(serve, visit, monkeypatch):
    monkeypatch.setattr("bjbox.game.play.absent.GONE_SECONDS", 0)
    box = serve(SIDES, "AH AC KH 5D", "play", base=PAIRING + "table.pace = 0\n")
    ann = visit(box, box.code(), SMALL)
    tap(ann, "Pair", "$500")
    kid = visit(box, box.code(), SMALL)
    tap(kid, "Pair")
    join(ann, "Ann")
    join(kid, "Zoë")
    expect(button(kid, "Learn to play")).to_be_visible()
    box.do("bet", player=1, amount=100, sides={"21+3": 5})
    expect(ann.locator(".call")).to_have_text("$100 + $5 betWaiting for Zoë")
    tap(kid, "Learn to play")
    expect(ann.locator(".call")).to_contain_text("Waiting for Zoë (busy)")
    expect(kid.locator(".notice")).to_contain_text("The table is waiting for you")
    tap(kid, "Play")
    expect(button(ann, "Sit Zoë out")).to_have_count(0)
    tap(kid, "Learn to play")
    tap(ann, "Sit Zoë out", "What the choices mean")
    expect(ann.locator("dialog")).to_contain_text("No thanks: Win $150, or nothing")
    expect(hand(ann, "Ann")).to_contain_text("Blackjack")
    tap(kid, "Leave")
    box.do("sit_out", player=2, out=False)
    expect(kid.locator(".call")).to_contain_text("You join the next round")
    box.do("choose", action="decline").do("bet", player=1, amount=100)
    expect(hand(kid, "Ann")).to_contain_text("Next $100")
    look(kid, "a result under the next bet")


def test_one_who_goes_broke_in_a_tournament_is_told_so(serve, visit):
    box = serve(cards="T T T T 7 T T 9", mode="play")
    box.do("join", who="Ann").do("join", who="Bob").do("join", who="Cy").do("tournament", chips=50)
    page = visit(box, "players", SMALL)
    tap(page, "Say who you are", "Ann")
    show(page, "table")
    for player in (1, 2, 3):
        box.do("bet", player=player, amount=50)
    for _ in range(3):
        box.do("choose", action="stand")
    expect(page.locator(".call")).to_contain_text("You are out")
    expect(figure(page, "2 share the lead")).to_have_text("$100")

"""Play, its people and Quick game in real Chromium, by what their user sees."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.remote.pages import (
    DESKTOP,
    MINUS,
    action,
    button,
    cards,
    figure,
    hand,
    join,
    legal_plays,
    show,
    tap,
)


def is_red(card):
    """By its pixels, whatever the style sheet says."""
    picture = Image.open(io.BytesIO(card.screenshot())).convert("RGB")
    corner = picture.crop((3, 3, picture.width // 3, picture.height // 2)).tobytes()
    return any(r > g + 90 for r, g in zip(corner[::3], corner[1::3], strict=True))


def test_a_round_is_played_by_touch_with_the_legal_buttons_only(serve, visit):
    page = visit(serve(cards="5S 6H 6D KC 9H QS", mode="play"))
    tap(page, "$100", "Add $5", "Add $5", "Add $5", "Add $5")
    expect(button(page, "Add $100")).to_be_disabled()
    tap(page, "Deal")
    expect(legal_plays(page)).to_have_text(["Hit", "Stand", "Double"])
    assert cards(page, "P1") == ["5 of spades", "6 of diamonds"]
    assert cards(page, "Dealer") == ["6 of hearts", "face down"]
    tap(page, "Hint")
    expect(page.locator(".call")).to_contain_text("On average doubling wins")
    expect(page.locator(".advised")).to_have_text("Double")
    expect(figure(page, "Running")).to_have_count(0)
    tap(page, "Show the count and values")
    expect(figure(page, "Running")).to_have_text("+3")
    expect(page.locator(".advised")).to_have_text(re.compile(r"Double \+6\d\.\d%"))
    page.get_by_role("link", name="Chart").click()
    expect(page.locator("td[aria-current]")).to_have_text("Dh")
    expect(page.locator("th.at")).to_have_text(["6", "11"])
    page.go_back()
    action(page, "Double").click()
    expect(hand(page, "P1")).to_contain_text(re.compile(r"\$140.*20\$40Win \+\$40"))
    expect(page.locator(".call")).to_have_text("You win $40")
    expect(page.locator("#spoken")).to_contain_text("total 20, win, +$40")
    for card in page.locator(".card").all():
        name = card.get_attribute("aria-label")
        sign = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}[name.split()[-1]]
        assert (sign in card.inner_text(), is_red(card)) == (True, sign in "♥♦"), name


def test_each_hand_shows_its_insurance_and_its_net_in_the_tables_currency(serve, visit):
    toml = 'rules.surrender = true\ntable.currency = "€"'
    box = serve(toml, "T A 9 K  A A K K  T T 6 7", "play").do("buy_in", player=1, amount=100)
    page = visit(box)
    rounds = [
        ("Insure", "€10 Ins. €5 Lose €0"),
        ("Even money", "€10 Ins. €5 Push +€10"),
        ("Surrender", f"€10 Surrender {MINUS}€5"),
    ]
    page.get_by_label("Bet", exact=True).fill("€10")
    for play, tags in rounds:
        tap(page, "Deal")
        action(page, play).click()
        expect(hand(page, "P1").locator(".outcome")).to_be_visible()
        assert " ".join(hand(page, "P1").locator(".tags > *").all_text_contents()) == tags
    expect(hand(page, "P1").locator(".who")).to_have_text("P1€105")


def test_a_double_tap_is_one_move_and_a_broke_player_can_buy_in_again(serve, visit):
    box = serve(cards="T 9 2 9 3 T", mode="play").do("buy_in", player=1, amount=10)
    page = visit(box.do("bet", player=1, amount=10))
    expect(action(page, "Hit")).to_be_enabled()
    places = [each.bounding_box() for each in page.locator(".plays button").all()]
    action(page, "Hit").evaluate("async (hit) => { hit.click(); await null; hit.click(); }")
    expect(hand(page, "P1").locator(".total")).to_have_text("15")
    expect(action(page, "Double")).to_be_disabled()
    assert [each.bounding_box() for each in page.locator(".plays button").all()] == places
    expect(action(page, "Hit")).to_be_enabled()
    expect(page.get_by_role("alert")).to_be_empty()
    page.keyboard.press("h")
    expect(page.locator(".call")).to_contain_text("Broke")
    page.get_by_label("Amount to buy in").fill("10.000")
    tap(page, "Buy in")
    expect(page.get_by_role("alert")).to_contain_text("Type a whole number")
    page.get_by_label("Amount to buy in").fill("10,000")
    tap(page, "Buy in")
    expect(hand(page, "P1")).to_contain_text("$10,000")


def test_three_phones_play_one_round_beside_the_keypad(serve, visit):
    box = serve(cards="T 9 8 7 T  T 9 9 T 8", mode="play")
    phones = {name: visit(box) for name in ("Ann", "Bob", "<i>Cy</i>")}
    for name, page in phones.items():
        join(page, name)
        tap(page, "$100")
    box.do("join").press("100A")
    ann, bob, cy = phones.values()
    for page, chip in ((cy, "$25"), (ann, "$5"), (bob, "$1")):
        tap(page, f"Add {chip}", "Bet")
        expect(button(page, "Take back")).to_be_visible()
    expect(ann.locator(".call")).to_contain_text("Waiting for P4 (no phone)")
    box.press("10A")
    for name, page in phones.items():
        for other in phones.values():
            said = "Your turn" if other is page else f"{name} is playing"
            expect(other.locator(".call")).to_contain_text(said)
            expect(action(other, "Stand")).to_be_enabled(enabled=other is page)
        action(page, "Stand").click()
    expect(ann.locator(".call")).to_contain_text("P4 is playing")
    box.press("B")
    for page, result in ((ann, "win $5"), (bob, "break even"), (cy, "lose $25")):
        expect(page.locator(".call")).to_have_text(f"You {result}")
    bob.reload()
    show(bob, "players")
    expect(button(bob, "Stop playing as Bob")).to_be_visible()
    standings = bob.locator(".sheet", has_text="Standings").locator("tbody th")
    expect(standings).to_have_text(["Ann", "Bob", "P4", "<i>Cy</i>"])


def test_a_phone_is_asked_to_sit_and_answers_for_nobody(serve, visit):
    box = serve(cards="T T T T 9 9", mode="play").do("rename", player=1, to="Ann")
    ann, bob = visit(box), visit(box)
    tap(ann, "Ann", "$100")
    join(bob, "Bob")
    tap(bob, "$100")
    tap(ann, "Add $5", "Bet")
    tap(bob, "Add $5", "Deal")
    expect(ann.locator(".call")).to_contain_text("Your turn")
    box.do("switch", to="trainer").do("start", drill="real table")
    bob.get_by_label("Mode").select_option("Trainer")
    expect(bob.get_by_text("Practising as Bob")).to_be_visible()
    tap(bob, "Enter cards for Ann", "5")
    assert box.when("undo") == "5 (table)"
    tap(bob, "Back", "Hard")
    expect(bob.reload() and bob.locator(".call")).to_have_text("Your play?")
    assert (box["student"], box["drill"]["name"]) == (1, "real table")
    action(ann, "Stand").click()
    expect(ann.locator(".call")).to_contain_text("Waiting for Bob (busy)")


def test_the_people_are_managed_and_a_new_game_is_undone(serve, visit):
    box = serve(mode="play").do("buy_in", player=1, amount=100)
    page = visit(box, "players", DESKTOP)
    seats = page.locator("ol.people b")
    page.get_by_label("Name").fill("Bea")
    tap(page, "Add")
    page.get_by_label("Computer players").select_option("2")
    expect(seats).to_have_count(4)
    tap(page, "Edit P1")
    page.get_by_role("dialog").get_by_label("Name").fill("bea")
    tap(page, "Rename")
    expect(page.get_by_role("dialog")).to_contain_text("Another player has that name")
    page.get_by_role("dialog").get_by_label("Name").fill("Al")
    tap(page, "Rename", "Edit Al")
    page.get_by_label("Sits in").select_option("Seat 2")
    expect(seats).to_have_text(["C1", "Al", "C3", "Bea"])
    tap(page, "Edit Bea", "Sit out")
    expect(page.locator("ol.people")).to_contain_text("Sitting out")
    tap(page, "Edit Bea", "Leave the table", "New game", "Wipe the banks")
    expect(page.locator("tbody tr")).to_have_text(["Al\N{EN DASH}$0"])
    tap(page, "Undo new game", "Bea")
    expect(page.locator("tbody tr").first).to_have_text("Al$100$0")
    expect(seats).to_have_count(4)


def test_quick_game_needs_no_money(serve, visit):
    page = visit(serve(cards="T 7 T T", mode="play"))
    page.get_by_label("Mode").select_option("Quick")
    tap(page, "Deal")
    expect(legal_plays(page)).to_have_text(["Hit", "Stand"])
    action(page, "Stand").click()
    expect(page.locator(".call")).to_have_text("Win")


def test_the_coach_holds_up_a_wrong_play_and_asks_for_a_count_that_is_not_shown(serve, visit):
    box = serve("trainer.coach = true\ntrainer.ask_count = 1", "T 7 T T", "play")
    page = visit(box.do("buy_in", player=1, amount=100).do("bet", player=1, amount=10))
    tap(page, "Show the count and values")
    action(page, "Hit").click()
    button(page.get_by_role("dialog"), "Hit").click()
    expect(page.locator(".call")).to_contain_text("Stand, not Hit")
    page.locator(".advised").click()
    expect(figure(page, "Running")).to_have_text("\N{EN DASH}")
    tap(page, "3", "OK")
    expect(page.locator(".call")).to_contain_text(f"{MINUS}3, not +3")
    tap(page, "Next")
    expect(page.locator(".call")).to_have_text("You win $10")

"""The advisor, the drills and the other views in real Chromium, by what their user sees."""

import re

from playwright.sync_api import expect

from scripts.running import until
from tests.remote.pages import DESKTOP, MINUS, action, button, cards, figure, hand, show, tap


def test_a_shoe_is_entered_advised_and_corrected(serve, visit):
    box = serve()
    page = visit(box)
    page.keyboard.type("23456" * 3 + "#")
    tap(page, "10 J Q K", "6", "Ace")
    expect(page.locator(".call h2")).to_have_text("Hit")
    expect(page.locator(".call")).to_contain_text("No insurance")
    for play, value in box["values"].items():
        expect(action(page, play)).to_contain_text(f"{value:+.1%}".replace("-", MINUS))
    action(page, "Double").click()
    expect(page.locator(".call")).to_contain_text("HitYou chose double")
    expect(page.locator(".advised")).to_contain_text("Hit")
    tap(page, "Undo", "Fix ace, Dealer")
    page.get_by_role("dialog").get_by_role("button", name="5", exact=True).click()
    expect(page.locator(".call h2")).to_have_text("Stand")
    assert (cards(page, "You")[:2], cards(page, "Dealer")[0]) == (["ten", "6"], "5")
    button(page, "Fix 2, Table").last.click()
    tap(page, "Remove it")
    expect(figure(page, "Running")).to_have_text("+15")
    tap(page, "Options")
    left = [24, 22, 21, 21, 20, 20, 24, 24, 24, 95]
    expect(page.locator("dialog .shoe b")).to_have_text(list(map(str, left)))
    tap(page, "New shoe", "New shoe")
    expect(figure(page, "Edge")).to_have_text(f"{box.when('edge'):+.2%}".replace("-", MINUS))
    page.keyboard.type("#990")
    tap(page, "Dealer\u2019s blackjack (adds the A)")
    expect(page.locator(".call h2")).to_have_text("Bet $10")
    assert (box["cards_seen"], box["dealer"]["face_down"]) == (4, 0)


def test_the_advised_bet_names_its_hands(serve, visit):
    box = serve('advisor.ramp = "TC 0:1 1:2x3"').do("card", card="2 3 4 5 6 " * 3)
    expect(visit(box).locator(".call h2")).to_have_text("Bet 2 \N{MULTIPLICATION SIGN} $30")


def test_the_strip_returns_to_the_newest_card(serve, visit):
    page = visit(serve().do("card", card="2 3 4 5 6 " * 8))
    button(page, "Fix 2, Table").first.scroll_into_view_if_needed()
    tap(page, "9")
    expect(button(page, "Fix 9, Table")).to_be_in_viewport()


def test_a_table_is_followed_seat_by_seat_and_a_forgotten_shuffle_is_fixed(serve, visit):
    box = serve("advisor.seats = 2\nadvisor.mine = [2]\nrules.decks = 1")
    page = visit(box)
    page.keyboard.type("00709")
    expect(page.locator(".call")).to_contain_text("Next card: Seat 1")
    action(page, "Stand").click()
    expect(hand(page, "You")).to_have_attribute("aria-current", "true")
    expect(page.locator(".call h2")).to_have_text("Stand")
    tap(page, "Dealer\u2019s turn", "10 J Q K")
    expect(page.locator(".outcome")).to_have_text(["Win", "Win"])
    expect(page.locator(".call")).to_contain_text("Last round +1 bet")
    page.keyboard.type("7777")
    expect(page.locator(".asks")).to_contain_text("No 7s left")
    put_back = box.remember()
    for answer, then, seen in (
        ("Yes, just now", [], 0),
        ("Yes, just before that 7 The new shoe starts with 7.", [], 1),
        ("Yes, 4 cards ago The new shoe starts with 7 7 7 7.", [], 4),
        ("Yes, at another card", ["Start at 9, You"], 6),
        ("No, that 7 was a slip", [], 9),
    ):
        put_back()
        tap(page, "Answer")
        button(page, answer, exact=False).click()
        tap(page, *then)
        expect(page.locator(".asks")).to_be_hidden()
        assert box["cards_seen"] == seen, answer


def test_what_a_real_table_needs_is_in_view_and_any_card_of_the_shoe_is_in_reach(serve, visit):
    box = serve("advisor.seats = 2\nadvisor.mine = [2]").do("park").do("card", card="K")
    box.do("card", card="7 8 9 " * 14).do("card", card="2 3 4 " * 14).do("park")
    page = visit(box)
    tap(page, "Earlier…", "Fix 10, Table", "Remove it")
    until(lambda: box["cards_seen"] == 84)
    page.keyboard.type("919")
    tap(page, "Fix 9, Seat 1")
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    tap(page, "Fix 9, Seat 1", "Seat 1 sat out", "I did not insure", "I insured")
    tap(page, "Dealer\u2019s blackjack (adds the 10)")
    expect(page.locator(".call")).to_contain_text("Last round was even")
    assert [each["cards"] for each in (*box["hands"], box["dealer"])] == [["9", "9"], ["A", "T"]]
    box.do("set", values={"rules.decks": 1, "table.locked": True})
    show(page, "chart")
    expect(page.get_by_text("This chart is for the old ones")).to_be_visible()
    show(page, "settings")
    expect(page.get_by_label("Locked")).to_be_disabled()
    tap(page, "Unlock")
    page.get_by_label("Code").fill("2580")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Decks", exact=True)).to_be_enabled()


def test_a_real_deck_is_counted_against_the_clock(serve, visit):
    page = visit(serve(mode="trainer"))
    button(page, "Real deck", exact=False).click()
    tap(page, "Start", "Stop", "Minus", "1", "OK", "5", "Check")
    expect(page.locator(".call")).to_have_text("Right!")


def test_cards_entered_as_tags_show_three_groups_and_no_ranks(serve, visit):
    box = serve('advisor.entry = "tags"').do("card", card="2 " * 12 + "T T T")
    page = visit(box, device=DESKTOP)
    expect(page.locator(".shoe li")).to_have_text(["108Low", "72Zero", "117High"])


def test_a_missed_card_is_corrected_recorded_and_drilled_again(serve, visit):
    box = serve("rules.surrender = true", mode="trainer").do("join", who="Ann").do("join")
    page = visit(box)
    page.get_by_label("Who is practising").select_option("P2")
    tap(page, "Pairs")
    action(page, "Surrender").click()  # Never right on a pair, with these rules.
    cell = box.do("practise", player=2).when("correction")["asked"]
    expect(page.locator(".call")).to_contain_text(
        re.compile(r"not Surrendercosts \d+\.\d% of a bet")
    )
    expect(page.locator(".values li")).to_have_count(len(box["correction"]["values"]))
    expect(page.locator("th.at")).to_have_text(cell.split(" v ")[::-1])
    page.get_by_role("link", name="Record").click()
    page.reload()
    expect(page.locator(".mistakes li")).to_contain_text([cell])
    expect(page.locator(".cost")).to_contain_text("% of a bet")
    expect(page.locator("td.poor")).to_have_attribute("aria-label", "0 of 1 right")
    expect(page.locator("tr", has_text="Flash cards")).to_have_text("Flash cards10%")
    page.get_by_label("Record of").select_option("Ann")
    expect(page.get_by_text("No hand needs practice")).to_be_visible()
    page.get_by_label("Record of").select_option("P2")
    tap(page, "Drill these")
    expect(page.locator(".call")).to_have_text("Your play?")
    assert box.served.daemon.box.engine.game.drills[2].pack == "weakest"


def test_a_count_is_typed_with_its_sign_and_its_point_in_either_view(serve, visit):
    box = serve('advisor.count = "halves"', mode="trainer")
    page = visit(box, device=DESKTOP)
    for view in ("table", "box"):
        for typed in ("-2", "2.5"):
            box.do("start", drill="real table").do("card", card="8").do("next")
            show(page, view)
            expect(
                page.get_by_text(re.compile(r"Running count\?|Minus"), exact=True).first
            ).to_be_visible()
            page.keyboard.type(typed)
            button(page, "OK" if view == "table" else "A: OK").click()
            assert box.when("correction")["given"] == float(typed)
            expect(page.get_by_role("button", name="Next")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_empty()


def test_settings_are_changed_checked_and_restored_beside_the_edge(serve, visit):
    box = serve("rules.decks = 1", mode="play")
    page = visit(box, "settings")
    rules = page.get_by_role("region", name="Rules")
    edge = rules.locator(".heading p")
    expect(edge).to_have_text("Player\u2019s edge 0.18%")
    rules.get_by_label("Blackjack pays").select_option("6:5")
    expect(edge).to_have_text("House edge 1.21%")
    page.get_by_label("Smallest bet").fill("99999")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 9999")
    expect(page.get_by_label("Smallest bet")).to_have_value("1")
    tap(page, "Kitchen")
    expect(button(page, "Kitchen")).to_have_attribute("aria-current", "true")
    assert "5-card Charlie" in box["house_rules"]
    box.do("switch", to="advisor").do("my_hand").do("card", card="2 3 2 4 5")
    page.get_by_label("Mode").select_option("Advisor")
    show(page, "chart")
    expect(page.locator("th.at")).to_have_text(["2", "14 (4 cards)"])
    for head in page.locator("th.at").all():
        expect(head).to_be_in_viewport(ratio=1)
    show(page, "settings")
    rules.get_by_role("button", name="Back to the defaults").click()
    tap(page, "Restore")
    expect(edge).to_have_text("Player\u2019s edge 0.18%")


def test_three_numbers_are_answered_in_a_sentence(serve, visit):
    page = visit(serve(), "planner")
    expect(page.locator(".planner input:visible, .planner select:visible")).to_have_count(3)
    for label, text in (("Bankroll", "$300"), ("Smallest bet", "10"), ("Hours", "3")):
        page.get_by_label(label).fill(text)
    tap(page, "Make the plan")
    summary = page.locator(".summary")
    expect(summary).to_contain_text("Betting $10 to $80 for 3 hours, the chance of ending ahead is")
    expect(summary).to_contain_text("Betting $10 every time, that risk is 14%.")
    expect(summary).to_contain_text("A bankroll of $300 is too small")
    expect(summary).to_be_in_viewport()


def test_plans_are_plotted_compared_and_used_in_one_step(serve, visit):
    box = serve()
    page = visit(box, "planner", DESKTOP)
    page.get_by_label("Smallest bet").fill("$25")
    page.get_by_label("Bankroll").fill("100000")
    page.get_by_text("More options").click()
    page.get_by_label("Spread").fill("1-12")
    page.get_by_label("Play by").select_option("The chart")
    page.get_by_label("Hands").select_option("One or two")
    tap(page, "Make the plan")
    expect(page.locator(".summary")).to_contain_text("can be beaten with bets of 1 to 12 units")
    expect(page.locator(".steps b").last).to_have_text("2 \N{MULTIPLICATION SIGN} $300")
    expect(page.locator(".plot")).to_have_count(4)
    tap(page, "Use this plan")
    expect(page.get_by_text("bet by this plan")).to_be_visible()

    page.get_by_label("Spread").fill("")
    page.get_by_label("judge this ramp").fill("$25")
    page.get_by_label("Round the count").select_option("Nearest")
    tap(page, "Make the plan")
    expect(page.locator(".summary")).to_contain_text("do not beat this game")
    differing = page.locator(".compared tr", has=page.locator(".asked")).locator("th")
    expect(differing).to_have_text(["Ramp", "Rounded"])
    page.get_by_label("Other players").fill("9")
    tap(page, "Make the plan")
    expect(page.get_by_role("alert")).to_contain_text("from 0 to 6")

    assert box.do("card", card="2 3 4 5 6 " * 10).when("bet") == 300
    page.get_by_label("Mode").select_option("Advisor")
    show(page, "table")
    expect(page.locator(".figures")).to_contain_text("2 \N{MULTIPLICATION SIGN} $300")


def test_a_key_can_be_held_in_every_way_and_a_hold_is_no_tap(serve, visit):
    box = serve()
    page = visit(box, "box")
    lcd = page.locator(".lcd")
    finger = page.context.new_cdp_session(page)  # Playwright's own touch cannot linger.
    edges = button(page, "#: My hand").bounding_box()
    point = {"x": edges["x"] + 20, "y": edges["y"] + 20}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    expect(lcd).to_contain_text("1=New shoe")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tap(page, "C: Back")
    expect(button(page, "#: My hand")).to_be_visible()
    assert not box["hands"]
    page.keyboard.down("d")
    page.keyboard.down("d")  # a repeat
    expect(button(page, "C: Back")).to_be_visible()
    page.keyboard.up("d")
    button(page, "hold #: Menu").press("Enter")
    expect(lcd).to_contain_text("1=New shoe")
    button(page, "C: Back").dispatch_event("click")  # as a screen reader does
    expect(button(page, "#: My hand")).to_be_visible()
    page.keyboard.type("#060")
    until(lambda: box["advice"] == "hit")
    expect(page.get_by_role("img", name="Digits: HIt")).to_be_visible()
    expect(page.locator(".leds .lit")).to_have_text("Player on")


def test_a_page_from_another_origin_can_neither_read_nor_press(serve, visit):
    box = serve()
    page = visit(box, device=DESKTOP).context.new_page()
    # The same daemon under its other name is another origin, and this gives it no policy.
    elsewhere = f"http://localhost:{box.port}/elsewhere"
    page.route(elsewhere, lambda route: route.fulfill(body="", content_type="text/html"))
    page.context.grant_permissions(["local-network-access"])
    page.goto(elsewhere)
    attempt = """async (url) => [
        await fetch(url + "api/status").then(() => "read", () => "refused"),
        await new Promise((done) => {
            const socket = new WebSocket(url.replace("http", "ws") + "api/live");
            socket.onopen = () => done("open");
            socket.onerror = () => done("refused");
        }),
    ]"""
    assert page.evaluate(attempt, box.url) == ["refused", "refused"]
    assert page.evaluate(attempt, f"http://localhost:{box.port}/") == ["read", "open"]


def test_the_page_says_when_bets_are_set_aside(serve, visit):
    box = serve("advisor.ramp = [1, 3]")
    page = visit(box)
    box.do("set", values={"advisor.count": "zen"})
    expect(page.locator(".notices")).to_contain_text("Your ramp is set aside")
    tap(page, "Dismiss")
    expect(page.locator(".notices")).not_to_contain_text("set aside")

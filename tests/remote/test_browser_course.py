"""The course on a phone."""

from playwright.sync_api import expect

from tests.remote.pages import MINUS, action, button, hand, show, tap

ONE_ROUND = 'trainer.test_shoes = 1\ntable.cut_card = 2\nadvisor = {indices = 0, ramp = "1 2"}'


def test_cells_tapped_in_the_chart_are_drilled_and_leaving_gives_the_score(serve, visit):
    page = visit(serve(mode="trainer"))
    tap(page, "Pick from the chart", "A,7 v 9", "Drill 1 cell")
    action(page, "Hit").click()
    expect(page.locator(".drill")).to_contain_text("1 of 1 right")
    tap(page, "Quit")
    expect(page.locator(".score")).to_have_text("Flash cards: 1 of 1 right (100%)")


def test_indices_and_a_ramp_typed_on_the_page_are_the_ones_drilled(serve, visit):
    box = serve(mode="trainer")
    page = visit(box)
    tap(page, "My strategy")
    for label, text in (("Indices", "Own"), ("Ramp", "1 7")):
        page.get_by_label(label, exact=True).fill(text)
        page.get_by_label(label, exact=True).blur()
    page.get_by_label("Your own indices").fill("12 v 3 stand")
    tap(page, "Save indices")
    expect(page.get_by_role("dialog").get_by_text("use a count from")).to_be_in_viewport()
    many = (f"{total} v {upcard} stand 1" for total in range(12, 17) for upcard in "23456789TA")
    page.get_by_label("Your own indices").fill("\n".join(many))
    tap(page, "Save indices")
    expect(page.get_by_role("dialog")).to_contain_text("50 saved for this count")
    page.get_by_label("Your own indices").fill("12 vs 3 Stand: +2\n\n")
    tap(page, "Save indices")
    expect(page.get_by_role("dialog")).to_contain_text("1 saved for this count")
    box.do("start", drill="index")
    assert (box.when("hands")[0]["total"], box["dealer"]["total"]) == (12, 3)
    box.do("start", drill="ramp").do("answer", number=3)
    assert list(box["question"]["ramp"]) == ["TC<=+1: 1", "TC>=+2: 7"]


def test_the_test_ends_in_a_report_and_goes_on_record(serve, visit):
    page = visit(serve(ONE_ROUND, "TS 9H KD TC 9S 9D 6C 7D", "trainer"))
    page.locator(".stages button", has_text="The test").click()
    page.get_by_label("Bet", exact=True).fill("10")
    tap(page, "Deal")
    expect(action(page, "Stand")).to_be_enabled()
    expect(button(page, "Hint")).to_have_count(0)
    expect(hand(page, "P1").locator(".stake")).to_be_visible()
    action(page, "Stand").click()
    tap(page, "Minus", "2", "OK")
    expect(page.locator(".report")).to_contain_text("Not passed")
    expect(page.locator(".mistakes li")).to_contain_text(["Hit, not Stand"])
    expect(page.locator(".mistakes li")).to_contain_text([f"TC{MINUS}1"])
    show(page, "record")
    expect(page.locator(".listing", has_text="Result")).to_contain_text("1 in 3")


def test_the_tray_says_how_many_decks_fill_it(serve, visit):
    page = visit(serve("rules.decks = 8", mode="trainer"))
    page.locator(".stages button", has_text="The decks left").click()
    expect(page.get_by_text("A full tray is 8 decks")).to_be_visible()

"""Nothing lost and nothing twice: the page behind a network that stalls and cuts, and asleep."""

import pytest
from playwright.sync_api import expect

from scripts.running import PANEL, until
from tests.remote.pages import action, button, figure, hand, tap


def entered(box):
    return " ".join(each["card"] or "#" for each in box["advisor"]["keyed"])


def unsent(page):
    return page.locator(".notice.waiting")


def test_every_card_counts_once_and_in_order_through_stalls_cuts_and_a_reload(serve, relay, visit):
    box = serve()
    network = relay(box)
    page = visit(network)

    network.stall()
    tap(page, "2", "3", "4")
    expect(unsent(page)).to_contain_text("Waiting to send: 2, 3, 4")
    expect(unsent(page)).to_be_in_viewport(ratio=1)
    assert entered(box) == ""
    network.resume()
    expect(figure(page, "Running")).to_have_text("+3")

    network.stall("down")  # The box takes these, but its answers are lost.
    tap(page, "5", "6")
    until(lambda: entered(box) == "2 3 4 5 6")
    network.stall("up")  # These never reach it.
    tap(page, "My hand", "9", "7")
    network.cut()
    expect(unsent(page)).to_contain_text("Disconnected. Waiting to send: 5, 6, My hand, 9, 7")
    page.on("dialog", lambda warning: warning.accept())
    page.goto("about:blank")
    network.cut()
    network.resume()
    page.go_back()
    tap(page, "8")
    expect(page.locator(".call h2")).to_have_text("Hit")
    expect(unsent(page)).to_be_hidden()
    assert entered(box) == "2 3 4 5 6 # 9 7 8"


@pytest.mark.parametrize("view", ["table", "box"])
def test_a_long_backlog_is_slowed_and_not_refused(serve, relay, visit, view):
    box = serve()
    network = relay(box)
    page = visit(network, view)
    network.stall()
    page.keyboard.type("23456789" * 6 + "#060")
    network.resume()
    until(lambda: box["advice"])
    assert entered(box) == "2 3 4 5 6 7 8 9 " * 6 + "# T 6 T"


def test_cards_entered_while_the_daemon_is_down_count_once_it_is_back(run, relay, visit):
    box = run(PANEL)
    network = relay(box)
    page = visit(network)
    network.stall("down")
    tap(page, "2", "3")
    until(lambda: entered(box) == "2 3")
    box.process.kill()
    box.process.wait()
    network.cut()
    network.resume()
    tap(page, "4", "Ace")
    expect(unsent(page)).to_contain_text("2, 3, 4, A")
    box.start()
    expect(unsent(page)).to_be_hidden()
    assert entered(box) == "2 3 4 A"


def test_a_late_play_is_refused_and_the_refusal_stays_on_show(serve, relay, visit):
    box = serve(cards="5 T 4 7 T", mode="play").do("buy_in", player=1, amount=100)
    network = relay(box.do("bet", player=1, amount=10))
    page = visit(network)
    expect(action(page, "Hit")).to_be_enabled()
    network.stall()
    action(page, "Hit").click()
    box.press("A")
    expect(unsent(page)).to_contain_text("Hit")
    network.resume()
    expect(hand(page, "P1").locator(".total")).to_have_text("19")
    action(page, "Stand").click()
    expect(page.locator(".call")).to_have_text("You win $10")
    expect(page.get_by_role("alert")).to_contain_text("Hit: Play has moved on")
    tap(page, "Dismiss")
    expect(page.get_by_role("alert")).to_be_empty()


@pytest.mark.parametrize("mishap", ["stall", "cut", "sleep"])
def test_a_run_of_cards_that_was_missed_starts_again(serve, relay, visit, mishap):
    box = serve("trainer.cards = 3\ntrainer.pace = 0.6", mode="trainer")
    network = relay(box.do("start", drill="counting"))
    page = visit(network)
    chrome = page.context.new_cdp_session(page)
    tap(page, "Start")
    expect(page.locator(".felt .card")).to_be_visible()
    if mishap == "sleep":
        chrome.send("Debugger.enable")
        chrome.send("Debugger.pause")  # No script runs, and no timer.
    else:
        network.stall()
    box.when("question")
    replays = box.served.daemon.box.engine.game.drills[1].replays
    if mishap != "stall":
        network.cut()
    network.resume()
    if mishap == "sleep":
        chrome.send("Debugger.disable")
    until(lambda: box.served.daemon.box.engine.game.drills[1].replays > replays)
    expect(page.locator(".felt .card")).to_be_visible()
    expect(button(page, "OK")).to_be_visible()


def test_a_page_that_slept_catches_up_and_plays_on(serve, relay, visit):
    box = serve()
    network = relay(box)
    page = visit(network)
    tap(page, "5")
    expect(figure(page, "Running")).to_have_text("+1")
    chrome = page.context.new_cdp_session(page)
    chrome.send("Page.setWebLifecycleState", {"state": "frozen"})
    network.cut()
    box.press("66")
    chrome.send("Page.setWebLifecycleState", {"state": "active"})
    page.keyboard.type("4")
    expect(figure(page, "Running")).to_have_text("+4")
    assert entered(box) == "5 6 6 4"


def test_cards_for_a_shoe_that_has_been_replaced_are_shown_and_not_counted(serve, relay, visit):
    box = serve().do("card", card="K")
    network = relay(box)
    page = visit(network)
    for choice, after in (("Discard", ""), ("Count them", "2 3")):
        network.stall()
        tap(page, "2", "3")
        box.do("new_shoe")
        network.resume()
        expect(page.locator(".notice.asking")).to_contain_text("a new shoe began first: 2, 3")
        tap(page, choice)
        expect(page.locator(".notice, .unsent")).to_have_count(0)
        assert entered(box) == after
    network.stall()
    tap(page, "4", "Options", "New shoe", "New shoe", "5")
    network.resume()
    until(lambda: entered(box) == "5")


def test_no_socket_is_opened_until_the_box_answers_and_its_faults_are_shown(serve, relay, visit):
    box = serve()
    network = relay(box)
    page, sockets, knocks = visit(network, "tv"), [], []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.route("**/icon.svg", lambda route: knocks.append(route.abort()))
    network.cut()
    until(lambda: page.wait_for_timeout(50) or len(knocks) > 1)
    assert not sockets
    box.served.daemon._solver.fault = "the solver stopped; it starts again by itself"
    page.unroute("**/icon.svg")
    expect(page.locator(".notices")).to_have_text(
        "There is no advice: the solver stopped; it starts again by itself"
    )
    assert len(sockets) == 1

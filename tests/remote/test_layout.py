"""Every view at every size, and before an accessibility checker."""

from pathlib import Path

from playwright.sync_api import expect

from scripts import page_types
from scripts.running import PAIRING
from tests.needs import needs
from tests.remote import tour
from tests.remote.pages import DESKTOP, show, tap

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""


def faults_of(page, stops):
    needs(AXE.exists(), "axe-core (npm ci)")
    page.evaluate(AXE.read_text())
    chrome, found = page.context.new_cdp_session(page), []
    for name in stops:
        for text, sizes in ((16, tour.SIZES), (24, tour.LARGE_TEXT)):
            chrome.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
            for size, (width, height) in sizes.items():
                page.set_viewport_size({"width": width, "height": height})
                found += [f"{name}, {size}: {each}" for each in page.evaluate(tour.MISFITS)]
        found += [f"{name}: {each}" for each in page.evaluate(SERIOUS)]
    return "\n".join(found)


def test_every_view_fits_every_screen_and_is_accessible(serve, visit):
    box = serve(cards=tour.CARDS, mode="play", base=tour.TOML)
    page = visit(box, device=DESKTOP)
    assert not (faults := faults_of(page, tour.Tour(box, page.evaluate))), faults


def test_so_do_pairing_an_invitation_and_the_notices(serve, relay, visit):
    box = serve(base=PAIRING)
    network = relay(box)
    page = visit(network, device=DESKTOP)

    def stops():
        yield "pairing"
        page.get_by_label("Code").fill(box.code())
        tap(page, "Pair")
        expect(page.locator(".felt")).to_be_visible()
        show(page, "players")
        tap(page, "Invite")
        expect(page.get_by_role("img", name="QR code")).to_be_visible()
        yield "invitation"
        tap(page, "Close")
        show(page, "table")
        network.stall()
        tap(page, "2", "3")
        expect(page.locator(".notice")).to_be_visible()
        yield "waiting"

    assert not (faults := faults_of(page, stops())), faults


def test_the_pages_types_are_those_of_the_structs_that_are_sent():
    assert page_types.FILE.read_text(encoding="utf-8") == page_types.declarations()

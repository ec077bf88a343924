"""Every view at every size, and before an accessibility checker."""

from pathlib import Path

from tests.needs import needs
from tests.remote import tour
from tests.remote.pages import DESKTOP

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""


def test_every_view_fits_every_screen_and_is_accessible(serve, visit):
    needs(AXE.exists(), "axe-core (npm ci)")
    box = serve(cards=tour.CARDS, mode="play", base=tour.TOML)
    page = visit(box, device=DESKTOP)
    page.evaluate(AXE.read_text())
    chrome, faults = page.context.new_cdp_session(page), {}
    for name in tour.Tour(box, page.evaluate):
        for text, sizes in ((16, tour.SIZES), (24, tour.LARGE_TEXT)):
            chrome.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
            for size, (width, height) in sizes.items():
                page.set_viewport_size({"width": width, "height": height})
                faults[name, size] = page.evaluate(tour.MISFITS)
        faults[name, "accessibility"] = page.evaluate(SERIOUS)
    found = [f"{where}: {what}" for where, what in faults.items() if what]
    assert not found, "\n".join(found)

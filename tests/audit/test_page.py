import shutil

import numpy as np
import pandas as pd
import pytest

from recnav import audit_links, repair_links

MARKUP = '<script>document.title="run"</script><img src=x> $5 & {{ 7*7 }}'


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs `chromium` on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Open an audit's page, which must load nothing else and log no error."""
    page, events = browser.new_page(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))

    def show(audit, width=1100):
        audit.write(tmp_path)
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(address := (tmp_path / "report.html").as_uri())
        assert events == [address]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for link in page.locator("a").all():
            assert page.locator(link.get_attribute("href")).count() == 1
        return page

    yield show
    page.close()


def test_the_page_leads_with_the_findings_and_names_items(show, shop, shop_items):
    page = show(audit_links(shop, shop_items, entries=["a"]))
    assert page.inner_text("h1") == "33% of the items can all reach each other."
    orphans, hubs, traps, _ = page.locator("#names tbody").all_inner_texts()
    assert orphans.index("Title of alone") < orphans.index("Title of in")
    assert hubs.strip().startswith("Title of t")
    assert traps.split() == ["Title", "of", "t", "·", "Title", "of", "u", "2", "10"]
    assert page.locator("#depth figure").count() == 2
    assert page.locator("#visitors h3").count() == 3


def test_the_bow_tie_is_drawn_to_scale(show, shop):
    boxes = [
        disc.bounding_box() for disc in show(audit_links(shop)).locator(".bow-tie circle").all()
    ]
    assert (boxes[1]["width"] / boxes[0]["width"]) ** 2 == pytest.approx(3, rel=0.01)


@pytest.mark.parametrize("width", [360, 1100])
def test_users_text_stays_text(show, shop, shop_items, width):
    shop_items = shop_items.assign(title=MARKUP).rename(columns={"traffic": MARKUP})
    shop_items.loc[0, "title"] = "W" * 5000
    links = {MARKUP: shop, "x" * 80: shop[1:]}
    page = show(audit_links(links, shop_items, items_format={"weight": MARKUP}), width)
    page.locator("summary").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("script, img").count() == 0
    assert MARKUP in page.locator("#names tbody").first.inner_text()
    assert MARKUP in page.title()


def test_a_single_link_makes_a_page(show):
    page = show(audit_links(pd.DataFrame({"source": ["a"], "target": ["b"]})), 360)
    assert page.inner_text("h1") == "No two items can reach each other."


def test_the_page_does_not_grow_with_the_input():
    rng = np.random.default_rng(0)
    links = pd.DataFrame(rng.integers(30_000, size=(60_000, 2)), columns=["source", "target"])
    assert len(audit_links(links, missions=10).to_html()) < 60_000


@pytest.mark.parametrize("width", [360, 1100])
def test_a_repair_shows_its_swaps_and_what_stays_cut_off(show, shop, shop_items, width):
    repair = repair_links(shop, shop_items.assign(title=MARKUP), exclude=["end"])
    page = show(repair, width)
    assert page.inner_text("h1").endswith("clicks, 89% of the items can now all reach each other.")
    assert MARKUP in page.inner_text("#swaps")
    assert "It is excluded" in page.inner_text("#unreachable")
    assert page.title().startswith("Recommendation repair")

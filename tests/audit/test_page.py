import io
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread

from recnav import audit_links, repair_links
from recnav.audit import lookup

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
    orphans, cut_off, hubs, traps, _ = page.locator("#names tbody").all_inner_texts()
    assert orphans.index("Title of alone") < orphans.index("Title of in")
    assert cut_off.split()[:3] == ["Title", "of", "tube"]
    assert "Visitors enter at Title of a" in page.inner_text("#names")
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
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    page.fill("#lookup-box", "7*7")
    page.press("#lookup-box", "Enter")
    assert MARKUP in page.locator("#lookup-card h3").inner_text()
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert MARKUP in page.locator("#names tbody").first.inner_text()
    assert MARKUP in page.title()


def test_a_single_link_makes_a_page(show):
    page = show(audit_links(pd.DataFrame({"source": ["a"], "target": ["b"]})), 360)
    assert page.inner_text("h1") == "No two items can reach each other."


def test_past_a_size_the_page_holds_the_most_important_items(show, monkeypatch):
    monkeypatch.setattr(lookup, "MOST_EMBEDDED", 100)
    rng = np.random.default_rng(0)
    links = pd.DataFrame(rng.integers(30_000, size=(60_000, 2)), columns=["source", "target"])
    audit = audit_links(links, missions=10)
    assert len(audit.to_html()) < 70_000
    page, hub = show(audit), links.drop_duplicates()["target"].value_counts()
    assert "holds the 100 items" in page.inner_text("#lookup")
    page.fill("#lookup-box", str(hub.index[0]))
    page.press("#lookup-box", "Enter")
    assert f"Linked from: {hub.iloc[0]} items" in page.locator("#lookup-card:has(h3)").inner_text()


def test_one_can_look_an_item_up_and_browse_on_by_keyboard(show, shop, shop_items):
    page = show(audit_links(shop, shop_items, entries=["in"], top=1), 360)
    page.focus("#lookup-box")
    page.keyboard.type("OF  c")
    page.keyboard.press("Enter")
    assert "3 clicks from an entry page" in page.locator("#lookup-card:has(h3)").inner_text()
    assert page.locator("#lookup-card ol small").all_inner_texts() == [
        " id in",
        " id a",
        " id b",
        " id c",
    ]
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_selector("#lookup-card h3:has-text('Title of in')")
    page.go_back()
    page.wait_for_selector("#lookup-card h3:has-text('Title of c')")
    page.fill("#lookup-box", "tube")
    page.press("#lookup-box", "Enter")
    said = page.locator("#lookup-card:has-text('cannot be reached')").inner_text()
    assert "Just misses the cut on: 1 item\nTitle of in id in, at rank 2" in said


def test_the_page_reads_without_scripts_and_in_the_dark(browser, shop, tmp_path):
    repair_links(shop).write(tmp_path)
    page = browser.new_page(java_script_enabled=False, color_scheme="dark")
    page.goto((tmp_path / "report.html").as_uri())
    assert not page.is_visible("#lookup-box")
    assert "recnav explain" in page.inner_text("#lookup")
    assert imread(io.BytesIO(page.screenshot()))[0, 0, :3].max() < 0.2
    page.close()


@pytest.mark.parametrize("make", [audit_links, repair_links])
def test_every_file_that_a_page_names_exists(show, make, tmp_path):
    links = pd.DataFrame({"source": range(1, 60), "target": [2, 1] * 29 + [2]})
    named = re.findall(r"\w+\.(?:csv|json|parquet)\b", show(make(links)).text_content("main"))
    assert named
    assert all((tmp_path / name).exists() for name in named)


@pytest.mark.parametrize("width", [360, 1100])
def test_a_repair_shows_its_swaps_and_what_stays_cut_off(show, shop, shop_items, width):
    repair = repair_links(shop, shop_items.assign(title=MARKUP), exclude=["end"])
    page = show(repair, width)
    assert page.inner_text("h1").endswith("clicks, 89% of the items can now all reach each other.")
    assert MARKUP in page.inner_text("#swaps")
    page.fill("#lookup-box", "alone")
    page.press("#lookup-box", "Enter")
    assert "Newly linked from" in page.locator("#lookup-card:has(h3)").inner_text()
    assert "It is excluded" in page.inner_text("#unreachable")
    assert page.title().startswith("Recommendation repair")

"""Cells, checks, previews and the theme's frame, on one small project."""

import shutil

import pytest
from playwright.sync_api import expect
from selenium.webdriver import ActionChains

from tests.browser.accessibility import serious_violations
from tests.browser.conftest import served
from tests.browser.test_every_page import TOO_WIDE
from tests.project import Project, cell

PAGE = "terms/thing.html"
CODE = """for i in range(1):

    if i == 0:
        total = sum([1000000, 2000000, 3000000, 4000000, 5000000]) + len("<b>&")
check.close("the sum is right", [total] * 2, 15000004, unlike=0)
check("it is large", total > 9, sample=True)"""
FIGURE = """fig, ax = new_figure()
ax.plot([0, 1], [0, 1])
publish_figure(fig, "line", caption="A line.", alt="A rising line.")"""
WORDS = "These words stand for a sentence of the usual length in an entry. "
ENTRY = f"""---
synonyms: [object, item]
---
# thing

A thing is defined here. {WORDS * 2}

{WORDS * 6}

{cell("from glossary_demos import *")}
{cell(FIGURE, ":tags: [hide-input]" + chr(10))}
## A claim

{cell(CODE)}
Some words come first, and then {{term}}`a link so long that it wraps <part>`.

```{{implementation}} losses.huber
```

| {" | ".join(["heading"] * 9)} |
{"|---" * 9}|
| {" | ".join(["1234567"] * 9)} |

## Another claim

{WORDS * 30}

{cell('check("it is hidden", total > 1)', ":tags: [hide-cell]" + chr(10))}
:::{{answer}}
Yes.
:::
"""
HOME = """# Home

```{glossary}
part
  A part is a piece of a whole.
```

```{py:module} sample
```

```python
x = 1
```

```{toctree}
terms/thing
```
"""
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
PASTED = "navigator.clipboard.readText()"
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); } })"""
MOVED = """new Promise((done) => {
    const moved = [];
    new PerformanceObserver((all) => moved.push(...all.getEntries()))
        .observe({ type: "layout-shift", buffered: true });
    const report = () => moved.flatMap((shift) => shift.sources)
        .map(({ node }) => node.outerHTML ?? node.data.trim()).filter(Boolean);
    setTimeout(() => done(report()), 300); })"""
LINE_STARTS = """(line) => {
    const starts = new Map(), range = new Range();
    for (const token of line.children) {
        range.selectNodeContents(token);
        for (const box of token.textContent.trim() ? range.getClientRects() : [])
            if (!starts.has(box.top)) starts.set(box.top, box.left);
    }
    return [...starts.values()]; }"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The project in our theme, as a single page, and in Sphinx's default theme."""
    files = {"terms/thing.md": ENTRY, "index.md": HOME}
    project = Project(tmp_path_factory.mktemp("frame"), files)
    builds = {
        "ours": [],
        "single": ["-b", "singlehtml"],
        "alabaster": ["-D", "html_theme=alabaster"],
    }
    for name, options in builds.items():
        shutil.move(project.succeeds(*options).site, project.folder / "_build" / name)
    return project.folder / "_build"


@pytest.fixture(scope="module")
def site(folder):
    return folder / "ours"


@pytest.fixture(scope="module")
def base(site):
    with served(site) as url:
        yield url


def claim_cell(page):
    return page.locator(".cell", has_text="the sum is right")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_phone_folds_code_and_keeps_its_checks_in_view(visit, scripts):
    page = visit(PAGE, phone=True, java_script_enabled=scripts)
    shown = claim_cell(page)
    expect(page.locator("article pre:visible")).to_have_count(0)
    expect(shown.locator(".check:visible")).to_have_count(2)
    shown.get_by_text("Code, 6 lines").tap()
    expect(shown.locator("pre")).to_be_visible()
    assert page.evaluate(TOO_WIDE) == []
    first, *others = shown.locator(".line").nth(3).evaluate(LINE_STARTS)
    assert others
    assert min(others) > first
    shown.locator(".cell-note a").tap()
    expect(page.locator("#run-it")).to_be_in_viewport()


def test_code_is_unfolded_on_a_desktop_and_on_narrow_paper(visit):
    desktop, paper = visit(PAGE), visit(PAGE, phone=True)
    paper.emulate_media(media="print")
    for page in desktop, paper:
        expect(claim_cell(page).locator("pre")).to_be_visible()
        expect(page.locator(".implementation pre")).to_be_visible()
        expect(page.locator(".fold:visible")).to_have_count(0)
    expect(desktop.locator(".cell-note:visible")).to_have_count(1)


def test_the_first_screen_reaches_the_figure_and_stays_still(visit):
    page = visit(PAGE, phone=True, viewport={"width": 390, "height": 1000})
    assert page.locator(".plot").bounding_box()["y"] < 850
    assert page.evaluate(MOVED) == []


def test_copy_shows_on_touch_gives_the_code_and_recovers(visit):
    page = visit(PAGE, phone=True, **CLIPBOARD)
    claim_cell(page).locator(".fold summary").tap()
    button = claim_cell(page).locator(".copy")
    expect(button).to_have_css("opacity", "1")
    button.tap()
    expect(button).to_have_text("Copied")
    assert page.evaluate(PASTED) == CODE + "\n"
    expect(button).to_have_text("Copy")


def test_code_selected_by_hand_is_the_code(visit):
    selected = "(pre) => (getSelection().selectAllChildren(pre), `${getSelection()}`)"
    assert claim_cell(visit(PAGE)).locator("pre").evaluate(selected).strip() == CODE


@pytest.mark.parametrize("path", [PAGE, "checks.html"])
def test_a_row_names_its_kind_and_opens_the_one_key(visit, path):
    page = visit(path, phone=True, java_script_enabled=False)
    tags, key = page.locator(".check-tag"), page.locator(".check-key")
    expect(tags).to_have_text(["general", "this sample only", "general"])
    expect(key).to_be_hidden()
    page.evaluate(
        "document.querySelectorAll('details').forEach((d) => (d.open = true))"
    )
    tags.first.tap()
    expect(key).to_be_in_viewport(ratio=1)
    for words in "Worst of", "Rules out", "standard errors", "This sample only":
        expect(key).to_contain_text(words)
    key.get_by_role("button", name="Close").tap()
    expect(key).to_be_hidden()


def test_a_checks_link_is_copied_and_highlights_its_row(visit, base):
    page = visit(PAGE, **CLIPBOARD)
    row = page.locator(".check").nth(1)
    row.locator(".check-link").click()
    expect(row.locator(".check-link")).to_have_attribute("data-said", "Copied")
    assert page.evaluate(PASTED) == f"{base}{PAGE}#{row.get_attribute('id')}"
    hidden = page.locator(".check").last.get_attribute("id")
    for anchor, place in (row.get_attribute("id"), 1), ("check-1", 0), (hidden, 2):
        rows = visit(f"{PAGE}#{anchor}", phone=True).locator(".check")
        expect(rows.nth(place)).to_be_in_viewport(ratio=1)
        expect(rows.nth(place)).to_have_css("outline-style", "solid")
        expect(rows.nth(place - 1)).to_have_css("outline-style", "none")


def test_the_mode_follows_a_page_out_of_the_back_forward_cache(launch, base):
    off = ["--disable-back-forward-cache"]
    with launch(ignore_default_args=off) as browser:
        page = browser.new_page()
        page.goto(base + PAGE)
        page.evaluate(
            "addEventListener('pageshow', (e) => (window.kept = e.persisted))"
        )
        page.goto(base + "index.html")
        page.get_by_role("button", name="Dark mode").click()
        # Playwright loses track of a restored page, so ask the browser itself.
        session = page.context.new_cdp_session(page)
        page.evaluate("history.back()")
        question = {
            "expression": "`${window.kept} ${document.documentElement.dataset.theme}`"
        }
        for _ in range(100):
            page.wait_for_timeout(100)
            answer = session.send("Runtime.evaluate", question)["result"]["value"]
            if answer.startswith("true"):
                break
        assert answer == "true dark"


def test_the_buttons_work_with_storage_blocked(visit):
    page = visit(PAGE, phone=True)
    page.add_init_script(BLOCK_STORAGE)
    page.reload()
    page.get_by_role("button", name="Dark mode").tap()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    for _ in range(2):
        page.get_by_role("button", name="Navigation").tap()
        expect(page.locator("dialog[open] .site-name")).to_be_in_viewport()
        assert serious_violations(page) == []
        page.touchscreen.tap(350, 400)
        expect(page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.parametrize("width", [959, 960, 992, 1199, 1200])
def test_both_sidebars_can_be_reached_at_any_width(visit, width):
    page = visit(PAGE, viewport={"width": width, "height": 700})
    if width < 1200:
        page.get_by_role("button", name="On this page").click()
    link = page.get_by_role("link", name="Another claim", exact=True)
    link.click()
    expect(page.locator("#another-claim h2")).to_be_in_viewport()
    expect(page.locator("#pst-page-toc-nav [aria-current]")).to_have_text(
        "Another claim"
    )
    page.get_by_role("button", name="Navigation").click()
    expect(page.locator(".site-name")).to_be_visible(visible=width < 960)


def test_a_preview_opens_by_the_tapped_line_and_survives_a_tap(visit):
    for line in 0, 1:
        page = visit(PAGE, phone=True)
        link, preview = page.locator("a.term"), page.locator("#preview")
        link.evaluate("(a) => a.scrollIntoView({block: 'center', behavior: 'instant'})")
        boxes = link.evaluate("(a) => [...a.getClientRects()].map((r) => r.toJSON())")
        box = boxes[line]
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(preview).to_be_visible()
        place = preview.bounding_box()
        assert 0 <= place["y"] - box["bottom"] < 8
        preview.tap(position={"x": 100, "y": place["height"] - 15})
        page.wait_for_timeout(400)
        expect(preview).to_be_visible()
        page.locator("h1").tap()
        expect(preview).to_be_hidden()


def test_previews_folds_and_links_to_checks_in_webkit(webkit):
    driver = webkit(f"{PAGE}#check-3", width=390)
    rows = driver.find_elements("css selector", ".check")
    assert rows[2].is_displayed()
    assert rows[2].value_of_css_property("outline-style") == "solid"
    assert not driver.find_element("css selector", ".cell pre").is_displayed()
    driver.execute_script(
        "document.querySelectorAll('.fold').forEach((d) => d.open = 1)"
    )
    assert driver.execute_script(f"return {TOO_WIDE}") == []

    driver = webkit(PAGE)
    link = driver.find_element("css selector", "a.term")
    preview = driver.find_element("id", "preview")
    centre = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
    driver.execute_script(centre, link)
    ActionChains(driver).move_to_element(link).pause(0.3).perform()
    assert "a piece of a whole" in preview.text
    assert 0 <= preview.rect["y"] - link.rect["y"] - link.rect["height"] < 8
    ActionChains(driver).move_to_element(preview).click().pause(0.4).perform()
    assert preview.is_displayed()


def test_a_wide_table_scrolls_by_itself_and_by_keyboard(visit):
    page = visit(PAGE, phone=True)
    box = page.locator(".pst-scrollable-table-container")
    expect(box).to_have_attribute("tabindex", "0")
    box.press("ArrowRight")
    page.wait_for_function("(box) => box.scrollLeft > 0", arg=box.element_handle())
    assert page.evaluate(TOO_WIDE) == []


@pytest.mark.parametrize("path", [PAGE, "genindex.html", "py-modindex.html"])
@pytest.mark.parametrize("mode", ["light", "dark"])
def test_pages_fit_and_are_accessible(visit, path, mode):
    page = visit(path, phone=True, color_scheme=mode)
    page.evaluate(
        "document.querySelectorAll('details').forEach((d) => (d.open = true))"
    )
    page.evaluate("document.querySelector('.check-key')?.showPopover()")
    assert page.evaluate(TOO_WIDE) == []
    assert serious_violations(page) == []
    assert page.title().partition("·")[0].strip() in page.locator("h1").inner_text()
    assert page.title()[0].isalpha()


@pytest.mark.parametrize(
    ("style", "rule"),
    [
        ("color: #ddd", "color-contrast"),
        ("background: #333", "color-contrast"),
        ("opacity: 0.2", "color-contrast"),
        ("", "image-alt"),
    ],
)
def test_a_fault_among_text_that_passes_is_found(visit, style, rule):
    page = visit(PAGE)
    fault = f'<div style="{style}"><p>Some words.</p></div>' if style else "<img>"
    page.locator("#another-claim").evaluate(
        "(last, html) => last.insertAdjacentHTML('beforeend', html)", fault
    )
    assert [name for name, _ in serious_violations(page)] == [rule]


def test_a_single_page_links_to_no_page_that_it_lacks(visit, folder):
    page = visit("index.html", root=f"{(folder / 'single').as_uri()}/", phone=True)
    links = page.evaluate("[...document.links].map((a) => a.href.split('#')[0])")
    assert set(links) == {page.url}
    expect(page.locator(".check").first).to_be_visible()
    claim_cell(page).locator(".fold summary").tap()
    expect(claim_cell(page).locator("pre")).to_be_visible()
    assert page.evaluate(TOO_WIDE) == []
    page.locator("a.term").tap()
    expect(page.locator("#term-part")).to_be_in_viewport()


def test_an_entry_works_in_another_theme(visit, folder):
    page = visit(PAGE, root=f"{(folder / 'alabaster').as_uri()}/")
    page.locator("a.term").hover()
    expect(page.locator("#preview")).to_contain_text("a piece of a whole")
    page.locator(".answer summary").click()
    expect(page.locator(".answer p")).to_be_visible()
    page.locator(".check-tag").first.click()
    expect(page.locator(".check-key")).to_be_visible()


def test_another_themes_own_page_looks_the_same_without_our_assets(visit, folder):
    root = f"{(folder / 'alabaster').as_uri()}/"
    ours, plain = (visit("index.html", root=root) for _ in range(2))
    plain.route("**/glossary.*", lambda route: route.fulfill(body=""))
    plain.reload()
    expect(plain.locator("#preview")).to_have_count(0)
    ours.evaluate(
        "for (const t of ['before', 'after']) dispatchEvent(new Event(t + 'print'))"
    )
    assert ours.locator("html").get_attribute("data-theme") is None
    assert ours.screenshot() == plain.screenshot()

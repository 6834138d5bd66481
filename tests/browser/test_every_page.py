"""What must hold on each page of the site."""

import gzip
import re
from functools import cache
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

import pytest

from tests.browser.accessibility import serious_violations
from tests.browser.test_sliders import SWEEP, assert_sweeps
from tests.project import ROOT
from tools.entry import entry_texts

ENTRIES = [f"terms/{key}.html" for key in entry_texts()]
SHORT = [f"terms/{key}.html" for key in entry_texts(code=False)]
OTHERS = [f"{path.stem}.html" for path in sorted(ROOT.glob("docs/*.md"))]
PAGES = [*ENTRIES, *SHORT[::100], *OTHERS, "a-z.html", "checks.html", "search.html"]
PAGES += ["genindex.html", "py-modindex.html", "map.html", "courses.html"]
TOO_WIDE = """[...document.querySelectorAll("html, .formula, .wrapped pre")]
    .filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent.slice(0, 60))"""  # noqa: E501
FOLD = "(open) => document.querySelectorAll('.fold').forEach((d) => (d.open = open))"
SHOWN_FIGURES = """[...document.querySelectorAll(".plot img")]
    .filter((img) => img.checkVisibility()).map((img) => img.src)"""
LOADED = "performance.getEntriesByType('resource').map(r => r.name)"
# After two frames, the page's observers have answered a change of size.
SETTLE = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    await document.fonts.ready;
    document.getAnimations().forEach((animation) => animation.finish());
}"""
SWEEP_ALL = f"""async () => {{
    const swept = {{}};
    for (const figure of document.querySelectorAll("figure:has(.slider)")) {{
        figure.scrollIntoView({{ behavior: "instant" }});
        const deadline = performance.now() + 30000;
        while (!figure.querySelector(".slider-live")) {{
            if (performance.now() > deadline) throw new Error(figure.id);
            await new Promise(requestAnimationFrame);
        }}
        swept[figure.id.replace("figure-", "")] = ({SWEEP})(figure);
    }}
    scrollTo({{ top: 0, behavior: "instant" }});
    return swept;
}}"""


@cache
def gzipped(file, level):
    return len(gzip.compress(file.read_bytes(), level))


def assert_light(page, base, site, path):
    loaded = [*page.evaluate(LOADED), path]
    files = [site / urlsplit(url.removeprefix(base)).path for url in loaded]
    weight = sum(gzipped(file, 6) for file in files)
    assert any(file.suffix == ".woff2" for file in files)
    assert weight <= 250_000
    return weight


def assert_sliders_are_light_and_shift_nothing(page, file):
    swept = page.evaluate(SWEEP_ALL)
    assert len(swept) == file.read_bytes().count(b".frames.js")
    for name, frames in swept.items():
        assert_sweeps(frames)
        stem = file.parents[1] / "downloads" / file.stem / name
        weight = sum(gzipped(stem.with_suffix(e), 9) for e in (".svg", ".frames.js"))
        assert weight < 40_000 * max(1, len(frames) / 15), name


@pytest.mark.parametrize("path", PAGES)
def test_on_a_phone_and_then_on_a_dark_desktop(
    visit, base, site, path, record_property
):
    """Loading a page is slow, so one visit serves all that is asked of it."""
    page = visit(path, phone=True, reuse=True)
    page.evaluate("document.fonts.ready")
    page.evaluate(FOLD, True)
    assert page.evaluate(TOO_WIDE) == []
    assert serious_violations(page) == []
    page.evaluate(FOLD, False)
    if path in ENTRIES:
        record_property("gzipped_bytes", assert_light(page, base, site, path))
        assert_sliders_are_light_and_shift_nothing(page, site / path)
        page.set_viewport_size({"width": 390, "height": 844})
        assert page.locator("figure.plot").first.bounding_box()["y"] < 1000

    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(color_scheme="dark")
    page.evaluate(SETTLE)
    assert page.evaluate("document.documentElement.dataset.theme") == "dark"
    assert serious_violations(page) == []
    figures = page.evaluate(SHOWN_FIGURES)
    assert len(figures) == page.locator(".plot").count()
    assert all(source.endswith(".dark.svg") for source in figures)


def test_those_visits_reach_every_slider(site):
    pages = [p for p in site.glob("terms/*.html") if b"frames.js" in p.read_bytes()]
    assert len(pages) >= 3
    assert {f"terms/{page.name}" for page in pages} <= {*ENTRIES}


def test_no_short_definition_is_too_wide_for_a_phone(visit, site):
    """They share one frame, so each article in turn is put into the same page."""
    page = visit(SHORT[0], phone=True)
    page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
    swap = f"""(articles) => articles.map((html) => {{
        document.querySelector("article").outerHTML = html;
        return {TOO_WIDE};
    }})"""
    texts = [(site / path).read_text("utf-8") for path in SHORT]
    articles = [re.search("(?s)<article.*</article>", text)[0] for text in texts]
    wide = zip(SHORT, page.evaluate(swap, articles), strict=True)
    assert {path: found for path, found in wide if found} == {}


def test_the_notation_table_fits_a_small_phone(visit):
    page = visit("notation.html", phone=True)
    page.evaluate("document.fonts.ready")
    assert page.locator("article table").count() > 0
    for table in page.locator("article table").all():
        box = table.bounding_box()
        assert box["x"] + box["width"] <= 360 - 15


class Outline(HTMLParser):
    """A page's anchors and links."""

    def __init__(self, path):
        super().__init__()
        self.anchors, self.links = set(), set()
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.anchors.add(attrs.get("id"))
        self.links.add(attrs.get("href") or attrs.get("src") or "")


def test_no_internal_link_is_broken(site):
    pages = {
        path.as_uri(): Outline(path)
        for path in site.rglob("*.html")
        if "_static" not in path.parts
    }
    files = {path.as_uri() for path in site.rglob("*")}
    broken = []
    for uri, page in pages.items():
        for link in page.links:
            target, anchor = urldefrag(urljoin(uri, link))
            if target.startswith("file:") and (
                target.partition("?")[0] not in files
                or (anchor and unquote(anchor) not in pages[target].anchors)
            ):
                broken.append((uri, link))
    assert broken == []

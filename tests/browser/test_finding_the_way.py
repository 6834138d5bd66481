"""Paths, courses, the map, the home page and the checks, as a reader uses them."""

import gzip
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations
from tests.browser.conftest import served
from tests.project import Project, entry

CHECKS = """
check("the café of {0} is open", 1 == 1)
check("this draw of {0} is small", 1 == 1, sample=True)
"""
FOLLOWERS = [f"follower{number}" for number in range(9)]
NEEDS = {"root": "", "middle": "root", "top": "middle", "aside": "root"}
NEEDS |= dict.fromkeys(FOLLOWERS, "top")
COURSES = {
    "Über all": ("Straight up.", ["root", "middle", "top"]),
    "Sideways": ("Not up.", ["root", "aside"]),
}
LOADED = "performance.getEntriesByType('resource').map((r) => r.name)"


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    files = {"index.md": "# Home\n\n```{dictionary}\n```\n"}
    for order, (name, needs) in enumerate(NEEDS.items()):
        topic = "Later" if name in FOLLOWERS else "Early"
        front = f"topic: {topic}\norder: {order}\nprerequisites: [{needs}]"
        files[f"terms/{name}.md"] = entry(CHECKS.format(name), title=name, front=front)
    folder = tmp_path_factory.mktemp("way")
    project = Project(folder, files, f"glossary_courses = {COURSES}").succeeds()
    with served(project.site) as url:
        yield url


def shown(page, selector):
    return page.locator(selector).filter(visible=True)


def test_the_whole_path_and_long_lists_unfold_without_javascript(visit, small):
    page = visit("terms/top.html", phone=True, root=small, java_script_enabled=False)
    assert page.locator(".read-first").bounding_box()["height"] < 30
    page.get_by_text("Whole path").tap()
    expect(shown(page, ".read-first li")).to_have_text(["root", "middle", "top"])
    expect(shown(page, "#related-terms a")).to_have_text(FOLLOWERS[:6])
    page.get_by_text("3 more").tap()
    expect(shown(page, "#related-terms a")).to_have_text(FOLLOWERS)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_course_leads_from_the_home_page_to_its_end(visit, small, scripts):
    page = visit("index.html", phone=True, root=small, java_script_enabled=scripts)
    page.get_by_role("link", name="Über all").tap()
    page.locator(".course:target li a").first.tap()
    course = page.get_by_role("navigation", name="Course: Über all")
    expect(page.locator(".course-step")).to_have_count(1 if scripts else 2)
    expect(page.locator(".course-step + #related-terms")).to_have_count(int(scripts))
    for name in "middle", "top":
        course.get_by_role("link", name=f"{name} →").tap()
        expect(page.locator("article h1")).to_contain_text(name)
    expect(course).to_contain_text("The end.")
    place = "Course: Über all · 3 of 3" if scripts else "Early · 3 of 4"
    expect(page.locator(".whereabouts")).to_have_text(place)
    expect(page.locator(".neighbours")).to_have_count(0 if scripts else 1)


def test_a_course_that_no_longer_exists_changes_nothing(visit, small):
    page = visit("terms/root.html?course=gone", root=small)
    expect(page.locator(".whereabouts")).to_have_text("Early · 1 of 4")
    expect(page.locator(".course-step, .neighbours")).to_have_count(3)


def test_the_map_narrows_to_one_path(visit, small):
    page = visit("terms/top.html", phone=True, root=small)
    page.get_by_text("Whole path").tap()
    page.get_by_role("link", name="See this path on the map").tap()
    names = shown(page, ".map li > div > a")
    expect(names).to_have_text(["root", "middle", "top"])
    expect(shown(page, ".map h2")).to_have_text(["Early"])
    page.locator("#map-goal").select_option(label="aside")
    page.reload()
    expect(names).to_have_text(["root", "aside"])
    page.locator("#map-goal").select_option(label="every entry")
    expect(names).to_have_count(len(NEEDS))


def test_checks_are_filtered_and_lead_to_their_rows(visit, small):
    page = visit("checks.html", phone=True, root=small)
    claims = shown(page, ".check-claim")
    expect(claims).to_have_count(0)
    page.locator("[name=kind]").select_option("sample")
    expect(claims).to_have_text([f"this draw of {name} is small" for name in NEEDS])
    page.locator("[name=words]").fill("MIDDLE cafe")
    expect(page.locator("output")).to_have_text("0 checks found")
    page.locator("[name=kind]").select_option("")
    expect(claims).to_have_text(["the café of middle is open"])
    claims.get_by_role("link").tap()
    expect(page).to_have_url(re.compile(r"middle.html#check-[0-9a-f]{8}$"))
    expect(page.locator(".check:target")).to_contain_text("the café of middle")
    page.go_back()
    expect(claims).to_have_text(["the café of middle is open"])


@pytest.mark.parametrize("name", ["map", "checks"])
def test_without_javascript_a_list_has_jumps_and_no_dead_filter(visit, small, name):
    page = visit(f"{name}.html", phone=True, root=small, java_script_enabled=False)
    expect(page.locator(".filters")).to_be_hidden()
    page.locator(".jump").get_by_text("Later").tap()
    expect(page.locator(":target h2")).to_have_text("Later")


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_the_lists_are_accessible_and_fit_a_phone(visit, small, mode):
    for path in "map.html", "courses.html", "checks.html?words=root":
        page = visit(path, phone=True, root=small, color_scheme=mode)
        assert serious_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_map_the_filter_and_a_course_work_in_webkit(webkit, small):
    def visible(path, selector):
        script = """return [...document.querySelectorAll(arguments[0])]
            .filter((e) => e.offsetHeight).map((e) => e.textContent)"""
        return webkit(path, root=small).execute_script(script, selector)

    assert visible("map.html?to=terms/aside", ".map :is(h2, div > a)") == [
        "Early",
        "root",
        "aside",
    ]
    assert visible("checks.html?words=top&kind=sample", ".check-claim") == [
        "this draw of top is small"
    ]
    assert visible("terms/root.html?course=sideways", ".course-step span a") == [
        "aside\N{NO-BREAK SPACE}→"
    ]


def test_our_home_page_has_a_live_figure_and_is_light(visit, base, site, terms):
    page = visit("index.html", phone=True)
    readouts = page.locator(".featured .slider-readouts")
    before = readouts.text_content()
    page.locator(".featured input").press("Home")
    expect(readouts).not_to_have_text(before)
    expect(page.locator(".featured .check")).to_have_count(1)
    pictures = shown(page, ".topic-picture img")
    expect(pictures).to_have_count(len({term["topic"] for term in terms}))
    for picture in pictures.all():
        picture.scroll_into_view_if_needed()
        picture.evaluate("(img) => img.decode()")
    paths = [urlsplit(url.removeprefix(base)).path for url in page.evaluate(LOADED)]
    files = [site / path for path in [*paths, "index.html"]]
    assert sum(len(gzip.compress(f.read_bytes(), 6)) for f in files) <= 250_000


def test_our_reading_order_puts_each_entry_after_its_prerequisites(visit, feed):
    page = visit("map.html")
    read = "(all) => all.map((li) => [li.dataset.page, JSON.parse(li.dataset.needs)])"
    needs = dict(page.locator(".map li").evaluate_all(read))
    order = [f"terms/{term['key']}" for term in feed["terms"]]
    assert {f"terms/{t['key']}" for t in feed["terms"] if t["checks"]} <= needs.keys()
    late = [(a, b) for a in needs for b in needs[a] if order.index(b) > order.index(a)]
    assert late == []

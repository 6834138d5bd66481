"""Run it here: what a reader does with the cells, and every entry's checks."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from glossary_demos import runtime
from glossary_demos._entry.page import read_page
from tests.browser.conftest import served
from tests.project import ROOT, Project, cell, entry

PATIENCE = 240_000
FIRST = """
import numpy as np
rng = np.random.default_rng(0)
n = 3
def half(x):
    return x / 2
"""
FIGURE = """
import matplotlib.pyplot as plt
from matplotlib.patches import Circle
fig, (top, bottom) = plt.subplots(2)
counts, edges, bars = top.hist([1, 2, 2])
low, high = top.get_xlim()
(line,) = bottom.plot(np.linspace(low, high - 1), label=f"from {low:.1f}")
bottom.add_patch(Circle((0, 0), 1))
later = 2 * n
publish_figure(fig, "picture", caption="A picture.", alt="Bars above a line.")
"""
DRAW = """
check.below("a draw is below 1", rng.uniform(), 1)
check.close("twice n is six", later, 6)
print("n is", n)
"""
PAGE = entry(
    FIRST,
    after="\n".join(
        [
            cell(FIGURE, ":tags: [hide-input]\n"),
            cell(DRAW),
            "Here n is {eval}`n`.\n",
            cell('check("n is odd", n % 2 == 1)'),
        ]
    ),
)
OWN_FILES = entry(
    """
    import helper
    check.close("the file holds 7", helper.read(), 7)
    """,
    title="reader",
    front="publish: [helper.py, 'dätä #1.txt']",
)
HELPER = """from pathlib import Path
def read():
    return int(Path("dätä #1.txt").read_text())
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    assert runtime.is_fetched(), "run python -m glossary_demos.runtime"
    files = {
        "terms/thing.md": PAGE,
        "terms/reader.md": OWN_FILES,
        "terms/helper.py": HELPER,
        "terms/dätä #1.txt": "7",
    }
    env = {"GLOSSARY_RUNTIME": str(runtime.folder().parent)}
    return Project(tmp_path_factory.mktemp("run"), files).succeeds(env=env)


@pytest.fixture(scope="module")
def url(project):
    with served(project.site) as root:
        yield root


class Cell:
    def __init__(self, page, number):
        self.node = page.locator(".cell.live").nth(number)
        self.status = self.node.locator(".run-status")
        self.editor = self.node.locator("textarea")

    def press(self, name):
        self.node.get_by_role("button", name=name, exact=True).click()

    def write(self, code):
        if not self.editor.count():
            self.press("Edit")
        self.editor.fill(code)

    def wait(self):
        ended = re.compile("Ran|Stopped|could not|crashed|disk")
        expect(self.status).to_contain_text(ended, timeout=PATIENCE)
        return self.status.inner_text()

    def run(self, code=None, button="Run"):
        if code is not None:
            self.write(code)
        self.press(button)
        return self.wait()

    def texts(self, selector):
        return self.node.locator(f"{selector} >> visible=true").all_inner_texts()


@pytest.fixture(scope="module")
def warm_page(browser, url):
    """One page for many tests, so that Python is loaded once."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{url}terms/thing.html")
        yield page


@pytest.fixture
def page(warm_page):
    errors = []
    warm_page.on("pageerror", lambda error: errors.append(error))
    yield warm_page
    for reset in warm_page.get_by_role("button", name="Reset").all()[:1]:
        reset.click()
    assert errors == []


@pytest.fixture
def cells(page):
    return [Cell(page, number) for number in range(4)]


def test_a_run_repeats_the_build_and_does_not_look_like_it(project, cells):
    checks = project.terms["thing"]["checks"][:2]
    built = [re.search("measured .*", check["evidence"])[0] for check in checks]
    for _ in range(2):  # the generator starts afresh
        assert cells[2].run() == "Ran the page down to here. 2 checks passed."
        assert cells[2].texts(".run-evidence") == built
    assert cells[2].texts(".run-title") == ["Your run"]
    assert cells[2].texts(".run-text") == ["n is 3\n"]
    assert cells[2].texts(".check") == cells[2].texts(".output") == []
    assert "not redrawn" in cells[1].texts(".run-notice")[0]
    assert cells[3].texts(".run-result") == []


def test_an_edit_breaks_a_claim_and_reset_restores_the_page(page, cells):
    before = page.locator("article").inner_text()
    cells[3].run()
    cells[0].write("from glossary_demos import *" + FIRST.replace("n = 3", "n = 4"))
    assert "out of date" in cells[3].texts(".run-title")[0]
    assert "2 of 3 checks failed" in cells[0].run(button="Run all")
    assert cells[2].texts(".run-verdict") == ["✓ Passed", "✗ Failed"]
    assert "measured 8, expected 6" in cells[2].texts(".run-failed")[0]
    assert cells[3].texts(".run-title") == ["Your run"]
    assert page.locator("span.value").inner_text() == "3"
    cells[0].press("Show the first failure")
    expect(cells[2].node.locator(".run-result")).to_be_focused()
    cells[0].press("Reset")
    assert page.locator("article").inner_text() == before


def test_an_edit_marks_the_builds_later_results_only(cells):
    cells[2].write("n = 4")
    assert cells[1].texts(".run-notice") == []
    assert "original code" in cells[3].texts(".run-notice")[0]
    cells[2].write(DRAW.strip())
    assert cells[3].texts(".run-notice") == []


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("print('<b>é</b>')\nn + 1", "<b>é</b>\n4\n"),
        ("print(1)\nn;", "1\n"),
        ("np.mean([])", "RuntimeWarning: Mean of empty slice"),
        ("import dataclasses as d\n@d.dataclass\nclass A: x: 'int'\nA(1)", "A(x=1)"),
    ],
)
def test_output(cells, code, printed):
    cells[3].run(code)
    assert printed in cells[3].texts(".run-text")[0]
    assert cells[3].texts(".run-note") == ["This cell made no check."]


@pytest.mark.parametrize(
    ("code", "places", "message"),
    [
        ("a = 1\nb = (", ["Line 2 b = ("], "SyntaxError: '(' was never closed"),
        ("a = 1\nnope", ["Line 2 nope"], "NameError: name 'nope' is not defined"),
        (
            "half('a')",
            ["Line 1 half('a')", "Line 6 of an earlier cell return x / 2"],
            "TypeError: unsupported operand",
        ),
        ("import scipy", ["Line 1 import scipy"], "no module 'scipy' here"),
        ("input()", ["Line 1 input()"], "EOFError"),
        ("raise SystemExit(2)", ["Line 1 raise SystemExit(2)"], "SystemExit: 2"),
        ("def f(): f()\nf()", ["Line 2 f()", "Line 1 def f(): f()"], "RecursionError"),
        ("if low < 0: pass", ["Line 1 if low < 0: pass"], "comes from Matplotlib"),
        ("[].append(len(edges))\n1", ["Line 1 [].append(len(edges))"], "NotDrawn"),
    ],
)
def test_errors_name_their_line(cells, code, places, message):
    assert cells[3].run(code).startswith("Stopped at an error.")
    assert cells[3].texts(".run-place") == places
    assert message in cells[3].texts(".run-message")[0]


def test_an_earlier_error_stops_the_run_and_leads_to_its_line(cells):
    cells[0].write("a = 1\n1 / 0\nb = 2")
    assert "Show the error" in cells[3].run()
    assert cells[3].texts(".run-result") == []
    cells[0].press("Line 2")
    selected = "e => e.value.slice(e.selectionStart, e.selectionEnd)"
    assert cells[0].editor.evaluate(selected) == "1 / 0"


def test_a_check_that_cannot_be_made_fails_even_if_caught(cells):
    code = "try: check('a', np.nan)\nexcept ValueError: pass"
    assert "1 of 3 checks failed" in cells[3].run(code)
    assert "NaN" in cells[3].texts(".run-failed")[0]


def test_a_line_that_needs_matplotlib_is_skipped_and_passes_no_check(cells):
    code = "size = len(edges)\npublish_table('t', {'a': counts})\ncheck('a', size != 0)"
    assert "1 of 3 checks failed" in cells[3].run(code)
    assert "Line 1 needs Matplotlib, and was skipped." in cells[3].texts(".run-note")
    assert "comes from Matplotlib" in cells[3].texts(".run-failed")[0]


def test_a_slider_checks_every_frame(cells):
    cells[3].run("""fig, ax = new_figure()
def frame(k):
    ax.plot([0, k])
    check.at_most("k is at most n", k, n)
publish_slider(fig, "s", frame, range(6), label="k", caption="A line.", alt="A line.")
""")
    (row,) = cells[3].texts(".run-failed")
    assert "fails in 2 of 6 frames; at k = 4" in row


def test_a_run_leaves_nothing_to_the_next(cells):
    meddle = """from glossary_demos import losses
left = np.log = losses.hinge = None
np.set_printoptions(precision=1)
open("left", "w").close()"""
    assert cells[3].run(meddle).startswith("Ran")
    cells[3].run("""import os
from glossary_demos import losses
"left" in dir(), os.listdir(), np.log([2]), losses.hinge([0])""")
    expected = "(False, [], array([0.69314718]), array([1.]))\n"
    assert cells[3].texts(".run-text") == [expected]


def test_floods_are_capped_and_hide_no_failure(cells):
    code = "for i in range(3000):\n    print(i, i)\n    check('a', i < 2999)"
    assert "1 of 3,002 checks failed" in cells[3].run(code)
    assert len("".join(cells[3].texts(".run-text"))) == 10_000
    assert len(cells[3].texts(".run-passed")) == 100
    assert len(cells[3].texts(".run-failed")) == 1
    assert len(cells[3].texts(".run-note")) == 2


def test_stop_ends_an_endless_loop_and_run_works_again(cells):
    cells[3].write("while True: print('on')")
    cells[3].press("Run")
    expect(cells[3].node).to_contain_text("Output ends", timeout=PATIENCE)
    cells[3].press("Stop")
    assert cells[3].wait() == "Stopped."
    assert "This cell did not finish." in cells[3].texts(".run-note")
    assert "3 checks passed" in cells[3].run("check('a', True)")


def test_a_crash_is_reported_and_run_works_again(cells):
    assert "crashed" in cells[3].run("import os\nos.abort()")
    assert "3 checks passed" in cells[3].run("check('a', True)")


def test_the_editor_indents_and_is_no_trap(page, cells):
    editor = cells[3].editor
    cells[3].write("")
    editor.press_sequentially("if n:\na = 1\nb = 2\n")
    editor.press("Shift+Tab")
    editor.press_sequentially("b")
    assert editor.input_value() == "if n:\n    a = 1\n    b = 2\nb"
    cells[3].press("Indent more")
    assert editor.input_value().endswith("\n    b")
    editor.press("ControlOrMeta+z")
    editor.press("Control+Enter")
    cells[3].wait()
    assert cells[3].texts(".run-text") == ["2\n"]
    for key in "Escape", "Tab":
        page.keyboard.press(key)
    expect(editor).not_to_be_focused()
    for key in "Shift+Tab", "Tab":  # passing through changes nothing
        page.keyboard.press(key)
    expect(editor).not_to_be_focused()
    assert editor.input_value() == "if n:\n    a = 1\n    b = 2\nb"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_results_are_accessible(page, cells, theme):
    page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
    cells[3].run("check('a', False)\nprint(1)\n1 / 0")
    cells[2].write("")
    report = Axe().run(page, context=".cell.live")
    assert report.violations_count == 0, report.generate_report()


def test_nothing_loads_before_run_and_a_failed_load_can_be_retried(browser, url):
    with browser.new_context() as context:
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.goto(f"{url}terms/thing.html")
        first = Cell(page, 0)
        first.press("Edit")
        assert not [r for r in requests if "python" in r or "worker" in r]
        for lost in "**/run-worker.js*", "**/*.wasm", "**/numpy.zip":
            context.route(lost, lambda route: route.abort())
            assert "could not be loaded" in first.run()
            context.unroute(lost)
        first.press("Run")
        expect(first.status.locator("progress")).to_be_visible()
        assert first.wait() == "Ran this cell."
        assert all(request.startswith((url, "data:")) for request in requests)


def test_the_files_that_an_entry_publishes_are_there(browser, url):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{url}terms/reader.html")
        assert Cell(page, 0).run() == "Ran this cell. 1 check passed."


def test_a_page_on_disk_says_why_it_cannot_run(browser, project):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((project.site / "terms/thing.html").as_uri())
        assert "opened from disk" in Cell(page, 0).run()


def test_webkit_runs_an_edited_cell(webkit, url):
    driver = webkit("terms/thing.html", root=url)
    last = driver.find_elements("css selector", ".cell.live")[-1]

    def press(name):
        button = last.find_element("xpath", f".//button[.='{name}']")
        place = {"block": "center", "behavior": "instant"}
        driver.execute_script(
            "arguments[0].scrollIntoView(arguments[1])", button, place
        )
        button.click()

    press("Edit")
    editor = last.find_element("css selector", "textarea")
    editor.clear()
    editor.send_keys(f"if n:{Keys.RETURN}check('n is even', n % 2 == 0)")
    press("Run")
    status = last.find_element("css selector", ".run-status")
    WebDriverWait(driver, PATIENCE / 1000).until(lambda _: "…" not in status.text)
    assert "1 of 3 checks failed" in status.text


# One worker serves every entry. Each is given the code that its page shows.
RUN_PAGE = """async (url) => {
    const text = await (await fetch(url)).text();
    const page = new DOMParser().parseFromString(text, "text/html");
    const settings = page.getElementById("run-here");
    if (!settings) throw new Error(`${url} has no Run button`);
    const { worker, folder } = JSON.parse(settings.textContent);
    const code = page.querySelectorAll(".cell.live .cell_input pre");
    const cells = [...code].map((pre) => pre.textContent.trimEnd());
    window.python ??= new Worker(worker, { type: "module" });
    const events = [];
    await new Promise((done) => {
        python.onerror = done;
        python.onmessage = ({ data }) => {
            events.push(data);
            if (["done", "crashed", "unloaded"].includes(data.kind)) done();
        };
        python.postMessage({ cells, folder, files: {} });
    });
    return { cells, events };
}"""


def test_every_entry_gives_the_builds_verdicts(visit, terms, base):
    page, faults = visit("index.html"), {}
    for term in terms:
        key = term["key"]
        ran = page.evaluate(RUN_PAGE, f"{base}terms/{key}.html")
        source = read_page((ROOT / f"docs/terms/{key}.md").read_text("utf-8"))
        assert ran["cells"] == [cell.source for cell in source.code], key
        events = ran["events"]
        assert events[-1] == {"kind": "done"}, key
        checks = [event for event in events if event["kind"] == "check"]
        here, built = (
            [(check["claim"], check["passed"]) for check in found]
            for found in (checks, term["checks"])
        )
        errors = [event["error"] for event in events if event.get("error")]
        if errors or here != built:
            faults[key] = errors or [c for c in checks if not c["passed"]] or here
    assert terms
    assert faults == {}

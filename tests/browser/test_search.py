"""Search: what it finds, what it admits to lacking, and how it is driven."""

import statistics
from itertools import product

import pytest
from playwright.sync_api import expect

from glossary_demos._entry.names import fold
from tests.project import Project

# Types each query, and gives the time to its answer and the answer's lines and links.
ASK = """async (queries) => {
  const form = document.querySelector("article .term-search");
  const list = form.querySelector(".results");
  const answers = {};
  for (const query of queries) {
    const began = performance.now();
    form.q.value = query;
    form.q.dispatchEvent(new Event("input"));
    while (list.hasAttribute("aria-busy"))
      await new Promise((done) =>
        new MutationObserver(done).observe(list, { attributes: true }));
    list.getBoundingClientRect();
    const lines = [...list.querySelectorAll(":scope > p, a")];
    answers[query] = {
      ms: performance.now() - began,
      lines: lines.map((line) => line.firstChild.textContent),
      urls: lines.map((line) => line.href),
    };
  }
  return answers;
}"""
SIMILAR = "Similar spellings"


def lines(page, queries):
    return {q: found["lines"] for q, found in page.evaluate(ASK, [*queries]).items()}


def verdict(query):
    return f"No name matches “{query}”."


def test_every_name_puts_its_own_term_first(visit, base, feed):
    parts = [part for entry in feed["terms"] for part in entry["defines"]]
    claims = [
        (name, base + term["url"])
        for term in [*feed["terms"], *feed["glossary"], *parts]
        for name in (term["name"], *term["synonyms"])
    ]
    answers = visit("index.html").evaluate(ASK, [*dict(claims)])
    for name, url in claims:
        heads = [line.rpartition(" (")[0] for line in answers[name]["lines"]]
        meanings = [*map(fold, heads)].count(fold(name))
        assert url in answers[name]["urls"][: max(meanings, 1)], name


def test_another_way_to_write_a_name_finds_it(visit):
    names = {
        "regularisation": "regularization",
        "k nearest neighbours": "k-nearest neighbors",
        "overfiting": "overfitting",
        "over fit": "overfitting",
        "calibrated": "calibration",
        "hypotheses": "hypothesis",
        "covariance matrices": "covariance matrix",
        "datasets": "data set",
        "eigen values": "eigenvalue",
        "LOGLOSS": "log loss",
        "MAE": "MAE",
        "type I error": "type I error",
        "SVMs": "SVM",
        "Bayes theorem": "Bayes' theorem",
        "Newton method": "Newton's method",
        "bias statistics": "bias (statistics)",
    }
    found = lines(visit("index.html"), names)
    assert {query: found[query][0] for query in names} == names


def test_a_guess_says_what_kind_of_guess_it_is(visit):
    starts = {
        "logistic lo": ["Names that contain “logistic lo”", "logistic loss"],
        "tradeoff": ["Names that contain “tradeoff”", "bias-variance trade-off"],
    }
    guesses = {
        "gradient decent": [SIMILAR, "gradient descent"],
        "stochastc gradeint": [SIMILAR, "stochastic gradient descent"],
        "lsaso": [SIMILAR, "lasso"],
        "BVD": ["Names with these initials", "bias-variance decomposition"],
        "what is overfitting": ["Names among these words", "overfitting"],
        "huge residual pull": ["Names among these words", "residual"],
        "valley": ["Pages that mention this word", "OPTICS"],
    }
    starts |= {query: [verdict(query), *rest] for query, rest in guesses.items()}
    found = lines(visit("index.html"), starts)
    assert {query: found[query][: len(starts[query])] for query in starts} == starts


def test_what_we_lack_is_not_passed_off_as_something_else(visit):
    lacking = ["Adan", "RAGE", "GAZ", "L3 penalty", "MSEX"]
    lacking += ["<img src=x> zzz", "constructor", "机器"]
    for query, found in lines(visit("index.html"), lacking).items():
        assert found[0] == verdict(query)
        assert SIMILAR not in found


def test_each_meaning_shows_its_field(visit):
    found = lines(visit("index.html"), ["bias", "kernel"])
    assert {*found["bias"][:2]} == {"bias (statistics)", "bias (linear models)"}
    fields = "convolution", "kernel methods", "linear algebra"
    assert {*found["kernel"][:3]} == {f"kernel ({field})" for field in fields}


def test_it_forgives_in_webkit_too(webkit):
    ask = f"return ({ASK})(arguments[0])"
    answers = webkit("index.html").execute_script(ask, ["gradient decent"])
    assert answers["gradient decent"]["lines"][1:3] == [SIMILAR, "gradient descent"]


def test_from_disk_the_query_survives_a_reload_and_arrows_walk_the_results(visit, site):
    page = visit("index.html", root=f"{site.as_uri()}/")
    expect(page.locator("script[src*=search-]")).to_have_count(0)
    box, links = (
        page.locator("article input[name=q]"),
        page.locator("article .results a"),
    )
    box.fill("margin")
    box.press("Enter")
    page.wait_for_url("**/search.html?q=margin")
    expect(links.first).to_contain_text("margin")
    box.fill("bias & variance")
    page.reload()
    expect(box).to_have_value("bias & variance")
    expect(links.first).to_contain_text("bias-variance")
    walk = [links.first, links.nth(1), links.first, box]
    for key, stop in zip(["Down", "Down", "Up", "Up"], walk, strict=True):
        page.keyboard.press(f"Arrow{key}")
        expect(stop).to_be_focused()


def test_names_answer_first_and_later_parts_leave_the_focus_alone(visit):
    page, held = visit("index.html"), []
    page.route("**/search-summaries.js*", lambda route: held.append(route))
    results = page.locator("article .results")
    page.locator("article input[name=q]").fill("overfitting")
    expect(results.locator("a").first).to_contain_text("overfitting")
    expect(results).to_have_attribute("aria-busy", "true")
    expect(results.locator("li > span").first).to_be_empty()
    page.keyboard.press("ArrowDown")
    held.pop().continue_()
    expect(results).to_contain_text("Pages that mention this word")
    expect(results.locator("li > span").first).to_contain_text("Overfitting")
    expect(results.locator("a").first).to_be_focused()


def test_parts_of_different_editions_are_not_mixed(visit, site):
    """As when the site changes while a browser holds its old names."""
    old = (site / "search-index.js").read_text("utf-8")
    old = old.replace('edition:"', 'edition:"old').replace("records:[", "records:[OLD,")
    old = old.replace("OLD,", '[["gone"], "", "gone.html"],')
    page = visit("index.html")
    page.route("**/search-index.js", lambda route: route.fulfill(body=old))
    form = page.locator("article .term-search")
    form.locator("input").fill("overfitting")
    expect(form.get_by_role("alert")).to_be_visible()
    expect(form.locator("li > span").first).to_be_empty()
    form.get_by_role("button", name="Try again").click()
    expect(form.locator("li > span").first).to_contain_text("Overfitting")


@pytest.mark.parametrize("part", ["index", "summaries", "places"])
@pytest.mark.parametrize("retry", ["button", "typing"])
@pytest.mark.parametrize("fault", ["dropped", "empty"])
def test_a_failed_load_is_reported_and_tried_again(browser, base, fault, retry, part):
    with browser.new_page() as page:
        page.route(
            f"**/search-{part}.js*",
            lambda route: (
                route.abort() if fault == "dropped" else route.fulfill(body="")
            ),
        )
        page.goto(f"{base}search.html?q=margin")
        form = page.locator("article .term-search")
        expect(form.get_by_role("alert")).to_contain_text("Search could not load")
        page.unroute(f"**/search-{part}.js*")
        if retry == "button":
            form.get_by_role("button", name="Try again").click()
        else:
            form.locator("input").press_sequentially("s")
        expect(form.locator(".results:not([aria-busy]) a").first).to_be_visible()
        expect(form.get_by_role("alert")).to_be_hidden()


def test_search_answers_among_2000_names(browser, tmp_path):
    kinds = "sparse robust stochastic linear convex local deep online soft dual"
    things = "sample kernel graph matrix signal label state vector margin policy"
    uses = "loss descent bound model method error space rule test score"
    words = kinds.split(), things.split(), uses.split(), ["", " estimate"]
    names = ["{} {} {}{}".format(*parts) for parts in product(*words)]
    items = "\n\n".join(f"{name}\n  The {name} is defined." for name in names)
    home = f"# Home\n\n```{{glossary}}\n{items}\n```\n"
    project = Project(tmp_path, {"index.md": home}).succeeds()
    query = "stochastic sampel descent estimate"
    with browser.new_page() as page:
        page.goto(f"{project.site.as_uri()}/search.html?q=deep")
        expect(page.locator("article .results a")).to_have_count(50)
        answers = page.evaluate(ASK, [query[: n + 1] for n in range(len(query))])
    assert "stochastic sample descent estimate" in answers[query]["lines"]
    print(f"{statistics.median(a['ms'] for a in answers.values()):.0f} ms a keystroke")


def test_german_compounds_umlauts_and_a_leading_dot(browser, tmp_path):
    titles = ["Entscheidungsbaum", "überwachtes Lernen", "Maß", ".NET", "net"]
    files = {f"terms/t{n}.md": f"# {t}\n\nSo.\n" for n, t in enumerate(titles)}
    project = Project(tmp_path, files, 'language = "de"').succeeds()
    page = browser.new_page()
    page.goto((project.site / "search.html").as_uri())
    found = lines(
        page, ["baum", "ueberwachtes Lernen", "uberwachtes", "mass", ".net", "net"]
    )
    page.close()
    assert found["baum"] == ["Namen, die „baum“ enthalten", "Entscheidungsbaum"]
    assert found["ueberwachtes Lernen"][0] == found["uberwachtes"][1] == titles[1]
    assert [found[query][0] for query in ("mass", ".net", "net")] == titles[2:]

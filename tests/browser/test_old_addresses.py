"""The address of each definition in the last release still leads to a definition."""

import re
from collections import defaultdict

from glossary_demos._entry.names import fold
from tests.project import ROOT

ADDRESSES = (ROOT / "tests/data/addresses.txt").read_text("utf-8").split()
# Goes to each anchor, and notes where the page then leads without letting it leave.
FOLLOW = """async (anchors) => {
    const homes = [];
    for (const anchor of anchors) {
        location.hash = anchor;
        homes.push(await new Promise((done, fail) => {
            setTimeout(fail, 30000, new Error(`${location} leads nowhere`));
            navigation.addEventListener("navigate", (event) => {
                event.preventDefault();
                done(event.destination.url);
            }, { once: true });
        }));
    }
    return homes;
}"""


def test_a_definition_that_moved_is_found_at_its_new_home(visit, base, site, feed):
    parts = [part for entry in feed["terms"] for part in entry["defines"]]
    terms = {t["url"]: t for t in [*feed["terms"], *feed["glossary"], *parts]}
    moved = defaultdict(list)
    for path, _, anchor in (address.partition("#") for address in ADDRESSES):
        if f'id="{anchor}"' not in (site / path).read_text("utf-8"):
            moved[path].append(anchor)
    assert sum(map(len, moved.values())) > 50
    for path, anchors in moved.items():
        page = visit(path, reuse=True)
        homes = page.evaluate(FOLLOW, anchors)
        for anchor, home in zip(anchors, homes, strict=True):
            term = terms[home.removeprefix(base)]
            names = [term["name"], *term["synonyms"]]
            names += [name + term["field"] for name in names]
            assert fold(anchor[5:]) in {re.sub("[^a-z0-9]", "", fold(n)) for n in names}
    page.goto("about:blank")  # a reader who arrives from elsewhere is led on too
    page.goto(f"{base}{path}#{anchor}", wait_until="commit")
    page.wait_for_url(home)


def test_an_unknown_definition_is_searched_for(visit, base):
    page = visit("background.html#term-no-such-thing")
    page.wait_for_url(f"{base}search.html?q=no+such+thing")
    assert page.locator("#search-page input").input_value() == "no such thing"

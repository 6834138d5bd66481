"""Prerequisites, courses and the home page: what is shown, refused and rewritten."""

import shutil

import pytest
from bs4 import BeautifulSoup

from glossary_demos.sphinxext.domain.catalogue import (
    Document,
    Entry,
    Index,
    Term,
    slugs,
)
from glossary_demos.sphinxext.domain.prerequisites import Graph
from glossary_demos.sphinxext.html.map import trees
from tests.project import CONF, Project, differences, entry

WORDS = """\
# Home

```{{dictionary}}
{}
```

```{{glossary}}
word
  A word.

bias (one)
  A bias.

bias (two)
  Another.
```
"""
FIGURE = """
from matplotlib.figure import Figure
figure = Figure()
figure.subplots().plot([0, 1], [0, {}])
check("before", 1 == 1)
publish_figure(figure, "line", caption="A line.", alt="It rises.")
check("after", 1 == 1)
"""
BOOK = 'glossary_book = "https://example.org/b.pdf"\n'
MARKUP = '<b id="x">&'


def page(title, needs="", more="", **options):
    return entry(title=title, front=f"prerequisites: [{needs}]\n{more}", **options)


def texts(project, name, selector):
    soup = BeautifulSoup(project.read(f"{name}.html"), "html.parser")
    return [" ".join(tag.get_text().split()) for tag in soup.select(selector)]


def index_of(needs):
    """Entries in the order given, each with the names that it needs."""
    documents = []
    for order, (name, names) in enumerate(needs.items()):
        record = Entry(name, order=order, prerequisites=list(names))
        term = Term([name], "", name)
        documents.append(Document(name, name, record, [term]))
    return Index(documents, [])


def test_a_path_has_each_step_once_and_after_what_it_needs():
    graph = Graph(index_of({"a": "bc", "b": "d", "c": "db", "d": "", "e": "d"}))
    assert [term.name for term in graph.path("a")] == ["d", "b", "c"]
    assert (graph.path("d"), graph.cycles) == ([], [])


def test_a_long_chain_has_a_path_and_a_map_that_fits():
    index = index_of({f"n{i}": [f"n{i + 1}"] for i in range(1100)})
    assert len(Graph(index).path("n0")) == 1099
    branches = trees(index)["Entries"]
    for branch in branches:
        branches += branch.children
    assert len(branches) == 1100
    assert max(branch.depth for branch in branches) == 7
    # Every prerequisite is on the map, as a line or in words.
    assert sum(len(b.children) + len(b.others) for b in branches) == 1099


def test_names_that_differ_have_slugs_that_differ():
    names = ["C", "C++", "c", "Über uns", "∑", "∫"]
    assert len({*slugs(names).values()}) == len(names)
    assert slugs(names)["Über uns"] == "über-uns"


def test_bad_prerequisites_courses_and_pictures_are_refused(tmp_path):
    own_word = "```{glossary}\npart\n  A part.\n```\n"
    files = {
        "index.md": WORDS.format(":figure: sound\n:pictures: missing"),
        "terms/a.md": page("a", "b"),
        "terms/b.md": page("b", "c"),
        "terms/c.md": page("c", "a"),
        "terms/itself.md": page("itself", "itself"),
        "terms/names.md": page("names", "wordd, bias, part", after=own_word),
        "terms/sound.md": page("sound", "bias (two)"),
        "terms/middle.md": page("middle", "sound"),
        "terms/top.md": page("top", "middle"),
        "terms/wrong.md": page("wrong", code=FIGURE.format(1) + 'check("no", 1 == 2)'),
    }
    steps = ["top", "sound", "top", "midle", "word", "bias"]
    project = Project(tmp_path, files, f"glossary_courses = {{'K': ('.', {steps})}}")
    for _ in range(2):  # and again, with nothing changed
        assert project.build() == 1
        cycle = "the prerequisites form a cycle: {}; remove one of these"
        assert project.errors("c") == [
            (2, cycle.format("'c' needs 'a' needs 'b' needs 'c'"))
        ]
        assert project.errors("itself") == [
            (2, cycle.format("'itself' needs 'itself'"))
        ]
        assert project.errors("names") == [
            (2, "unknown term 'wordd'; is it 'word'?"),
            (2, "'bias' has several meanings; write bias (one) or bias (two)"),
            (2, "'part' is defined on this page, so is no prerequisite"),
        ]
        assert project.errors("sound") == []
        assert texts(project, "index", ".featured, .topic-picture") == []
        assert project.errors("index") == [
            (3, "'sound' is no entry with a figure to show"),
            (3, "unknown term 'missing'"),
        ]
        for fault in (
            "'top' builds on 'sound', so must come after it",
            "'top' comes twice",
            "unknown term 'midle'; is it 'middle'?",
            "'word' is no entry, but a word defined in index",
            "'bias' has several meanings; write 'bias (one)' or 'bias (two)'",
        ):
            assert f"conf.py: glossary_courses['K']: {fault}" in project.log


@pytest.mark.parametrize("courses", [["a"], {"K": ["a", "b"]}, {"K": (".", [])}])
def test_courses_of_another_form_are_refused(tmp_path, courses):
    project = Project(tmp_path, conf=f"glossary_courses = {courses}")
    assert project.build() != 0
    assert "conf.py: glossary_courses must look like {" in project.log


def built(folder):
    files = {
        "index.md": WORDS.format(":figure: second"),
        "terms/first.md": page("first", "word", "topic: A", code=FIGURE.format(1)),
        "terms/second.md": page("second", "first", "topic: A", code=FIGURE.format(2)),
        "terms/third.md": page("third", "second, bias (one)", f"topic: B{MARKUP}"),
        "terms/apart.md": page("apart", "", "topic: C"),
    }
    courses = {MARKUP: (MARKUP, ["second", "third"])}
    conf = f"{BOOK}glossary_courses = {courses}"
    return Project(folder, files, conf).succeeds()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return built(tmp_path_factory.mktemp("paths"))


def test_an_entry_says_what_to_read_first_and_next(project):
    assert texts(project, "terms/third", ".read-first > a") == ["second", "bias (one)"]
    assert texts(project, "terms/third", ".read-first li") == [
        "first",
        "second",
        "third",
    ]
    assert texts(project, "terms/third", ".read-first p")[0] == (
        "Words to know: word, bias (one)"
    )
    assert texts(project, "terms/first", ".definition + .read-first > a") == ["word"]
    assert texts(project, "terms/first", ".read-first details") == []
    assert texts(project, "terms/apart", ".read-first") == []
    assert texts(project, "terms/first", "#related-terms div > a") == ["second"]


def test_an_entry_names_its_topic_and_next_says_when_it_leaves(project):
    assert texts(project, "terms/second", ".whereabouts") == ["A · 2 of 2"]
    assert texts(project, "terms/second", ".neighbours small") == [
        f"Next topic: B{MARKUP}"
    ]
    assert texts(project, "terms/first", ".neighbours small") == []


def test_a_course_lists_its_steps_and_what_it_assumes(project):
    assert texts(project, "courses", ".course li") == ["second", "third"]
    assert texts(project, "courses", ".term-list > a") == ["first"]
    assert texts(project, "courses", ".course h2") == [MARKUP]
    for name in "index", "map", "courses", "checks", "terms/second", "terms/third":
        assert "<b id" not in project.read(f"{name}.html")


def test_the_home_page_shows_the_chosen_figure_and_the_check_after_it(project):
    assert 'src="downloads/second/line.svg"' in project.read("index.html")
    assert texts(project, "index", ".featured h2 a") == ["second"]
    assert texts(project, "index", ".featured .check-claim") == ["after"]
    assert texts(project, "index", ".counts a[href$='b.pdf']") == ["The book (PDF)"]
    assert 'alt="A figure from first" loading="lazy"' in project.read("index.html")


def test_only_pages_that_change_are_rewritten_and_they_equal_a_clean_build(tmp_path):
    project = built(tmp_path)
    apart = project.site / "terms/apart.html"
    written = apart.stat().st_mtime_ns
    changed = FIGURE.format(3).replace("after", "later")
    project.write({"terms/second.md": page("second", "word", "topic: A", code=changed)})
    project.succeeds()
    assert texts(project, "terms/third", ".read-first li") == ["second", "third"]
    assert texts(project, "terms/first", "#related-terms") == []
    assert texts(project, "index", ".featured .check-claim") == ["later"]
    assert apart.stat().st_mtime_ns == written

    project.write({"conf.py": CONF + BOOK})
    incremental = project.succeeds().files()
    shutil.rmtree(project.folder / "_build")
    assert differences(incremental, project.succeeds().files()) == []

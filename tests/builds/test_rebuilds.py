"""A rebuild writes what changed and no more, and gives what a whole build would."""

import pytest

from tests.project import Project, differences, entry

PLOT = """
fig, ax = new_figure()
ax.plot([0, 1])
publish_figure(fig, "line", caption="A line.", alt="It rises.")
check("drawn", True)
"""
QUIZ = "What is asked?\n\n:::{answer}\nThis.\n:::\n"
FILES = {
    "about.md": "---\norphan: true\n---\n# About\n\n## Old heading\n",
    "terms/a.md": entry(PLOT, title="apple", after=QUIZ),
    "terms/b.md": entry(title="bee", front="order: 2", after="See {term}`apple`."),
    "terms/c.md": "---\norder: 3\nsee_also: []\n---\n# cat\n\nA cat is defined.\n",
    "_templates/llms.txt": "The first form.",
    "book.pdf": "%PDF first",
}
CONF = """
templates_path, glossary_book, copyright = ["_templates"], "book.pdf", "2020 One"
glossary_courses = {"Course": ("Short.", ["bee", "cat"])}
"""
LISTINGS = {"a-z.html", "checks.html", "map.html", "courses.html", "search.html"}
# The file, its old and new text, and the pages that are written again, if not all.
EDITS = [
    ("terms/a.md", "What is", "Zebras. What is", {"terms/a.html"}),
    ("terms/a.md", "This.", "That.", {"terms/a.html"}),
    ("terms/c.md", "is defined", "purrs", {"terms/c.html", "courses.html"}),
    (
        "terms/a.md",
        "is defined",
        "falls",
        {"terms/a.html", "terms/b.html", "courses.html"},
    ),
    ("terms/a.md", '"drawn"', '"shown"', {"terms/a.html", "checks.html"}),
    ("terms/a.md", "[0, 1]", "[0, 2]", {"terms/a.html", "checks.html"}),
    ("terms/c.md", "see_also: []", "prerequisites: [apple]", None),
    ("terms/c.md", "order: 3", "order: 3\nsynonyms: [puss]", None),
    ("about.md", "Old heading", "Heading old", None),
    ("conf.py", "2020 One", "2021 Two", None),
    ("conf.py", "Short.", "Brief.", None),
    ("_templates/llms.txt", "first", "second", None),
    ("book.pdf", "first", "second", set()),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("rebuilds"), FILES, CONF)
    (project.folder / "index.md").unlink()  # so that the home page is generated too
    project.write({"_first.md": "---\norphan: true\n---\n# Never edited\n"})
    return project.succeeds()


def written(project):
    """Build, and name the pages of the dictionary that this wrote."""
    pages = [*project.site.glob("terms/*.html"), *map(project.site.joinpath, LISTINGS)]
    before = [page.stat().st_mtime_ns for page in pages]
    project.succeeds()
    return {
        page.relative_to(project.site).as_posix()
        for page, then in zip(pages, before, strict=True)
        if page.stat().st_mtime_ns != then
    }


def test_no_change_writes_no_page(project):
    before = project.files()
    assert written(project) == set()
    assert differences(project.files(), before) == []


def test_each_edit_reaches_all_that_shows_it(project):
    for name, old, new, pages in EDITS:
        text, before = (project.folder / name).read_text(), project.files()
        project.write({name: text.replace(old, new)})
        if pages is None:
            project.succeeds()
        else:
            assert written(project) == pages, new
        after = project.files()
        assert differences(after, before), new
        assert differences(after, project.succeeds("-E").files()) == [], new


def test_a_derived_file_that_was_damaged_or_deleted_is_written_again(project):
    before = project.succeeds().files()
    (project.site / "a-z.html").unlink()
    for name in "terms.json", "search-places.js", "downloads/_cards/all.txt":
        (project.site / name).write_bytes(b"?" * len(before[name]))
    assert differences(project.succeeds().files(), before) == []


def test_a_handler_in_conf_py_sees_every_page(tmp_path):
    conf = """
seen = set()
def setup(app):
    app.connect("html-page-context", lambda app, page, *_: seen.add(page))
    app.connect("build-finished", lambda *_: print("saw", sum("/" in p for p in seen)))
"""
    files = {f"terms/{n}.md": f"# word {n}\n\nA word." for n in range(30)}
    assert "saw 30" in Project(tmp_path, files, conf).succeeds().log


def test_writing_in_parallel_gives_the_same_site_and_hides_no_warning(tmp_path):
    files = {f"terms/{n}.md": f"# word {n}\n\nSee {{term}}`thing`." for n in range(30)}
    files["terms/thing.md"] = entry(PLOT)
    serial = Project(tmp_path / "serial", files, "glossary_workers = 1").succeeds()
    project = Project(tmp_path / "parallel", files, "glossary_workers = 3")
    project.succeeds(env={})
    assert differences(project.files(), serial.files()) == []
    project.write({"terms/7.md": "# word 7\n\nA word.\n\n```nosuchlanguage\nx\n```\n"})
    for options in ["-E"], []:
        assert project.build(*options) == 1
        assert "nosuchlanguage" in project.errors("7")[0][1]

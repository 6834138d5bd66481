"""What a lecturer's own small site holds."""

import html
import json
import shutil
import subprocess
import sys
import zlib
from xml.etree import ElementTree

import pytest
from pybtex.database import parse_string

from tests.project import Project, entry

MARKUP = """<b id="x">*a* & 'b' {c $d</b>"""
CODE = f"""
import numpy as np
from helper import twice
text = {MARKUP!r}
check(text, twice(int(open("../n.txt").read())) == 6)
fig, ax = new_figure()
ax.plot([0, 1])
publish_figure(fig, "plot", caption=text, alt=text)
publish_table("data", {{text: Column([text, "=1+1"], text), "n": [-1, 2]}})
share = np.float64(0.5)
"""
PROSE = r"""
A share of {eval}`share:.0%` and {eval}`text`, with $\R^2$, {term}`Parts` and
{cite}`knuth`.[^note] Write ``{eval}`this` `` for a value.

% {eval}`nothing`

[^note]: A footnote.

```{math}
:label: pair
a &= b \\ c &= d
```

```{implementation} optimize.gradient_descent
```

:::{answer}
| a | b |
|---|---|
| {eval}`np.array([1, 2])[0:1]` | $\lvert x \rvert$ |
:::
"""
BIBTEX = r"""@book{knuth, author = {Kn{\"u}th, D. and others}, date = {1984-01},
    title = {\emph{A} \& B}, doi = {10.1/a\_b}}"""
FILES = {
    "terms/first.md": entry(
        CODE,
        title="first & 100% <last",
        front="synonyms: [1st]\ntopic: Later\nsee_also: [second]\n"
        "publish: [helper.py, ../n.txt]",
        after=PROSE,
    ),
    "terms/second.md": entry(
        title="second",
        front="topic: Sooner",
        after="```{glossary}\npart\npiece\n  A part is $x^2$.\n```",
    ),
    "terms/helper.py": "def twice(x):\r\n    return 2 * x  # ''' \\n\r\n",
    "n.txt": "3",
    "works.bib": BIBTEX,
}
CONF = r"""
project, author, copyright = "Notes", "A & B", "2027 A"
html_baseurl = "https://example.org/notes/"
glossary_topics = ["Sooner", "Later"]
glossary_macros = {"R": r"\mathbb{R}"}
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("site"), FILES, CONF).succeeds()


def test_nothing_is_written_among_the_sources(project):
    found = {p.relative_to(project.folder) for p in project.folder.rglob("*.*")}
    sources = {p.as_posix() for p in found if p.parts[0] != "_build"}
    assert sources == {*FILES, "conf.py", "index.md"}


def test_an_authors_text_stays_text(project):
    for name in "terms/first.html", "checks.html", "a-z.html":
        assert "<b id" not in project.read(name)
        assert "<last" not in project.read(name)
    # The claim, caption, two alt texts, column name, its meaning and the value.
    assert html.unescape(project.read("terms/first.html")).count(MARKUP) == 7
    assert project.terms["first"]["checks"][0]["claim"] == MARKUP
    assert project.read("downloads/first/data.csv").endswith("'=1+1,2\n")


def test_values_maths_links_and_references_are_on_the_page(project):
    page = project.read("terms/first.html")
    for part in ">50%<", ">(1)<", "ℝ", 'href="second.html#term-part"', "Knüth et al.":
        assert part in page
    assert '<meta property="og:url" content="https://example.org/notes/terms/' in page
    used_by = project.read("terms/second.html").partition("Used by:")[2]
    assert 'href="first.html"' in used_by.partition("</p>")[0]


def test_the_citation_is_valid_bibtex(project):
    bibtex = project.read("terms/first.html").split("<pre>")[-1].partition("</pre>")[0]
    (work,) = parse_string(html.unescape(bibtex), "bibtex").entries.values()
    assert work.fields["title"] == r"{first \& 100\% <last}"
    assert work.fields["url"] == "https://example.org/notes/terms/first.html"


def test_feeds_list_the_terms_in_reading_order(project):
    assert list(project.terms) == ["second", "first"]
    first = project.terms["first"]
    assert (first["synonyms"], first["see_also"]) == (["1st"], ["second"])
    assert first["demo"] == "https://example.org/notes/downloads/first/first.py"
    assert project.terms["second"]["defines"][0]["abstract"] == "A part is $x^2$."
    assert f"({first['url']}.md): {first['abstract']}" in project.read("llms.txt")
    sitemap = ElementTree.fromstring(project.read("sitemap.xml"))
    assert first["url"] in [url[0].text for url in sitemap]
    inventory = (project.site / "objects.inv").read_bytes().split(b"\n", 4)[4]
    assert b"1st std:term -1 terms/first.html " in zlib.decompress(inventory)


def test_the_notebook_has_plain_markdown(project):
    cells = json.loads(project.read("downloads/first/first.ipynb"))["cells"]
    prose = "".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    assert "A share of 50% and \\<b" in prose
    assert r"$\mathbb{R}^2$" in prose
    assert "[Parts](<https://example.org/notes/terms/second.html#term-part>)" in prose
    for part in "| --- | --- |", r"\[1\] A footnote.", r"\end{aligned} \tag{1}":
        assert part in prose
    assert "def gradient_descent(" in prose
    assert "validate" not in prose
    assert "Knüth et al. (1984). [*A & B*](<https://doi.org/10.1/a_b>)" in prose


def test_the_script_carries_its_files_and_fails_when_a_check_does(project, tmp_path):
    script = tmp_path / "random.py"  # a name that must not hide Python's own module
    text = project.read("downloads/first/first.py")
    script.write_text(text.replace("https://example.org/notes/", "missing/"), "utf-8")

    def run():
        return subprocess.run(
            [sys.executable, script], cwd=tmp_path, capture_output=True
        )

    assert b"needs helper.py. Save it here" in run().stderr
    for name in "terms/helper.py", "n.txt":
        shutil.copy(project.folder / name, tmp_path)
    result = run()
    assert result.returncode == 0, result.stderr
    assert result.stdout.decode().splitlines()[-1] == "1 of 1 checks passed"
    assert {"plot.svg", "data.csv"} < {path.name for path in tmp_path.iterdir()}
    script.write_text(script.read_text("utf-8").replace("== 6", "== 7"), "utf-8")
    result = run()
    assert result.returncode == 1
    assert b"[FAIL]" in result.stdout
    assert b"0 of 1 checks passed" in result.stdout


def test_a_list_of_copyright_notices_is_written_out(tmp_path):
    conf = 'copyright = ["2026 A", "2027 B"]'
    project = Project(tmp_path, {"terms/a.md": entry()}, conf).succeeds()
    pages = "terms/a.html", "terms/a.html.md", "downloads/a/a.py"
    for name in *pages, "downloads/_cards/all.txt", "downloads/_glossaries/all.tex":
        assert "© 2026 A, © 2027 B" in project.read(name), name
    project.succeeds("-b", "singlehtml")
    assert "<p>© 2026 A, © 2027 B</p>" in project.read("index.html")


def test_a_conf_and_one_entry_are_enough(tmp_path):
    project = Project(tmp_path, {"terms/a.md": entry()})
    (tmp_path / "index.md").unlink()
    assert 'href="terms/a.html"' in project.succeeds().read("index.html")
    assert not (project.site / "sitemap.xml").exists(), "it needs absolute addresses"
    assert project.terms["a"]["pdf"] == ""
    assert project.succeeds().ran == set()


@pytest.mark.parametrize(
    "options",
    [["-b", "dirhtml"], ["-b", "text"], ["-D", "html_theme=sphinx_book_theme"]],
    ids=str,
)
def test_other_builders_and_themes_work(tmp_path, options):
    index = {"index.md": "# Home\n\n```{toctree}\n:glob:\nterms/*\n```"}
    project = Project(tmp_path, FILES | index, CONF).succeeds(*options)
    pages = [data for name, data in project.files().items() if "terms/first" in name]
    assert b"A share of" in pages[0]

"""Our entries in a lecturer's site, and the cards and the glossary that it gives."""

import csv
import re
import subprocess
import sys

import pytest

from glossary_demos.sphinxext.borrow import selection
from glossary_demos.sphinxext.borrow.outline import glance
from tests.project import Project, differences, entry

CONF = r"""
project, author, copyright = "ML 101", "A lecturer", "2030 A lecturer"
glossary_macros = {"x": r"\xi", "mine": r"\omega"}
glossary_borrow = {"entries": ["log loss", "hinge loss", "Margin"]}
"""
OWN = {
    "terms/mine.md": "# margin\n\nOur own $\\x \\mine$, {cite}`jung-dictionary`.\n",
    "terms/thing.md": entry(
        after="A {term}`perceptron`.\n\n```{glossary}\nscore\n  Ours, 50% <b.\n```\n\n"
        "## A common mistake\n\nIt is not $a < b$, but {eval}`1 + 1`.\n\n"
        "## Try it\n\nWhy?\n\n:::{answer}\nSince\n\n$$x^2$$\n:::\n"
    ),
    "own.bib": "@misc{jung-dictionary, author={Roe, R.}, title={Other}, year={2001}}",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("course"), OWN, CONF).succeeds()


def test_they_run_there_and_the_authors_entry_wins(project):
    assert project.ran == {"logloss", "hinge-loss", "thing"}
    assert project.terms.keys() == project.ran | {"mine"}
    text = project.read("terms/logloss.html.md")
    assert "[margin](<mine.html>)" in text
    assert "[score](<thing.html#term-score>)" in text
    assert not [*project.folder.glob("terms/log*")]


def test_each_page_has_its_own_macros_and_works(project):
    ours, own = (project.read(f"terms/{key}.html.md") for key in ("logloss", "mine"))
    assert r"\mathbf{x}" in ours
    assert "Jung et al." in ours
    assert "Roe" not in ours
    assert r"$\xi \omega$, [Roe (2001)]" in own


def test_the_credit_is_ours_in_every_file(project):
    for name in "terms/logloss.html.md", "downloads/logloss/logloss.py":
        assert "© 2027 The glossary-demos authors" in project.read(name)
        assert "CC BY 4.0" in project.read(name)
        assert "lecturer" not in project.read(name)
    assert "author = {{The glossary-demos authors}}" in project.read(
        "terms/logloss.html"
    )
    assert "glossary-demos authors" not in project.read("terms/thing.html")


def test_a_term_that_was_left_out_keeps_its_definition(project):
    page = project.read("terms/thing.html")
    preview = re.search(
        r'data-preview="../other-terms.html#term-perceptron">(.*)', page
    )
    assert "linear classifier" in preview[1]
    assert 'id="term-zero-one-loss"' in project.read("other-terms.html")
    assert 'id="term-score"' not in project.read("other-terms.html")


def test_the_cards(project):
    lines = project.read("downloads/_cards/topic-entries.txt").splitlines(keepends=True)
    rows = [*csv.reader((n for n in lines if n[0] != "#"), "excel-tab")]
    cards = {(row[4], row[2]): row[3] for row in rows}
    assert {row[1] for row in rows} == {"ML 101::Entries"}
    assert len({row[0] for row in rows}) == len(cards) == 5
    assert cards["definition", "score"].startswith("Ours, 50% &lt;b.")
    mistake = cards["mistake", "<b>thing</b><br>A common mistake?"]
    assert r"\(a &lt; b\)</span>, but 2." in mistake
    assert r"\[x^2\]" in cards["question", "<b>thing</b><br><p>Why?</p>"]
    assert "CC BY 4.0" in project.read("downloads/_cards/topic-losses.txt")


def test_the_latex_glossary(project):
    tex = project.read("downloads/_glossaries/all.tex")
    assert r"\providecommand{\mine}{\omega}" in tex
    assert r"description={Ours, 50\% {\ensuremath{<}}b}}" in tex
    assert r"\newglossaryentry{logistic-loss}{name={logistic loss}" in tex


def test_a_course_a_topic_and_prerequisites_are_chosen():
    ours, nothing = selection.shipped(), selection.Index([], [])

    def chosen(**setting):
        return {d[6:] for d in selection.chosen(setting, ours, nothing)}

    assert chosen(entries=["margin"]) == {"margin"}
    assert chosen(entries=["margin"], prerequisites=True) > {
        "classification",
        "dataset",
    }
    assert chosen(topics=["losses"]) > {"logloss", "huber-loss"}
    assert chosen(courses=["A first course"]) > {"dataset", "test-set"}
    for setting in {"entries": ["margn"]}, {"topics": ["x"]}, {"entries": ["kernel"]}:
        with pytest.raises(SystemExit, match="choose from"):
            chosen(**setting)
    with pytest.raises(SystemExit, match="must look like"):
        selection.check_form({"entries": "margin"})


def test_an_entry_is_copied_out_with_its_credit_and_then_given_up(tmp_path):
    conf = 'glossary_borrow = {"entries": ["margin"]}'
    project = Project(tmp_path, conf=conf)
    (tmp_path / "index.md").unlink()
    borrowed = project.succeeds().files()
    main = "from glossary_demos.sphinxext.borrow.adapt import main; main()"
    adapt = [sys.executable, "-c", main, "margin"]
    subprocess.run(adapt, cwd=tmp_path, check=True)
    copy = tmp_path / "terms/margin.md"
    copy.write_text(copy.read_text("utf-8") + "\nMy remark.\n", "utf-8")
    assert subprocess.run(adapt, cwd=tmp_path, capture_output=True).returncode
    text = project.succeeds().read("terms/margin.html.md")
    assert "My remark." in text
    assert "Adapted from “margin” in The Checked Dictionary" in text
    copy.unlink()
    assert differences(project.succeeds().files(), borrowed) == []


def test_any_entry_can_be_borrowed_alone(tmp_path):
    """Each of its links then has one meaning, whose text needs nothing from a run."""
    ours, nothing = selection.shipped(), selection.Index([], [])
    page = tmp_path / "other.md"
    for term, _ in ours.entries:
        document = ours.documents[term.docname]
        items = selection.left_out([term.docname], ours, nothing)
        page.write_text(f"````{{glossary}}\n{items}\n````\n", "utf-8")
        site = selection.Index([document, glance("other", page)], [])
        assert [link for link in document.links if not site.find(link)] == [], term.name
        assert "{eval}" not in items, term.name


def test_our_works_join_a_bibliography_of_sphinxcontrib_bibtex(tmp_path):
    conf = (
        "extensions.append('sphinxcontrib.bibtex')\n"
        "bibtex_bibfiles, glossary_borrow = ['own.bib'], {'entries': ['log loss']}\n"
    )
    files = {
        "own.bib": "@misc{roe, author={Roe, R.}, title={Other}, year={2001}}",
        "index.md": "# Home\n\n{cite}`roe`\n\n```{bibliography}\n```",
    }
    project = Project(tmp_path, files, conf).succeeds()
    assert "Roe" in project.read("index.html")
    assert "Jung" in project.read("index.html")
    assert 'href="../index.html#id' in project.read("terms/logloss.html")

"""The typeset book. Needs TeX and Poppler.

GLOSSARY_TEST_BOOK names the folder in which our own book was built.
"""

import os
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from tests.project import ROOT, Project, cell, entry, real_site

HAIR = 1.0  # points by which a line may be too wide


def output(*command):
    return subprocess.run(
        command, check=True, capture_output=True, encoding="utf-8"
    ).stdout


def letters(text):
    """Without the spaces, hyphens and raised digits that typesetting changes."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())


class Book:
    def __init__(self, folder):
        (source,) = folder.glob("*.tex")
        self.pdf = source.with_suffix(".pdf")
        self.tex = source.read_text("utf-8")
        self.log = source.with_suffix(".log").read_text("utf-8", "replace")
        self.index_log = source.with_suffix(".ilg").read_text("utf-8", "replace")
        self.text = output("pdftotext", "-raw", self.pdf, "-")
        self.words = " ".join(self.text.split())
        self.index = self.text.rpartition("\fIndex\n")[2]
        laid_out = output("pdftotext", "-layout", self.pdf, "-").split("\f")[:-1]
        # Each page's lines, of which the first is its running head if it has one.
        self.pages = [re.findall(r"\S.*", page) for page in laid_out]

    def page_with(self, text):
        return next(page for page in self.pages if text in " ".join(page))

    def stranded(self):
        """Lines that a page break has cut off from the text that they belong to."""
        tops = [line for page in self.pages for line in page[1:2]]
        feet = [line for page in self.pages for line in page[-1:]]
        return [
            *filter(re.compile("Read first:|See also:|Data online:").match, tops),
            *filter(re.compile("also:|field:|These have no code").match, feet),
        ]

    def faults(self):
        wrong = r"^!.*|Missing character.*|.*(?:undefined|multiply.defined|Rerun to).*"
        found = [
            line for line in re.findall(wrong, self.log, re.M) if "Info" not in line
        ]
        found += re.findall(r"Float too large.*|Token not allowed.*", self.log)
        found += re.findall(r"!! Input index error.*\n.*", self.index_log)
        wide = re.finditer(r"Overfull \\hbox \(([\d.]+)pt.*", self.log)
        return found + [line[0] for line in wide if float(line[1]) > HAIR]


@pytest.fixture(scope="module")
def ours():
    return Book(Path(os.environ.get("GLOSSARY_TEST_BOOK", ROOT / "docs/_build/latex")))


def test_our_book_has_no_missing_glyph_wide_line_or_dead_reference(ours):
    assert ours.faults() == []


def test_our_book_strands_no_heading_or_list_of_links(ours):
    assert ours.stranded() == []


def test_our_book_holds_every_entry_with_its_figures_and_answers(ours):
    index = letters(ours.index)
    sources = {p.stem: p.read_text("utf-8") for p in ROOT.glob("docs/terms/*.md")}
    assert sources
    pages = ours.tex.split(r"\glossaryentryend")[:-1]
    assert len(pages) == len(sources)
    for key, source in sources.items():
        (page,) = (p for p in pages if rf"\label{{\detokenize{{terms/{key}::doc" in p)
        assert (r"\begin{sphinxuseclass}{check}" in page) == ("{code-cell}" in source)
        figures = re.findall(r"publish_(?:figure|slider)\(", source)
        assert page.count(r"\caption{") >= len(figures), key
        assert page.count(r"\glossaryquestion") == source.count("{answer}"), key
        assert letters(re.search(r"^# (.*)", source, re.M)[1]) in index, key
    assert len(re.findall(r"^Fig\. \w+\.\d+\. ", ours.text, re.M)) == ours.tex.count(
        r"\begin{figure}"
    )
    assert ours.words.count("question on page") == ours.tex.count(r"\glossaryquestion")


def test_our_book_prints_every_check(ours):
    """Each check in the sources has a row, and each row's claim is in the PDF."""
    rows = re.findall(
        r"\\DUrole\{check-claim\}\{(.*?)\} (?:\\DUrole|$)", ours.tex, re.M
    )
    sources = "".join(p.read_text("utf-8") for p in ROOT.glob("docs/terms/*.md"))
    assert len(rows) >= len(re.findall(r"^ *check(?:\.\w+)?\(", sources, re.M)) > 0
    printed = [letters(row)[:400] for row in ours.text.split("✓")]
    for row in rows:
        claim = letters(re.sub(r"\\texorpdfstring.*?\\\)|\\[a-zA-Z]+", "", row))
        assert any(text.startswith(claim) for text in printed), row


def test_our_book_has_one_bibliography_and_not_the_manual(ours):
    assert ours.text.count("\fBibliography\n") == 1
    assert r"\subsection{References}" not in ours.tex
    for chapter in "Notation", "Background":
        assert rf"\chapter{{{chapter}}}" in ours.tex
    assert r"\chapter{Writing an entry}" not in ours.tex


def latexpdf(folder, files, conf=""):
    """As a lecturer would, in a project that has no home page."""
    Project(folder, files, conf)
    (folder / "index.md").unlink()
    return subprocess.run(
        [sys.executable, "-m", "sphinx", "-M", "latexpdf", ".", "_build", "-W"],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


SPECIAL = r"50% of a_b & #1 cost $2 {x} ~ ^ \end"
SYMBOLS = "≥ ‖ ŷ √ κ ✓ ∇ ⊗ ℝ ★ Ж ⇒"
FIGURE = f"""
fig, ax = new_figure()
ax.plot([0, 1], [0, 1])
publish_figure(fig, "a_line", caption=r"{SPECIAL} ≥ 0", alt="A line.")
"""
PROSE = rf"""
## Why $\alpha \le 1$ and β ≥ 0

θ̂ is set. So is [R²](https://example.org/a#b).
It's "plain", unlike `'code'`.[^note] See {{term}}`élan` and {{cite}}`roe`.

$$
\bm{{x}} \coloneqq \mathbb{{R}} \cancel{{\mathscr{{L}}}}
$$ (first)

By {{eq}}`first`:

$$
{" + ".join(f"x_{{{n}}}" for n in range(30))}
$$

1. In a list:

   $$
   \begin{{align}}
   a &= {" + ".join(f"y_{{{n}}}" for n in range(20))} \\
   b &= c
   \end{{align}}
   $$

```{{glossary}}
élan
Łukasiewicz logic
  A word that starts with an accent.
```

```{{answer}}
Because of {{eq}}`first`, {{term}}`élan` and {{cite}}`roe`.[^late]
```

[^note]: A footnote.
[^late]: A footnote in an answer.
"""
LECTURE = {
    "terms/a_b.md": entry(
        f"""
        check(r"{SPECIAL}", 1 == 1)
        check("{SYMBOLS} 10⁻¹² xᵀ", 1 == 1, sample=True)
        print("{"wide" * 60}")
        """,
        title="R&D cost",
        front='synonyms: ["100% wow!", "a|b @c", β-VAE]\ntopic: "Q&A_1"',
        after=cell(FIGURE, ":tags: [hide-input]\n") + PROSE,
    ),
    "terms/élève.md": entry(
        title=r"$\ell_1$ norm", front="see_also: [R&D cost]\nprerequisites: [élan]"
    ),
    "works.bib": "@book{roe, author={Jo Roe}, title={Tome}, year=2020, publisher={P}}",
}


def test_a_lecturers_book_needs_no_settings(tmp_path):
    run = latexpdf(tmp_path, LECTURE)
    assert run.returncode == 0, run.stdout[-2000:]
    book = Book(tmp_path / "_build/latex")
    assert book.faults() == []
    assert f"✓ {SPECIAL}" in book.words
    assert f"Fig. 2.1. {SPECIAL} ≥ 0" in book.words
    row = book.words.partition("(this sample only)")[2].partition("(this sample")[0]
    assert all(row.count(symbol) >= 2 for symbol in SYMBOLS.split())  # code, and row
    assert r"\hat{\text{θ}}" in book.tex
    assert "It’s “plain”, unlike 'code'." in book.words
    assert re.search(r"See also: R&D cost \(p\. ?\d\)", book.words)
    answers = book.text.rpartition("\fAnswers\n")[2]
    assert "Because of (1), élan and Roe (2020)" in answers
    assert "A footnote in an answer." in answers
    names = ["100% wow!", "a|b @c", "β-VAE", "élan", "Łukasiewicz logic", "R&D cost"]
    places = [book.index.index(name) for name in names]
    assert places == sorted(places)
    assert output("pdfimages", "-list", book.pdf).count("\n") == 2  # only its heading


SLIDER = """
fig, ax = new_figure()
ax.set(xlim=(0, 1), ylim=(0, 2))
def draw(k):
    ax.plot([0, 1], [0, k])
    check("the slope is positive", k > 0)
publish_slider(fig, "slope", draw, [1, 2], label="k", caption="Drag k.", alt="A line.")
"""
CODE = "```python\nfirst = 1\nsecond = 2\nthird = 3\nlast = 4\n```\n"


def raw(source):
    return f"```{{raw}} latex\n{source}\n```\n"


def leaving(points):
    """Starts a page on which only so much room is left."""
    return raw(rf"\clearpage Top\par\vspace{{\dimexpr\textheight-{points}pt}}")


def short(number):
    front = f"synonyms: [alias{number}]\nsee_also: [thing]\ntopic: Words"
    text = "Some more words follow here. " * (number * 7 % 11)
    return f"---\n{front}\n---\n# word{number:03}\n\nIt is defined.\n\n{text}\n"


@pytest.fixture(scope="module")
def paged(tmp_path_factory):
    """A book whose pages break in many places."""
    folder = tmp_path_factory.mktemp("paged")
    slider = leaving(90) + cell(SLIDER, ":tags: [hide-input]\n") + "\nText goes on.\n"
    blocks = "".join(leaving(points) + CODE for points in range(56, 76))
    names = "[gap analysis, gap (golf), gap year, Roe's gap]"
    files = {
        "terms/thing.md": entry(
            front=f"synonyms: {names}\ntopic: Words",
            after=slider + blocks + raw(r"\clearpage") + "\nThe end.\n",
        ),
        **{f"terms/word{number:03}.md": short(number) for number in range(120)},
        **{
            f"terms/topic{n}.md": f"---\ntopic: Topic {n}\n---\n# t{n}\n\nA term.\n"
            for n in range(40)
        },
    }
    run = latexpdf(folder, files)
    assert run.returncode == 0, run.stdout[-2000:]
    return Book(folder / "_build/latex")


def test_a_heading_stays_with_its_definition_and_links_with_their_entry(paged):
    assert paged.faults() == []
    assert paged.stranded() == []


def test_a_chapter_stays_with_its_first_entry_in_the_contents(paged):
    feet = [p[-2] for p in paged.pages if p and re.fullmatch("[ivx]+", p[-1])]
    assert len(feet) > 2
    assert not [line for line in feet if "Topic" in line]


def test_a_figure_takes_its_checks_along_and_says_where_it_moves(paged):
    page = paged.page_with("Interactive online. Drag k.")
    assert "the slope is positive" in " ".join(page)
    assert page != paged.page_with("Text goes on.")


def test_code_that_ends_a_page_leaves_no_empty_box_on_the_next(paged):
    first, last = (paged.page_with(text) for text in ("Drag k.", "The end."))
    between = paged.pages[paged.pages.index(first) : paged.pages.index(last)]
    assert len(between) > 20
    assert all(len(page) > 1 for page in between)


def test_a_running_head_names_the_first_word_on_its_page(paged):
    name = r"^(?:word|alias)\d+"
    guided = [page for page in paged.pages if page and re.match(name, page[0])]
    assert any("," not in page[1] for page in guided)
    assert any(re.match(name + ", ", page[1]) for page in guided)  # in the index
    for head, *lines in guided:
        starting = re.findall(name, "\n".join(lines), re.M)
        assert starting[:1] in ([head.split()[0]], [])


def test_the_index_files_a_name_before_those_that_start_with_it(paged):
    names = ["gap (golf)", "gap analysis", "gap year", "Roe’s gap"]
    places = [paged.index.index(name) for name in names]
    assert places == sorted(places)


def test_a_character_that_no_font_has_stops_the_build(tmp_path):
    run = latexpdf(tmp_path, {"terms/thing.md": entry('check("1 is 一", 1 == 1)')})
    assert run.returncode != 0
    assert "Missing character: There is no 一" in run.stdout


def test_the_authors_settings_win(tmp_path):
    conf = 'latex_engine = "pdflatex"\nlatex_elements = {"papersize": "a4paper"}\n'
    code = 'check.close("‖ŷ‖² ≥ κ − √2", 1.0, 1.0)'
    run = latexpdf(tmp_path, {"terms/thing.md": entry(code)}, conf)
    assert run.returncode == 0, run.stdout[-2000:]
    book = Book(tmp_path / "_build/latex")
    assert book.faults() == []
    assert re.search(r"pdfTeX.*\(A4\)", output("pdfinfo", book.pdf), re.S)


def test_a_solution_can_hold_a_figure_and_a_paragraph_a_break_in_html(tmp_path):
    task = "One<br>two.\n\n```{exercise}\n:label: task\nDraw.\n```\n\n"
    solution = (
        f"```{{solution-start}} task\n```\n{cell(FIGURE)}```{{solution-end}}\n```\n"
    )
    files = {"terms/thing.md": entry(after=task + solution)}
    done = latexpdf(tmp_path, files, 'extensions += ["sphinx_exercise"]')
    assert done.returncode == 0, done.stdout[-2000:]
    text = Book(tmp_path / "_build/latex").text
    assert "One\ntwo." in text
    assert "Fig. 1.1" in text


def test_our_whole_glossary_compiles_with_pdflatex(tmp_path):
    glossary = real_site(tmp_path) / "downloads/_glossaries/all.tex"
    (tmp_path / "all.tex").write_bytes(glossary.read_bytes())
    (tmp_path / "notes.tex").write_text(
        r"\documentclass{article}\usepackage{amsmath,amssymb,glossaries}\input{all}"
        r"\begin{document}\forglsentries{\each}{\glspl{\each}: \glsdesc{\each}\endgraf}"
        r"\end{document}"
    )
    command = ["pdflatex", "-halt-on-error", "notes"]
    done = subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True)
    assert done.returncode == 0, done.stdout[-900:]
    assert "logistic losses: The" in output("pdftotext", tmp_path / "notes.pdf", "-")

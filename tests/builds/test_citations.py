"""Citations, from `.bib` files as they are really saved to pages and the book."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from glossary_demos.sphinxext.read.bibtex import BadWork, Library
from glossary_demos.sphinxext.read.references import describe
from tests.project import Project, differences, entry

SHARED = r"""
@STRING{Jn = "J. of " # {Tests}}
@preamble{"\newcommand{\jmlr}{JMLR}"}
@proceedings{conf/x/2019, editor = {Ed Itor}, title = {Proc. of {X}}, year = 2019,
  publisher = {{ACM}}, doi = {10.1/whole}}
@article{odd, author = {A, B, C, D}, journal = undefined, title = {Never {closed},
% @article{k, title = {An older copy}}
"""
ROE = "author = {Roe, Jane}, title = {T}, year = 2020, "
START = "Jane Roe (2020). T."
REFERENCES = [
    (ROE + "journal = jN, month = sept, pages = {1 - 9}", "J. of Tests, pp. 1–9.", ""),
    (ROE + r"journal = {\jmlr}, % a remark" "\n number = 2", "JMLR, no. 2.", ""),
    (ROE + "crossref = {conf/x/2019}", "Proc. of X, edited by Ed Itor, ACM.", ""),
    (ROE + "edition = {2}, publisher = {A &amp; B}", "2nd edition, A & B.", ""),
    (ROE + r"note = {\texttt{x} {\em y} \textsc{z}, 5% or $5}", "x y z, 5% or $5.", ""),
    (ROE + r"note = {\href{https://a.org/~b%20c\_d}{Code}}", "Code.", "a.org/~b%20c_d"),
    (ROE + r"howpublished = {\url{https://a.org/#b}}", "https://a.org/#b.", "a.org/#b"),
    (ROE + "note = {At https://a.org/~b.}", "At https://a.org/~b.", "a.org/~b"),
    (ROE + r"doi = {http://dx.doi.org/10.1/a{\_}b}", "", "doi.org/10.1/a_b"),
    (ROE + "doi = {doi:10.1/<a>#}, url = {b.org}", "", "doi.org/10.1/%3Ca%3E%23"),
    (ROE + r"crossref = {K}, note = {<i>E.</i> \MakeUppercase{c}}", "E. C.", ""),
    (ROE + "url = {www.a.org/b}", "", "www.a.org/b"),
    (ROE + "url = {javascript:alert(1)}", "", ""),
    (
        ROE + "eprint = {2001.01234}, archivePrefix = {arXiv}",
        "arXiv:2001.01234.",
        "arxiv.org/abs/2001.01234",
    ),
    (
        ROE + "journal = {arXiv preprint arXiv:2001.01234}",
        "arXiv preprint arXiv:2001.01234.",
        "arxiv.org/abs/2001.01234",
    ),
    (
        "author = {Jane Roe}, title = {T}, date = {2020-05}, journaltitle = {J}",
        "J.",
        "",
    ),
]


def read(fields):
    text = f"\ufeff{SHARED}@Article{{k,\n{fields}}}@misc{{z, title = {{Z}}}}"
    files = (("a.bib", text.replace("\n", "\r\n").encode()),)
    return describe(Library(files).find("k"))


@pytest.mark.parametrize(("fields", "ending", "link"), REFERENCES)
def test_a_reference_is_complete(fields, ending, link):
    _, text = read(fields)
    assert text.astext() == f"{START} {ending}".strip()
    links = set(re.findall('refuri="(.*?)"', text.pformat()))
    assert links == ({f"https://{link}"} if link else set())


@pytest.mark.parametrize(
    ("author", "who"),
    [
        (r"Sch{\"{o}}lkopf, B. and Mart{\'\i}n Ne{\v s}et", "Schölkopf and Nešet"),
        (r"Mart{\'{\i}}nez, Ana and others", "Martínez et al."),
        ("Łukasz Żak AND B. Doe and C. Poe", "Żak et al."),
        ("{Food and Drug Office, R&D}", "Food and Drug Office, R&D"),
        ("van der Berg, Jr., Jan", "van der Berg"),
        ("family=Berg, given=Jan, prefix=van der, useprefix=true", "van der Berg"),
        ("", "T"),
    ],
)
def test_people_are_named(author, who):
    assert read(f"author = {{{author}}}, title = {{T}}")[0][:2] == (who, "n.d.")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (ROE + "journal = nowhere", "no @string defines 'nowhere'"),
        (ROE + r"journal = {\apj}", r"\apj is not known"),
        (ROE + r"note = {See \cite{z}}", r"\cite{z} is not known"),
        (ROE + r"note = {\underline{\apj} a}", r"\underline{\apj} is not known"),
        (ROE + r"note = {\verb}", "lacks its argument"),
        (ROE + "crossref = {gone}", "'gone', to which 'k' refers"),
        (ROE + "note = {a} pages = 1", "a.bib:8: 'k' cannot be read"),
        ("author = {A. Roe, B. Doe and C. Poe}", "put 'and'"),
        ("author = {Al Roe, Bo Doe, Cy Poe}", "put 'and'"),
        ("author = {Roe, A., Doe, B.}", "put 'and'"),
    ],
)
def test_a_work_that_would_read_wrongly_is_refused(fields, cause):
    with pytest.raises(BadWork, match=re.escape(cause)):
        read(fields)


WORKS = r"""
@book{roe:b, author = {Roe, Jane}, title = {Second}, year = 2020, doi = {10.1/b_c}}
@book{roe_b, author = {Roe, Jim}, title = {First in $O(k^2)$}, year = 2020}
@book{doe, author = {D\"oe, A. and B, C and D, E}, title = {Other}, year = 2019,
  note = {Costs \$5, or \${\textbackslash}ell\_1\$}}
@book{unused, author = {Roe, Jane}, title = {A}, year = 2020}
@book{twice, title = {A}}
@book{twice, title = {B}}
"""
ONE = "By {cite}`roe:b{p. 3},DOE` {cite:p}`{see}doe,roe:b`, {cite:year}`roe:b`."
FILES = {
    "index.md": "# Home\n\n```{toctree}\n:glob:\nterms/*\n```\n",
    "terms/one.md": entry(title="one", after=ONE),
    "terms/two.md": entry(title="two", after="By {cite}`roe_b,doe`."),
    "works.bib": WORKS + SHARED,
}


def words(page):
    return html.unescape(re.sub("<[^>]*>", "", page))


def links_land(page):
    anchors = re.findall('id="(cite-(?!this).*?)"', page)
    assert sorted(anchors) == sorted(
        set(re.findall('href="#(cite-(?!this).*?)"', page))
    )
    return anchors


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("site"), FILES).succeeds()


def test_each_page_has_its_own_list(project):
    page = project.read("terms/one.html")
    assert (
        "By Roe (2020b, p. 3) and Döe et al. (2019) "
        "(see Döe et al., 2019; Roe, 2020b), 2020b."
    ) in words(page)
    assert "Jane Roe (2020b). Second." in words(page)
    assert 'id="references"' in page
    assert links_land(page) == ["cite-doe", "cite-roe-b-2"]
    other = project.read("terms/two.html")
    assert "By Roe (2020a)" in words(other)
    assert "<msup>" in other


def test_the_notebook_has_citations_and_references(project):
    cells = json.loads(project.read("downloads/one/one.ipynb"))["cells"]
    text = "".join(line for cell in cells for line in cell["source"])
    assert "Roe (2020b, p. 3)" in text
    assert "Jane Roe (2020b). [*Second*](<https://doi.org/10.1/b_c>)." in text


@pytest.mark.skipif(not shutil.which("bibtex"), reason="needs BibTeX")
@pytest.mark.parametrize("style", ["plain", "alpha", "plainnat"])
def test_bibtex_takes_an_entrys_own_record(project, tmp_path, style):
    record = re.search("<pre>(@.*?)</pre>", project.read("terms/one.html"), re.S)[1]
    (tmp_path / "a.bib").write_text(html.unescape(record))
    aux = f"\\citation{{*}}\n\\bibstyle{{{style}}}\n\\bibdata{{a}}\n"
    (tmp_path / "a.aux").write_text(aux)
    log = subprocess.check_output(["bibtex", "a"], cwd=tmp_path, text=True)
    assert "Warning" not in log
    assert "Dictionary" in (tmp_path / "a.bbl").read_text()


def test_a_single_document_has_one_bibliography(tmp_path):
    project = Project(tmp_path, FILES).succeeds("-b", "singlehtml")
    page = project.read("index.html")
    assert links_land(page) == ["cite-doe", "cite-roe-b", "cite-roe-b-2"]
    assert page.count("Other</em>") == 1
    project.succeeds("-b", "latex")
    book = project.read("dictionary.tex")
    labels = re.findall(r"\\label\{\\detokenize\{([^}]*:cite-.*?)\}", book)
    links = re.findall(r"\\hyperref\[\\detokenize\{([^}]*:cite-.*?)\}", book)
    assert len(labels) == 3
    assert set(labels) == set(links)
    assert "{References}" not in book
    assert r"\sphinxurl{https://doi.org/10.1/b\_c}" in book


SUBCLASS = """
from sphinx.builders.latex import LaTeXBuilder
class Press(LaTeXBuilder):
    name = "press"
def setup(app):
    app.add_builder(Press)
"""


def test_a_subclassed_builder_gets_the_same_single_bibliography(tmp_path):
    page = "# {0}\n\nA {0} is defined, as in {{cite}}`k`.\n"
    files = {f"terms/{name}.md": page.format(name) for name in ("one", "two")}
    files["works.bib"] = f"@misc{{k, {ROE}}}"
    conf = 'import sys; sys.path.insert(0, "."); extensions += ["press"]'
    project = Project(tmp_path, files | {"press.py": SUBCLASS}, conf)
    book = project.succeeds("-b", "press").read("dictionary.tex")
    assert book.count("Jane Roe") == 1
    assert book == project.succeeds("-b", "latex").read("dictionary.tex")


def test_edits_reach_every_page_and_faults_name_their_line(tmp_path):
    project = Project(tmp_path, FILES).succeeds("-j2")
    file = tmp_path / "works.bib"
    then = file.stat()
    project.write({"works.bib": FILES["works.bib"].replace("Second", "Eighth")})
    os.utime(file, ns=(then.st_atime_ns, then.st_mtime_ns))
    assert "(2020a). Eighth" in words(project.succeeds().read("terms/one.html"))

    project.write({"terms/two.md": entry(title="two")})
    edited = project.succeeds().files()
    assert "Roe (2020, p. 3)" in words(project.read("terms/one.html"))
    assert not differences(edited, project.succeeds("-E").files())

    project.write({"index.md": "# Home\n\n{cite}`twice`\n\n{cite}`no`\n\n{cite}`a b`"})
    assert project.build() == 1
    lines, causes = zip(*project.errors("index"), strict=True)
    assert lines == (3, 5, 7)
    assert causes[0].endswith("works.bib:7, works.bib:8")


@pytest.mark.parametrize("place", [0, 1])
def test_a_project_keeps_its_own_sphinxcontrib_bibtex(tmp_path, place):
    conf = (
        f"extensions.insert({place}, 'sphinxcontrib.bibtex')\n"
        "bibtex_bibfiles, bibtex_default_style = ['mine/a.bib'], 'plain'\n"
    )
    prose = "{cite}`k` {cite:t}`k` {footcite}`k`\n\n```{footbibliography}\n```"
    files = {
        "mine/a.bib": f"@book{{k, {ROE} publisher = {{P}}}}",
        "index.md": "# Home\n\n{cite:p}`k`\n\n```{bibliography}\n```",
        "terms/one.md": entry(after=prose),
    }
    project = Project(tmp_path, files, conf).succeeds()
    page = project.read("terms/one.html")
    assert "[1] Roe [1]" in words(page)
    assert "Jane Roe. T. P, 2020." in words(page)
    assert 'href="../index.html#id' in page
    assert 'id="references"' not in page
    assert "Jane Roe. *T*. P, 2020." in project.read("downloads/one/one.ipynb")

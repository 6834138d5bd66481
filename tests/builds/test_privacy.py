"""Nothing of a project is published, or deleted, unless its author says so."""

import json
import subprocess
import sys

import pandas
import pytest

from tests.project import PASSING, Project, cell, entry

REMOVED = cell(
    "marks = [len(line) for line in open('../grades.csv')]  # SECRET-CODE\n"
    "check.above('some marks', len(marks + ['SECRET-ARGUMENT']), 1)",
    ":tags: [remove-input]\n",
)
PAGES = {
    "removed": entry(title="removed", after=REMOVED),
    "reads": entry("check('read', bool(open('../' + '.env').read()))", title="reads"),
    "lists": entry("import glob\ncheck('none', not glob.glob('../in/*.x'))", title="l"),
    "unseen": entry(
        "import pyarrow.parquet as p\ncheck('one', len(p.read_table('t.parquet')) > 0)",
        title="unseen",
    ),
    "joined": entry(
        "import os, pyarrow.parquet as p\n"
        "check('one', len(p.read_table(os.path.join('.', 't' + '.parquet'))) > 0)",
        title="joined",
    ),
    "one": entry(
        "import pandas\ncheck('one', len(pandas.read_parquet('t.parquet')) == 1)",
        title="one",
        front="publish: [t.parquet, ../open.txt]",
    ),
    "two": entry(
        "import glob\ncheck('open', [open(f).read() for f in glob.glob('../o*.txt')]"
        " == ['OPEN-' + 'DATA'])",
        title="two",
        front="publish: [../open.txt]",
    ),
}
FILES = {
    **{f"terms/{name}.md": page for name, page in PAGES.items()},
    "terms/t.parquet": pandas.DataFrame({"v": [1]}).to_parquet(),
    "grades.csv": "SECRET-STUDENT,5\n",
    ".env": "TOKEN=SECRET-TOKEN",
    "in/SECRET-NAME.pdf": "",
    "open.txt": "OPEN-DATA",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Built so that Sphinx's own cache lies inside the site."""
    project = Project(tmp_path_factory.mktemp("p"), FILES, "html_copy_source = True")
    return project.succeeds("-d", "_build/html/.doctrees")


@pytest.mark.parametrize("secret", [b"SECRET", b"grades.csv"])
def test_no_secret_is_anywhere_in_the_site(project, secret):
    assert [name for name, data in project.files().items() if secret in data] == []


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("removed", "line 12 has remove-input; make that hide-input"),
        ("reads", "it reads ../.env; name each file"),
        ("lists", "it reads ../in; name each file"),
        ("joined", "it reads t.parquet; name each file"),
        ("unseen", "it reads t.parquet; name each file"),
    ],
)
def test_a_private_entry_offers_no_program_and_the_log_says_why(project, name, why):
    assert f"{name}.md: no script or notebook: {why}" in project.log
    assert not (project.site / "downloads" / name).exists()
    assert project.terms[name]["demo"] == project.terms[name]["notebook"] == ""
    page = project.read(f"terms/{name}.html")
    assert "has no notebook or script" in page
    assert ".ipynb" not in page


def test_a_named_file_is_stored_once_and_logged(project):
    (place,) = (name for name, data in project.files().items() if b"OPEN-DATA" in data)
    for name in "one", "two":
        assert f"terms/{name} publishes open.txt as {place}" in project.log
        assert place in project.terms[name]["downloads"]
        assert f'href="../{place}"' in project.read(f"terms/{name}.html")


@pytest.mark.parametrize("name", ["one", "two"])
def test_a_script_finds_its_files_in_the_site(project, tmp_path, name):
    script = project.site / project.terms[name]["demo"]
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True)
    assert done.stdout.endswith(b"1 of 1 checks passed\n"), done.stderr


def test_downloads_say_what_they_need_and_check_it(project, tmp_path):
    version = ".".join(pandas.__version__.split(".")[:2])
    needs = f"Python 3.11, NumPy 2.0, pandas {version} and pyarrow "
    assert f"They need {needs}" in project.read("terms/one.html")
    (tmp_path / "numpy-1.26.4.dist-info").mkdir()
    (tmp_path / "numpy-1.26.4.dist-info/METADATA").write_text("Version: 1.26.4")
    command = [sys.executable, project.site / project.terms["one"]["demo"]]
    done = subprocess.run(command, env={"PYTHONPATH": tmp_path}, capture_output=True)
    assert b"needs numpy 2.0 or later, and found 1.26.4" in done.stderr


def test_what_cannot_be_published_is_refused(tmp_path):
    names = {"big": "big.npy", "absent": "no.csv", "outside": "../../far.csv"}
    files = {
        f"terms/{name}.md": entry(title=name, front=f"publish: [{file}]")
        for name, file in names.items()
    }
    files |= {"terms/big.npy": bytes(20_000_001), "../far.csv": "1"}
    project = Project(tmp_path / "docs", files)
    assert project.build() == 1
    for name, cause in zip(names, ["20,000,000", "no such", "outside"], strict=True):
        assert [(line, cause in text) for line, text in project.errors(name)] == [
            (2, True)
        ]
    assert not (project.site / "downloads" / "_files").exists()


def test_only_our_own_files_are_removed(tmp_path):
    reader = entry(f"open('n.txt').read()\n{PASSING}", front="publish: [n.txt]")
    files = {f"terms/{name}.md": entry(title=name) for name in ("moved", "edited")}
    theirs = [
        "downloads/slides.pdf",
        "terms/conditions.html",
        "_images/logo.png",
        "llms.txt",
    ]
    files |= {f"_build/html/{name}": "mine" for name in theirs}
    files |= {"terms/a.md": reader, "terms/n.txt": "1"}
    project = Project(
        tmp_path, files, 'extensions += ["sphinx_reredirects"]\nhtml_copy_source = True'
    )
    assert any(name.endswith("n.txt") for name in project.succeeds().files())

    for name in "moved", "edited":
        (tmp_path / "terms" / f"{name}.md").unlink()
    theirs.append("terms/edited.html")
    conf = (
        tmp_path / "conf.py"
    ).read_text() + '\nredirects = {"terms/moved": "a.html"}'
    private = reader.replace("publish: [n.txt]", "order: 1")
    project.write({"_build/html/terms/edited.html": "mine", "conf.py": conf})
    project.write({"terms/a.md": private})
    for _ in range(2):
        left = project.succeeds().files()
        assert [left[name] for name in theirs] == [b"mine"] * len(theirs)
        assert [name for name in left if name.startswith("_sources/terms")] == []
        assert b"a.html" in left["terms/moved.html"]
        downloads = [name for name in left if name.startswith("downloads/")]
        sets = "downloads/_cards/", "downloads/_glossaries/"
        assert [name for name in downloads if not name.startswith(sets)] == theirs[:1]

    (tmp_path / "_build" / "keep.txt").write_text("")
    empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
    project.write(
        {"_build/html/.glossary-manifest.json": json.dumps({"../keep.txt": empty})}
    )
    project.write({"_build/html/downloads/a/a.py": "from an older release"})
    assert project.build() == 1
    assert "holds an old downloads/a/a.py" in project.log
    assert (tmp_path / "_build" / "keep.txt").exists()


def test_a_check_quotes_no_single_row_of_private_data(tmp_path):
    code = """import numpy as np
    marks = np.loadtxt("marks.txt")
    check.at_least("no mark is negative", marks, 0, what="mark")
    check.close("marks are whole", marks, marks.round(), unlike=marks + 1)
    check.above("the mean is high", marks.mean(), 50, what="mean")""".replace(
        "    ", ""
    )
    files = {
        "terms/marks.txt": "48.0\n91.0\n71.0",
        "terms/hidden.md": entry(code, title="a"),
    }
    files["terms/open.md"] = entry(code, title="b", front="publish: [marks.txt]")
    terms = Project(tmp_path, files).succeeds().terms
    assert [check["evidence"] for check in terms["hidden"]["checks"]] == [
        "mark: true in 3 of 3 cases",
        "marks: true in 3 of 3 cases",
        "mean: measured 70, required > 50",
    ]
    assert "measured 48" in terms["open"]["checks"][0]["evidence"]


def test_no_pickle_holds_the_worst_row_of_private_data(tmp_path):
    code = """import numpy as np
    marks = np.loadtxt("marks.txt")
    check.close("near 60", marks, 60, tol=20, unlike=marks + 40)
    fig, ax = new_figure()
    draw = lambda k: check.above("above k", marks, k) or ax.plot([0, k]) and None
    publish_slider(fig, "s", draw, [1, 2], label="k", caption="C.", alt="A.")"""
    files = {
        "terms/marks.txt": "48.37\n61\n71",
        "terms/hidden.md": entry(code.replace("    ", "")),
    }
    checks = Project(tmp_path, files).succeeds().terms["hidden"]["checks"]
    assert checks[1]["evidence"] == (
        "marks: holds in all 2 frames; at k = 1, true in 3 of 3 cases"
    )
    kept = [*tmp_path.rglob("environment.pickle"), *tmp_path.rglob("*.doctree")]
    assert any(b"near 60" in path.read_bytes() for path in kept)
    for path in kept:
        assert b"48.37" not in path.read_bytes()
        assert b"88.37" not in path.read_bytes()


def test_what_only_another_edition_holds_is_in_no_file(tmp_path):
    hidden = "Why?\n\n::::{only} teacher\n:::{answer}\nclassified\n:::\n::::\n"
    hidden += "\n## A common mistake\n\nNone.\n\n:::{only} teacher\nclassified\n:::\n"
    project = Project(tmp_path, {"terms/thing.md": entry(after=hidden)}).succeeds()
    files = project.files()
    assert b"None." in files["downloads/_cards/all.txt"]
    assert [
        n
        for n in files
        if n.startswith(("downloads", "terms")) and b"classified" in files[n]
    ] == []

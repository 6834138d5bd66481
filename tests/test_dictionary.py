"""Our own site, built once: its published numbers and its downloads."""

import html
import json
import os
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import nbformat
import pytest
from packaging.requirements import Requirement

from tests.project import ROOT, real_site
from tools.entry import entry_texts

KEYS = {"key", "name", "synonyms", "abstract", "description", "topic", "see_also"}
KEYS |= {"url", "demo", "notebook", "downloads", "checks", "defines", "pdf", "field"}
KEYS |= {"markdown"}


@pytest.fixture(scope="module")
def site(pytestconfig):
    """Kept from one run to the next, which then builds only what changed."""
    return real_site(pytestconfig.cache.mkdir("dictionary"))


@pytest.fixture(scope="module")
def terms(site):
    """The entries with checks."""
    return [term for term in feed(site)["terms"] if term["checks"]]


def feed(site):
    return json.loads((site / "terms.json").read_bytes())


def only(folder, *names):
    """A `sys.path` entry that holds these distributions and what they need."""
    folder.mkdir()
    pending = set(names)
    while pending:
        found = metadata.distribution(pending.pop())
        tops = {file.parts[0] for file in found.files} - {"..", "__pycache__"}
        new = [top for top in tops if not (folder / top).exists()]
        for top in new:
            (folder / top).symlink_to(found.locate_file(top))
        for need in map(Requirement, found.requires or [] if new else []):
            if not need.marker or need.marker.evaluate({"extra": ""}):
                pending.add(need.name)
    settings = {"PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}  # many run at once
    return {**os.environ, "PYTHONPATH": str(folder), **settings}


def run_each(site, terms, kind, tmp_path, env):
    """Run each term's program in an empty folder. `-S` hides site-packages."""
    work = tmp_path / "work"
    work.mkdir()
    programs = [site / term[kind] for term in terms]
    line = [sys.executable, "-SP", ROOT / "tests" / "bare.py", *programs]
    done = subprocess.run(line, cwd=work, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    for term, program in zip(terms, programs, strict=True):
        yield (
            term,
            (work / "out" / program.stem).read_text("utf-8"),
            work / program.stem,
        )


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/data/*.csv")), ids=str)
def test_the_published_files_are_reproduced(site, path):
    entry = path.name.partition("_")[0]
    assert (site / "downloads" / entry / path.name).read_bytes() == path.read_bytes()
    assert f'{path.name}" download' in (site / f"terms/{entry}.html").read_text("utf-8")


def test_the_published_numbers_are_reproduced(site):
    def values(entry):
        page = (site / f"terms/{entry}.html").read_text("utf-8")
        return set(map(html.unescape, re.findall(r'class="value">([^<]*)', page)))

    assert values("classification") >= {
        *("(1.441924, 3.238794)", "0.693147", "0.134386", "0.900", "0.923"),
        *("0.0667", "0.0528", "0.0583"),
    }
    assert values("logloss") >= {
        *("(2.931828, 4.983182, −3.855736)", "2.5×10⁻⁷", "0.986", "0.451", "0.070")
    }


def test_every_entry_is_listed_with_files_that_exist(site, terms):
    listed = {term["key"]: term for term in feed(site)["terms"]}
    assert listed.keys() == {p.stem for p in ROOT.glob("docs/terms/*.md")}
    assert {term["key"] for term in terms} == entry_texts().keys()
    for term in listed.values():
        assert term.keys() == KEYS
        assert set(term["see_also"]) <= listed.keys()
        programs = [term["demo"], term["notebook"]] if term["checks"] else []
        for path in term["url"], term["markdown"], *programs, *term["downloads"]:
            assert (site / path).is_file()


def test_the_feeds_hold_every_name_of_the_index(site):
    entries, others = feed(site).values()
    items = [*entries, *others, *(item for term in entries for item in term["defines"])]
    names = [name for item in items for name in (item["name"], *item["synonyms"])]
    assert len(names) == (site / "a-z.html").read_text("utf-8").count('<a class="term"')
    llms = (site / "llms.txt").read_text("utf-8")
    assert [name for name in names if name not in llms] == []


def test_the_markdown_has_every_check_and_no_markup_of_ours(site):
    for term in feed(site)["terms"]:
        text = (site / term["markdown"]).read_text("utf-8")
        assert text.count("\n✓ ") == len(term["checks"]), term["key"]
        prose = re.sub(r"(?ms)^```python$.*?^```$", "", text)
        assert not re.search(
            r"\{(term|eval|cite\S*)\}`|:::|<(div|span)|\\[xwXyTE]\b", prose
        ), term["key"]
        for link in re.findall(r"\]\(<(?!http)([^#>]*)", prose):
            assert (site / "terms" / link).is_file(), (term["key"], link)


def test_the_api_reference_has_no_filler(site):
    assert "Alias for field" not in (site / "api.html").read_text("utf-8")


def test_no_path_of_this_machine_is_published(site):
    for path in filter(Path.is_file, site.rglob("*")):
        for folder in ROOT, site.parent, sys.prefix:
            assert f"{folder}{os.sep}".encode() not in path.read_bytes(), path


def test_figures_are_narrow_enough_for_a_phone(site):
    for path in site.glob("downloads/*/*.svg"):
        assert float(re.search(r'width="([\d.]+)pt"', path.read_text())[1]) < 310, path


def test_scripts_need_only_numpy_and_matplotlib(site, terms, tmp_path):
    env = only(tmp_path / "lib", "numpy", "matplotlib")
    probe = [sys.executable, "-S", "-c", "import glossary_demos"]
    assert subprocess.run(probe, env=env, capture_output=True).returncode == 1
    for term, out, folder in run_each(site, terms, "demo", tmp_path, env):
        count = len(term["checks"])
        assert out.count("[ok] ") == count
        assert out.endswith(f"{count} of {count} checks passed\n")
        for name in term["downloads"]:
            if not name.endswith((".tex", ".dark.svg", ".pdf")):
                assert (folder / Path(name).name).stat().st_size > 0


def test_notebooks_need_only_jupyter_besides(site, terms, tmp_path):
    env = only(tmp_path / "lib", "numpy", "matplotlib", "ipykernel", "nbclient")
    spec = tmp_path / "kernels" / "waiting" / "kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text(json.dumps({"argv": ["sleep", "600"], "display_name": "waiting"}))
    env["JUPYTER_PATH"] = str(tmp_path)
    env["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"  # as a kernel sets
    for term, out, _ in run_each(site, terms, "notebook", tmp_path, env):
        assert out.count("[ok] ") == len(term["checks"])
        assert "<figure>" in out


def test_notebooks_hold_plain_markdown_with_working_links(site, terms):
    for term in terms:
        path = site / term["notebook"]
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        prose = "\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")
        assert not re.search(r"\{\w+\}`|:::|```\{|\\[xwXyTE]\b", prose), term["key"]
        for link in re.findall(r"\]\(<(?!http)([^#>]*)", prose):
            assert (path.parent / link).is_file(), (term["key"], link)

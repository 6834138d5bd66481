"""Pages that stock myst-nb would publish. Each fails, in every way of building."""

import pytest

from tests.project import PASSING, Project, cell, entry

FALSE = 'check.close("two is three", 2, 3)'
BELOW_TWO = "def below_two(n):\n    check.below('n < 2', n, 2)\nbelow_two(1)\n"
LATE = """import multiprocessing as mp, threading, time
def slow(n):
    time.sleep(n - 1)
    check.below("n < 2", n, 2)
slow(1)
{}(target=slow, args=[2]).start()"""
OVERFLOW = f"{PASSING}\nimport numpy as np\ndef grow(n): return np.exp(300.0 * n)\n"
POOL = "import multiprocessing as mp\nmp.get_context('fork').Pool(2).map({}, [1, 3]);"
JOBLIB = "import joblib\njoblib.Parallel(2)(joblib.delayed({})(n) for n in [1, 3]);"
SUBPROCESS = """import subprocess, sys
code = "import glossary_demos as g; getattr(g, 'check')('elsewhere', False)"
subprocess.run([sys.executable, "-c", code], capture_output=True);"""
NO_CONVERGENCE = """from sklearn.linear_model import LogisticRegression as Model
Model(max_iter=1).fit([[0.0], [9.0], [3.0]], [0, 1, 0]);"""
PLOT = "import matplotlib.pyplot as plt\n"
DRAW = "def draw(n):\n    plt.plot([0, n])\n    plt.show()\n"


def then(code):
    """A good check on line 7, and `code` from line 8."""
    return f"{PASSING}\n{code}"


# name: (settings of the entry, line of the error, part of its message)
CASES = {
    "false": ({"code": FALSE}, 7, "two is three (measured 2, expected 3 ± 10⁻¹²)"),
    "late-false": ({"after": cell(f"\nx = 1\n{FALSE}")}, 12, "two is three"),
    "exception": ({"code": then("def f():\n    1 / 0\nf()")}, 9, "ZeroDivisionError"),
    "raises-tag": ({"options": ":tags: [raises-exception]\n"}, 5, "raises-exception"),
    "skip-tag": ({"options": ":tags: [skip-execution]\n"}, 5, "skip-execution"),
    "remove-tag": ({"options": ":tags: [remove-output]\n"}, 8, "write hide-cell"),
    "remove-cell": ({"options": ":tags: [remove_cell]\n"}, 8, "write hide-cell"),
    "misspelt-tag": ({"options": ":tags: [remove-inptu]\n"}, 5, "is it 'remove-input'"),
    "load": ({"options": ":load: other.py\n"}, 6, "no other.py to load"),
    "bare-tag": ({"options": ":tags: hide-input\n"}, 6, "':tags: [...]'"),
    "renamed": (
        {"code": then("import glossary_demos as g\nif 1 > 2: g.check('x', False)")},
        9,
        "never reached",
    ),
    "same-line": ({"code": f"{PASSING} if True else {FALSE}"}, 7, "lines of its own"),
    "included": ({"after": "```{include} ../shown.txt\n```"}, 1, "never runs"),
    "per-cent": ({"after": "So $p = 95% \\pm 2$."}, 10, "would hide the rest"),
    "split-row": ({"after": "| a | b |\n|---|---|\n| $P(a|b)$ | c |"}, 12, "too many"),
    "text-tex": ({"after": "As in \\cite{roe}."}, 10, "write Markdown"),
    "inline-tex": ({"after": "One,\ntwo,\n$\\nosuch$."}, 12, "bad TeX"),
    "allow-errors": ({"front": "execution: {allow_errors: true}"}, 2, "'execution'"),
    "mode-off": ({"front": 'mystnb: {execution_mode: "off"}'}, 2, "'mystnb'"),
    "code": ({"after": f"```{{code}} python\n{FALSE}\n```"}, 11, "never run"),
    "code-block": ({"after": f"```{{code-block}}\n{FALSE}\n```"}, 11, "never run"),
    "indented": ({"after": f"Text.\n\n    ```{{code-cell}}\n    {FALSE}"}, 12, "never"),
    "nested": ({"after": f":::{{note}}\n{cell(FALSE)}:::"}, 11, "never run"),
    "in-a-list": ({"after": f"- ```{{code-cell}}\n  {FALSE}\n  ```"}, 10, "never run"),
    "on-the-fence": ({"after": f"```{{code-cell}} {FALSE}\n```"}, 10, "code below"),
    "misspelt": ({"after": "```{code-cel}\nx = 1\n```"}, 10, "Unknown directive"),
    "bad-figure": ({"code": then(PLOT + r'plt.title("$\\nosuch$");')}, 6, "nosuch"),
    "bad-display": (
        {"code": then("class A:\n    def _repr_html_(self): raise KeyError\nA()")},
        6,
        "KeyError",
    ),
    "assert": ({"code": then("assert 1 == 2")}, 8, "AssertionError"),
    "caught": ({"code": f"try:\n    {FALSE}\nexcept BaseException: pass"}, 8, "three"),
    "caught-nan": (
        {"code": 'try:\n    check("nan", float("nan"))\nexcept Exception: pass'},
        8,
        "NaN",
    ),
    "unreached": ({"code": then(f"for _ in []:\n    {FALSE}")}, 9, "never reached"),
    "cleared": (
        {"code": then("from IPython.display import clear_output\nclear_output()")},
        7,
        "hides the result",
    ),
    "no-check": ({"code": "x = 1"}, 1, "at least one check"),
    "warning": ({"code": then("import numpy as np\nx = np.log(0)")}, 9, "divide by"),
    "stderr": ({"code": then("import logging\nlogging.error('oops')")}, 9, "oops"),
    "exit": ({"code": then("raise SystemExit(0)")}, 8, "SystemExit"),
    "dies": ({"code": then("import os\nos._exit(0)")}, 6, "kernel failed"),
    "input": ({"code": then("input()")}, 8, "StdinNotImplementedError"),
    "magic": ({"code": then("%store x")}, 8, "plain Python"),
    "shell": ({"code": then("!false")}, 8, "subprocess.run"),
    "pip": ({"code": then("!pip install x")}, 8, "install the package"),
    "capture": ({"after": cell("%%capture\nx = 1")}, 11, "hide-output"),
    "timed-error": ({"code": then("%time 1 / 0")}, 8, "ZeroDivisionError"),
    "timed-check": ({"code": then(f"%time {FALSE}")}, 8, "line of its own"),
    "timed-cell": ({"after": cell(f"%%time\nx = 1\n{FALSE}")}, 13, "two is three"),
    "timed-cell-error": ({"after": cell("%%time\nx = 1\n1 / 0")}, 13, "ZeroDiv"),
    "loaded": ({"after": cell("", ":load: ../false.py\n")}, 10, "py, line 2: check"),
    "flood": ({"code": then("while True:\n    print('x' * 999)")}, 9, "5,000,000"),
    "huge-result": ({"code": then("'x' * 6_000_000")}, 6, "5,000,000"),
    "path": ({"code": then("import os\nprint(os.getcwd())")}, 6, "path of this"),
    "glue": ({"code": then("from myst_nb import glue\nglue('a', 1)")}, 6, "stale"),
    "pasted": ({"after": "{glue}`other.md::a`"}, 10, "stale"),
    "escape": ({"code": then("publish_table('../x', {'a': [1]})")}, 8, "cannot name"),
    "twice": (
        {"code": then("for n in 'aA':\n    publish_table(n, {'a': [1]})")},
        6,
        "published twice",
    ),
    "bad-value": ({"after": "Text\nand {eval}`missing`."}, 11, "NameError"),
    "bad-tex": ({"after": "Text.\n\n$$\n\\nosuch\n$$"}, 12, "bad TeX"),
    "unknown-term": ({"after": "A {term}`goood`."}, 10, "'goood'; is it 'good'?"),
    "unknown-related": ({"front": "see_also: [nothing]"}, 2, "unknown term"),
    "unknown-work": ({"after": "{cite}`nobody`"}, 10, "'nobody'"),
    "synonym-taken": ({"front": "synonyms: [Twin-Name]"}, 2, "already names"),
    "synonym-claimed": ({"front": "synonyms: [twin name]"}, 2, "claimed twice"),
    "synonyms-as-text": ({"front": "synonyms: one, two"}, 2, "list of names"),
    "misspelt-key": ({"front": "synonym: [x]"}, 2, "is it 'synonyms'?"),
    "shouted-key": ({"front": "TOPIC: x"}, 2, "is it 'topic'?"),
    "repeated-key": ({"front": "topic: x\ntopic: y"}, 3, "given twice"),
    "raw-image": ({"after": '<img src="p.svg" alt="p">'}, 10, "not on the site"),
    "raw-link": (
        {"after": 'See <a href="../shown.txt">it</a>.'},
        10,
        "not on the site",
    ),
    "own-stderr": (
        {"code": then("import sys\nprint('diverged', file=sys.stderr)")},
        9,
        "diverged",
    ),
    "alias": (
        {"code": then("close = check.close\nfor _ in []:\n    close('x', 1, 2)")},
        10,
        "never reached",
    ),
    "late-thread": ({"code": LATE.format("threading.Thread")}, 10, "measured 2"),
    "late-process": (
        {"code": LATE.format("mp.get_context('fork').Process")},
        10,
        "measured 2",
    ),
    "logged-warning": (
        {
            "code": then(
                "import logging, numpy\nlogging.captureWarnings(True)\nx = numpy.log(0)"
            )
        },
        10,
        "divide by",
    ),
    "forked-check": ({"code": BELOW_TWO + POOL.format("below_two")}, 8, "measured 3"),
    "joblib-check": ({"code": BELOW_TWO + JOBLIB.format("below_two")}, 8, "measured 3"),
    "subprocess-check": ({"code": then(SUBPROCESS)}, 6, "check failed: elsewhere"),
    "forked-warning": ({"code": OVERFLOW + POOL.format("grow")}, 9, "overflow"),
    "forked-figure": (
        {"code": then(PLOT + DRAW + POOL.format("draw"))},
        6,
        "publish a figure from its cell",
    ),
    "no-pdf": (
        {"code": then(PLOT + 'plt.plot([0, 1], gid="\\x01");')},
        6,
        "'figure-1' gives no PDF",
    ),
    "joblib-warning": ({"code": OVERFLOW + JOBLIB.format("grow")}, 6, "overflow"),
    "thread-error": (
        {
            "code": then(
                "import threading\nt = threading.Thread(target=lambda: 1 / 0)\n"
                "t.start()\nt.join()"
            )
        },
        6,
        "ZeroDivisionError",
    ),
    "no-convergence": ({"code": then(NO_CONVERGENCE)}, 9, "ConvergenceWarning"),
    "bad-yaml": ({"front": "topic: [x"}, 1, "metadata"),
}
RAW = {
    "empty": (b"", 1, "empty"),
    "latin-1": (entry(title="café").encode("latin-1"), 1, "UTF-8"),
    "unclosed": (f"---\ntopic: x\n\n{entry()}".encode(), 1, "not closed"),
    "untitled": (entry().partition("\n")[2].encode(), 1, "'# title'"),
    "enormous": (entry(after="word " * 200_000).encode(), 1, "500,000"),
}
MISNAMED = ["y.MD", "y.markdown", "y.md.txt", "y.txt", "y"]
READ_THE_DOCS = ["-T", "-W", "--keep-going", "-b", "html", "-D", "language=en"]


@pytest.fixture(scope="module", params=[[], ["-j", "2"], READ_THE_DOCS], ids=str)
def built(request, tmp_path_factory):
    pages = {name: entry(title=name, **case[0]) for name, case in CASES.items()}
    pages |= {name: case[0] for name, case in RAW.items()}
    pages["good"] = entry(title="good")
    files = {f"terms/{name}.md": page for name, page in pages.items()}
    files |= {f"terms/{name}": entry(FALSE) for name in MISNAMED}
    files["shown.txt"] = f"```python\n{FALSE}\n```"
    files["false.py"] = f"x = 1\n{FALSE}"
    project = Project(tmp_path_factory.mktemp("false"), files)
    project.status = project.build(*request.param, env={"PYTHONOPTIMIZE": "1"})
    return project


@pytest.mark.parametrize("name", CASES | RAW)
def test_one_build_reports_each_fault_at_its_line(built, name):
    _, line, cause = (CASES | RAW)[name]
    assert built.status == 1
    assert [at for at, text in built.errors(name) if cause in text] == [line], (
        built.errors(name)
    )


@pytest.mark.parametrize("name", MISNAMED)
def test_a_page_under_another_suffix_is_refused(built, name):
    assert f"{name}:1: this page would not be read" in built.log


def test_a_good_entry_is_unaffected_and_a_failed_one_is_withheld(built):
    assert built.errors("good") == []
    assert "1 check passed" in built.read("terms/good.html")
    assert "not published" in built.read("terms/late-false.html")
    assert "one is one" not in built.read("terms/late-false.html")
    assert "late-false" not in built.terms
    assert "late-false is defined" not in built.read("llms.txt")
    assert not (built.site / "downloads" / "late-false").exists()


@pytest.mark.parametrize("name", ["false", "misspelt", "bad-tex", "unknown-term"])
def test_one_fault_alone_fails_until_it_is_mended(tmp_path, name):
    silenced = 'suppress_warnings = ["mystnb", "ref"]\nnb_execution_mode = "off"\n'
    project = Project(tmp_path, {"terms/a.md": entry(**CASES[name][0])}, silenced)
    assert [project.build(), project.build()] == [1, 1], project.log
    assert project.errors("a")
    project.write({"terms/a.md": entry()})
    project.succeeds()


def test_a_warning_elsewhere_fails_a_strict_build_every_time(tmp_path):
    files = {"terms/a.md": entry(), "index.md": "# Home\n\n{nosuch}`role`"}
    project = Project(tmp_path, files)
    assert [project.build("-W"), project.build("-W")] == [1, 1]
    assert project.ran == set()


def test_a_check_outside_the_entries_is_refused(tmp_path):
    pages = {"stray.md": entry(front="file_format: mystnb"), "terms/index.md": entry()}
    project = Project(tmp_path, pages)
    assert project.build() == 1
    assert project.log.count("only a page in terms/") == 2

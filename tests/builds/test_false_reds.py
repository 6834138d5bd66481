"""Correct entries, written with common habits and libraries, are built."""

import re
import subprocess
import sys

import pytest

from tests.project import PASSING, Project, cell, entry

CODE = {
    "temporary": """
        import pathlib, tempfile
        with tempfile.TemporaryDirectory() as name:
            (pathlib.Path(name) / "a").write_text("1")
            assert [p.read_text() for p in pathlib.Path(name).iterdir()] == ["1"]
        with tempfile.NamedTemporaryFile(dir=".") as file:
            open(file.name).read()
    """,
    "seaborn": "import seaborn\nseaborn.boxplot(x=[1, 1, 2, 2], y=[1, 2, 3, 5]);",
    "deprecated": "import warnings\nwarnings.warn('going away', FutureWarning)",
    "progress": "from tqdm.auto import tqdm\nfor _ in tqdm(range(3)): pass",
    "logged": "import logging as l\nl.basicConfig(level='INFO')\nl.info('step 1')",
    "table": "import pandas\npublish_table('t', pandas.DataFrame({'a': [1, 2, 3]}))",
    "workers": """
        import joblib, multiprocessing
        def small(n):
            check.below(f"{n} is small", n, 5)
        def tiny(n):
            check.below(f"{n} is tiny", n, 5)
        multiprocessing.get_context("fork").Pool(2).map(small, [2, 1])
        joblib.Parallel(2)(joblib.delayed(tiny)(n) for n in [4, 3]);
    """,
    "awaits": "import asyncio\ncheck.close('woken', await asyncio.sleep(0.01, 1), 1)",
    "loop": "import asyncio\nasyncio.run(asyncio.sleep(0))\n```\n\n```{code-cell}\n"
    "check.close('a loop follows', await asyncio.sleep(0, 1), 1)",
    "voices": """
        import multiprocessing, threading, time
        for kind in threading.Thread, multiprocessing.get_context("fork").Process:
            speaker = kind(target=print, args=[f"from a {kind.__name__}".upper()])
            speaker.start()
            speaker.join()
        time.sleep(0.5)
    """,
    "idle": "import concurrent.futures as f\nf.ThreadPoolExecutor().submit(abs, 1);",
    "alias": "from __future__ import annotations\nprint('/tmp')\n"
    "close = check.close\nclose('by another name', 1, 1)",
    "draws": "fig, ax = new_figure()\nax.plot([0, 1])\ndisplay('text')",
}
VALUES = """
{eval}`next(n)` and {eval}`next(n)`,[^a]

[^a]: then {eval}`next(n)`

```text
{eval}`next(n)`
```

and {eval}`next(n)`.
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    files = {
        f"terms/{name}.md": entry(title=name, after=cell(code))
        for name, code in CODE.items()
    }
    files["terms/values.md"] = entry(f"{PASSING}\nn = iter(range(9))", after=VALUES)
    files["terms/late.md"] = "\n" + entry(title="late", front="topic: Late")
    return Project(tmp_path_factory.mktemp("red"), files).succeeds()


def test_each_has_its_downloads(project):
    assert {key for key, term in project.terms.items() if term["demo"]} > CODE.keys()
    assert project.read("downloads/table/t.csv") == "a\n1\n2\n3\n"
    assert project.terms["late"]["topic"] == "Late"


def test_what_threads_and_forks_print_is_shown(project):
    assert "FROM A THREAD" in project.read("terms/voices.html")
    assert "FROM A FORKPROCESS" in project.read("terms/voices.html")


@pytest.mark.parametrize(
    ("name", "notice"),
    [
        ("deprecated", "FutureWarning: going"),
        ("progress", "3/3"),
        ("logged", "root:step"),
    ],
)
def test_a_notice_is_in_the_log_and_not_on_the_page(project, name, notice):
    assert re.search(rf"{name}\.md:\d+: .*{notice}", project.log)
    assert notice not in project.read(f"terms/{name}.html")


def test_checks_made_in_workers_are_shown_in_a_fixed_order(project):
    claims = [check["claim"] for check in project.terms["workers"]["checks"][1:]]
    assert claims == ["1 is small", "2 is small", "3 is tiny", "4 is tiny"]


def test_each_value_is_that_of_its_own_place(project):
    values = re.findall(r'class="value">(\d)', project.read("terms/values.html"))
    assert values == ["0", "1", "3", "2"]  # the footnote comes last


def test_scripts_run_one_after_another_in_jupyter(project, tmp_path):
    scripts = [
        project.site / project.terms[name]["demo"] for name in ("alias", "draws")
    ]
    code = f"""
from jupyter_client.manager import run_kernel
with run_kernel() as kernel:
    for script in {[*map(str, scripts)]!r}:
        kernel.execute_interactive(f"%run {{script}}", timeout=120)
"""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True
    )
    assert re.findall(rb"\d of \d checks passed|Error", done.stdout) == [
        b"2 of 2 checks passed",
        b"1 of 1 checks passed",
    ], done.stderr
    plain = subprocess.run(
        [sys.executable, scripts[1]], cwd=tmp_path, capture_output=True
    )
    assert plain.returncode == 0, plain.stderr
    first, *lines = scripts[0].read_text("utf-8").split("\n")
    assert lines[int(re.search(r"\d+", first)[0]) - 1] == "# # alias"

"""Kernels warm up before the build begins, which changes nothing but its time."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from glossary_demos._execution.launch.supply import can_fork
from tests.project import Project, entry

pytestmark = pytest.mark.skipif(not can_fork(), reason="there is no server")
APPLICATION = """
import os, psutil
from sphinx.application import Sphinx
app = Sphinx(".", ".", "_build/html", "_build/doctrees", "html", status=None)
children = psutil.Process().children
"""


def program(project, code):
    """What `code` prints, in a program that has just made a Sphinx application."""
    line = [sys.executable, "-c", APPLICATION + code]
    env = os.environ | {"GLOSSARY_RUNTIME": str(project.folder / "no-runtime")}
    return subprocess.check_output(line, cwd=project.folder, env=env, text=True).split()


def test_only_newer_code_starts_a_server_and_a_build_ends_it(tmp_path):
    project = Project(tmp_path, {"terms/a.md": entry()})
    counts = "print(len(children())); app.build(); print(len(children()))"
    assert program(project, counts) == ["1", "0"]
    project.write({"terms/b.md": "# word\n\nA short definition.\n"})
    assert program(project, counts) == ["0", "0"]


def test_an_application_that_never_builds_leaves_no_server(tmp_path):
    project = Project(tmp_path, {"terms/a.md": entry()})
    code = "(server,) = children(); print(server.pid, server.cwd())"
    pid, scratch = program(project, code)
    assert not Path("/proc", pid).exists()
    assert not Path(scratch).exists()


def test_kernels_get_the_variables_that_hold_when_the_build_begins(tmp_path):
    code = 'import late\ncheck("it is found", late.value == 1)'
    project = Project(tmp_path, {"terms/a.md": entry(code), "lib/late.py": "value = 1"})
    late = """
os.environ["PYTHONPATH"] = os.pathsep.join(["lib", os.environ.get("PYTHONPATH", "")])
app.build()
print(app.statuscode)
"""
    assert program(project, late) == ["0"]
    assert project.terms["a"]["checks"][0]["passed"]

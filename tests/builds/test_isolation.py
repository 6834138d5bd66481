"""Nothing outside a page changes it, and no process outlives a build."""

import json
import signal
import sys
import time
import unicodedata
from contextlib import suppress

import psutil
import pytest

from tests.project import Project, differences, entry

PLOT = """
import matplotlib.pyplot as plt
check("no start-up file ran", "planted" not in globals())
print(1 / 3)
plt.plot([0, 1], label="é")
"""
HANG = """
import pathlib, subprocess, sys
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
pathlib.Path("../started").touch()
check("reached", True)
sum(range(10**13))  # holds the interpreter's lock, and so ignores interrupts
"""
LAUNCHES = pytest.mark.parametrize("fork", ["1", "0"], ids=["forked", "launched"])


def leftovers(project):
    """The build's processes that are still there, after up to ten seconds."""
    for _ in range(100):
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if project.mark in process.environ().get("PATH", ""):
                    found.append(process.cmdline())
        if not found:
            break
        time.sleep(0.1)
    return found


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    files = {"terms/a.md": entry(PLOT, title="café")}
    return Project(tmp_path_factory.mktemp("plain"), files).succeeds().files()


@LAUNCHES
def test_the_users_settings_change_nothing(tmp_path, plain, fork):
    other_python = {"argv": ["false"], "display_name": "x", "language": "python"}
    settings = {
        "terms/matplotlibrc": "lines.linewidth: 9",
        ".rc/matplotlibrc": "axes.grid: True",
        ".rc/profile_default/startup/a.py": "planted = 1",
        ".rc/profile_default/ipython_config.py": "c.InteractiveShell.ast_node_interactivity = 'all'",  # noqa: E501
        ".rc/kernels/python3/kernel.json": json.dumps(other_python),
        ".rc/kernels/glossary-demos/kernel.json": json.dumps(other_python),
    }
    project = Project(tmp_path, {"terms/a.md": entry(PLOT, title="café"), **settings})
    rc = str(tmp_path / ".rc")
    env = dict.fromkeys(["MATPLOTLIBRC", "IPYTHONDIR", "JUPYTER_PATH"], rc)
    env |= {"MPLBACKEND": "Agg", "PYTHONOPTIMIZE": "2", "GLOSSARY_FORK": fork}
    env["PYTHONSTARTUP"] = f"{rc}/profile_default/startup/a.py"
    assert differences(project.succeeds(env=env).files(), plain) == []


def test_a_page_with_bom_crlf_and_split_accents_gives_the_same_site(tmp_path, plain):
    text = unicodedata.normalize("NFD", entry(PLOT, title="café"))
    saved = text.replace("\n", "\r\n").encode("utf-8-sig")
    project = Project(tmp_path / "mes entrées", {"terms/a.md": saved})
    assert differences(project.succeeds().files(), plain) == []


def test_choosing_a_backend_loses_no_figure_and_pages_share_no_state(tmp_path):
    code = """
    import builtins, matplotlib
    matplotlib.use("Agg")
    import matplotlib.pyplot as plt
    check("a fresh process", not hasattr(builtins, "seen"))
    builtins.seen = plt.plot([0, 1])
    """
    files = {f"terms/p{n}.md": entry(code, title=f"p{n}") for n in range(6)}
    project = Project(tmp_path, files).succeeds(env={})
    assert all("figure-1.svg" in project.read(name[:-2] + "html") for name in files)
    assert leftovers(project) == []


@LAUNCHES
def test_a_hanging_cell_is_stopped_with_its_children(tmp_path, fork):
    project = Project(tmp_path, {"terms/a.md": entry(HANG)}, "glossary_timeout = 3")
    assert project.build(env={"GLOSSARY_FORK": fork}) == 1
    assert project.errors("a") == [
        (6, "stopped at the time limit of 3 s a cell (glossary_timeout)")
    ]
    assert leftovers(project) == []


def test_only_named_variables_reach_a_kernel(tmp_path):
    code = "import os\ncheck('clean', 'secret' not in os.environ.values())"
    names = "HOMEBREW_NOTE", "TEMPORAL_KEY", "PATH_TOKEN", "LD_API_KEY", "TMP_PASSWORD"
    project = Project(tmp_path, {"terms/a.md": entry(code)})
    assert project.build(env=dict.fromkeys(names, "secret")) == 0


@pytest.mark.parametrize(("fork", "jobs"), [("1", "1"), ("1", "2"), ("0", "1")])
def test_a_killed_worker_fails_its_entry_and_no_other(tmp_path, fork, jobs):
    files = {"terms/a.md": entry(HANG), "terms/b.md": entry(title="b")}
    project = Project(tmp_path, files, "glossary_workers = 1\nglossary_timeout = 600")
    with project.start("-j", jobs, env={"GLOSSARY_FORK": fork}) as build:
        while not (tmp_path / "started").exists():
            assert build.poll() is None
            time.sleep(0.05)
        children = psutil.Process(build.pid).children()
        helpers = "in_kernel", "resource_tracker"
        (worker,) = (
            c for c in children if not any(h in str(c.cmdline()) for h in helpers)
        )
        assert ("spawn_main" in str(worker.cmdline())) == (fork == "0")
        worker.kill()
        project.log = build.communicate(timeout=60)[0]
    assert build.returncode == 1
    assert project.errors("a") == [
        (1, "the process that ran this entry was killed by signal 9")
    ]
    assert list(project.terms) == ["b"]
    assert leftovers(project) == []


@pytest.mark.skipif(sys.platform != "linux", reason="needs the fork server")
def test_a_killed_server_fails_the_build_and_leaves_nothing(tmp_path):
    project = Project(tmp_path, {"terms/a.md": entry(HANG)}, "glossary_timeout = 600")
    with project.start() as build:
        while not (tmp_path / "started").exists():
            assert build.poll() is None
            time.sleep(0.05)
        children = psutil.Process(build.pid).children()
        (server,) = (c for c in children if "in_kernel" in str(c.cmdline()))
        server.kill()
        project.log = build.communicate(timeout=60)[0]
    assert build.returncode == 1
    assert project.errors("a") == [(6, "the kernel failed: Kernel died")]
    assert leftovers(project) == []


@pytest.mark.skipif(sys.platform != "linux", reason="needs the fork server")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_build_leaves_nothing_and_the_next_is_right(
    request, tmp_path, how
):
    project = Project(tmp_path, {"terms/a.md": entry(HANG)})
    # A shell's background job ignores SIGINT, and a build would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    with project.start() as build:
        while not (tmp_path / "started").exists():
            assert build.poll() is None
            time.sleep(0.05)
        build.send_signal(getattr(signal, how))
        assert "Traceback" not in build.communicate(timeout=30)[0]
    assert build.returncode != 0
    assert leftovers(project) == []
    project.write({"terms/a.md": entry()})
    assert "1 check passed" in project.succeeds().read("terms/a.html")

"""Runs builds and measures them."""

import io
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from statistics import median
from typing import NamedTuple
from unittest.mock import patch

import psutil

from glossary_demos._entry.limits import CELL_SECONDS
from glossary_demos._entry.page import read_page
from glossary_demos._execution.pdf import to_pdf
from glossary_demos._execution.scheduler import Scheduler

_ONE_CHECK = "```{code-cell}\nfrom glossary_demos import check\ncheck('a', True)\n```"

MARK = {"PATH": f"{os.environ['PATH']}{os.pathsep}bench-{os.getpid()}"}


class Build(NamedTuple):
    seconds: float
    ran: list[str] | None
    peak_bytes: int


def build(folder, *options, cold=False, env=(), watch_memory=False):
    for name in ("_build", "_gallery") if cold else ():
        shutil.rmtree(folder / name, ignore_errors=True)
    command = [sys.executable, "-m", "sphinx", "-d", "_build/doctrees", *options]
    log, peak = folder.with_suffix(".log"), 0
    began = time.perf_counter()
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, ".", "_build/html"],
            cwd=folder,
            env=os.environ | MARK | {"PYTHONDONTWRITEBYTECODE": ""} | dict(env),
            stdout=output,
            stderr=subprocess.STDOUT,
        )
        while watch_memory and process.poll() is None:
            peak = max(peak, _memory(process.pid))
            time.sleep(1)
        status = process.wait()  # with a time limit, it would poll every 50 ms
    seconds = time.perf_counter() - began
    if status:
        raise SystemExit(f"the build in {folder} failed:\n{log.read_text()[-3000:]}")
    ran = re.search(r"running \d+ entries:(.*)", log.read_text())
    return Build(seconds, ran and ran[1].split(), peak)


def _memory(pid):
    """Of a process and its descendants, with shared pages counted once."""
    total = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for member in process, *process.children(recursive=True):
            with suppress(psutil.Error):
                info = member.memory_full_info()
                total += getattr(info, "pss", info.uss)
    return total


def leftovers():
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if MARK.items() <= process.environ().items():
                found.append(process.cmdline())
    return found


def medians(repeats, contestants):
    """Each contestant's median time. They take turns, so that drift hits all alike."""
    rounds = [[run().seconds for run in contestants.values()] for _ in range(repeats)]
    return dict(zip(contestants, map(median, zip(*rounds, strict=True)), strict=True))


def floor(pages):
    """The cells' own time, figures included, in one warm process, over the cores."""
    alone = patch.dict(os.environ, OPENBLAS_NUM_THREADS="1")  # as in a kernel
    with alone, multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_run_cells, [pages]) / os.cpu_count()


def kernels(folder, count):
    """The time to start that many kernels on all cores, and make one check in each."""
    folder.mkdir()
    (path := folder / "page.md").write_text(_ONE_CHECK)
    names = list(map(str, range(count)))
    scheduler = Scheduler(folder, CELL_SECONDS)
    began = time.perf_counter()
    scheduler.start(dict.fromkeys(names, (read_page(_ONE_CHECK), path)))
    scheduler.wait()
    seconds = time.perf_counter() - began
    assert not any(scheduler.result(name)[2].problems for name in names)
    return seconds


def _run_cells(pages):
    sys.stdout = io.StringIO()
    os.environ["MPLBACKEND"] = "module://glossary_demos._execution.in_kernel.backend"
    from glossary_demos import style
    from glossary_demos._execution.in_kernel.formats import other_formats
    from glossary_demos.display.output import session

    style.apply()
    session.other_formats = lambda figure, svg: (
        other_formats(figure, svg) | {".pdf": to_pdf(svg)}
    )
    session.show = lambda *shown: None
    exec("\n".join(pages[0]), {"__name__": "__main__"})  # warms up
    began = time.perf_counter()
    for cells in pages:
        exec("\n".join(cells), {"__name__": "__main__"})
    return time.perf_counter() - began

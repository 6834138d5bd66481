"""Starts a page's kernel: an IPython kernel with the site's style and a recorder."""

import gc
import os
import shutil
import sys
from importlib import import_module
from itertools import count
from typing import Any

from glossary_demos._execution.dependencies import PACKAGE
from glossary_demos._execution.in_kernel.tracker import Tracker, compiled

_IMPORTED_LATE = (
    "bdb",
    "IPython.core.logger",
    "numpy.random",
    "tornado.platform.asyncio",
)


def launch(connection_file: str, folder: str) -> None:
    """Become one kernel."""
    _start(_prepare(), connection_file, folder)


def serve(listener: int, scratch: str, rehearses: bool) -> None:
    """Do once all that kernels have in common, then fork one for each request."""
    from glossary_demos._execution.launch.forkserver import Server

    gc.disable()
    kernel = _prepare()
    if rehearses:
        _rehearse()
    forks = count(1)

    def before_fork() -> None:
        if next(forks) == 2 and not rehearses:  # more entries run than were expected
            _rehearse()
        gc.freeze()  # so that collections in a kernel do not copy the shared pages

    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()
    Server(listener, before_fork, lambda request: _start(kernel, *request)).serve()
    shutil.rmtree(scratch, ignore_errors=True)  # in case the build was killed
    os._exit(0)  # the shell would tidy up in that folder


def _prepare() -> Any:
    tracker = Tracker()
    tracker.watch_imports()
    # The debugger is of no use in a build, and takes a sixth of a second to import.
    sys.modules["debugpy"] = None  # type: ignore[assignment]

    import matplotlib.pyplot as plt

    from glossary_demos.display import style

    style.apply()
    plt.close(plt.figure())  # loads the backend before IPython can hook into it

    from glossary_demos._execution.in_kernel.kernel import Kernel
    from glossary_demos._execution.in_kernel.recorder import Recorder

    kernel = Kernel()
    Recorder(kernel.shell, tracker)
    return kernel


def _rehearse() -> None:
    """Import and cache what each kernel and its first figure would."""
    for name in _IMPORTED_LATE:
        import_module(name)

    from glossary_demos.display import figures

    for name in "checks", "frames", "moving", "tables":
        import_module(f"glossary_demos.display.{name}")
    for path in [*PACKAGE.glob("*.py"), *PACKAGE.glob("[!_]*/*.py")]:
        compiled(path.read_bytes(), str(path))  # not imported: a run names what it uses

    figure, axes = figures.new_figure()
    axes.set(xlabel="x", ylabel="y", title="t")
    axes.plot([0, 1], label="$x_1$")
    axes.scatter([0], [0])
    axes.contourf([[0, 1], [1, 2]])
    # A text is measured once in a process, and most ticks read alike in every entry.
    ticks = [*range(-10, 21), *(f"{n / 10:.1f}" for n in range(-10, 31))]
    powers = [rf"$\mathdefault{{10^{{{n}}}}}$" for n in range(-4, 5)]
    axes.set_yticks(range(len(powers)), powers)
    axes.set_xticks(range(len(ticks)), [str(tick).replace("-", "−") for tick in ticks])
    figures.render(figure, "", "", "")


def _start(kernel: Any, connection_file: str, folder: str) -> None:
    os.chdir(folder)
    sys.path.insert(0, folder)
    kernel.serve(connection_file)

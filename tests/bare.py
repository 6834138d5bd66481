"""Runs downloaded scripts and notebooks, each in a fork of this process.

A test starts this where only a reader's libraries are installed, which are imported
once for all. The program NAME runs in the empty folder NAME, and prints to out/NAME.
"""

import gc
import io
import multiprocessing
import os
import runpy
import signal
import sys
import urllib.request  # noqa: F401
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import matplotlib.pyplot  # noqa: F401
import numpy.random  # noqa: F401
from matplotlib.figure import Figure

FORK = multiprocessing.get_context("fork")


def script(path):
    sys.argv = [str(path)]
    runpy.run_path(str(path), run_name="__main__")


def notebook(path):
    """The kernel is a fork too, so Jupyter is given a process that only waits."""
    book = nbformat.read(path, 4)
    client = nbclient.NotebookClient(
        book, kernel_name="waiting", timeout=120, shutdown_kernel="immediate"
    )
    manager = client.create_kernel_manager()
    manager.transport, manager.cache_ports = "ipc", False
    manager.write_connection_file()
    options = ["-f", manager.connection_file]
    kernel = FORK.Process(target=IPKernelApp.launch_instance, args=[options])
    kernel.start()
    try:
        client.execute()
    finally:
        os.kill(kernel.pid, signal.SIGKILL)
    for output in (o for cell in book.cells for o in cell.get("outputs", [])):
        print(output.get("text") or output.data.get("text/html", "")[:8])


def warm_up():
    """Load what any first figure would, and spare the forks a search for garbage."""
    figure = Figure()
    figure.subplots().set_title("$x_1$")
    figure.savefig(io.BytesIO(), format="svg")
    gc.freeze()
    gc.set_threshold(100_000)


def in_its_folder(path):
    Path(path.stem).mkdir()
    with Path("out", path.stem).open("w") as out:
        os.dup2(out.fileno(), 1)
    os.chdir(path.stem)
    (script if path.suffix == ".py" else notebook)(path)


def status(path):
    process = FORK.Process(target=in_its_folder, args=[path])
    process.start()
    process.join()
    return process.exitcode


if __name__ == "__main__":
    paths = [*map(Path, sys.argv[1:])]
    if paths[0].suffix == ".ipynb":
        import ipykernel.debugger  # noqa: F401
        import IPython.core.debugger  # noqa: F401
        import nbclient
        import nbformat
        from ipykernel.kernelapp import IPKernelApp

        nbformat.read(paths[0], 4)  # compiles the schema
    warm_up()
    Path("out").mkdir()
    with ProcessPoolExecutor(2 * os.cpu_count(), FORK) as pool:
        statuses = zip(paths, pool.map(status, paths), strict=True)
    sys.exit(" ".join(f"{path.name} failed" for path, code in statuses if code) or 0)

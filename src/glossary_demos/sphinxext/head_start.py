"""Lets kernels warm up while Sphinx itself still starts, if an entry is likely to run.

A wrong guess costs only time: what runs is decided later, by content.
"""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path
from weakref import WeakKeyDictionary

from sphinx.application import ENV_PICKLE_FILENAME, Sphinx

from glossary_demos._execution.launch.supply import Kernels
from glossary_demos.sphinxext.config import ENTRY_SUFFIXES

_SEVERAL = 2
_waiting: WeakKeyDictionary[Sphinx, Kernels] = WeakKeyDictionary()


def take(app: Sphinx) -> Kernels | None:
    """The kernels for the first build, unless the world may have changed since."""
    kernels = _waiting.pop(app, None)
    if kernels and not kernels.are_recent():
        kernels.close()
        return None
    return kernels


def _likely_runs(app: Sphinx) -> int:
    """How many entries with code are newer than the last build: 0, 1 or several."""
    built = 0.0
    with suppress(OSError):
        built = (app.doctreedir / ENV_PICKLE_FILENAME).stat().st_mtime
    tree = os.walk(app.srcdir / "terms")
    paths = (f"{folder}/{name}" for folder, _, names in tree for name in names)
    return len([*islice((p for p in paths if _has_new_code(p, built)), _SEVERAL)])


def _has_new_code(path: str, built: float) -> bool:
    with suppress(OSError):
        if path.endswith(ENTRY_SUFFIXES) and os.stat(path).st_mtime > built:
            return path.endswith(".ipynb") or b"{code-cell}" in Path(path).read_bytes()
    return False


def setup(app: Sphinx) -> None:
    if expected := _likely_runs(app):
        _waiting[app] = Kernels(expected)

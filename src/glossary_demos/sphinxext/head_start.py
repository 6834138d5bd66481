"""Warms up the kernels while Sphinx starts, if an entry is likely to run.

That is a guess from the files' dates. A wrong one costs time, and nothing else.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from weakref import WeakKeyDictionary

from sphinx.application import Sphinx

from glossary_demos._execution.dependencies import PACKAGE
from glossary_demos._execution.launch.supply import Kernels
from glossary_demos.sphinxext.config import cache_folder

_MARK = "started"
_warm: WeakKeyDictionary[Sphinx, Kernels] = WeakKeyDictionary()


def take(app: Sphinx) -> Kernels | None:
    """The kernels, if any were started. From now on they are the caller's to close."""
    (cache_folder(app) / _MARK).touch()
    return _warm.pop(app, None)


def _edited(folder: str | Path, since: float) -> Iterator[Path]:
    for item in os.scandir(folder):
        if item.is_dir(follow_symlinks=False) and item.name != "__pycache__":
            yield from _edited(item.path, since)
        elif item.is_file() and item.stat().st_mtime > since:
            yield Path(item.path)


def _is_likely(app: Sphinx) -> bool:
    try:
        since = (cache_folder(app) / _MARK).stat().st_mtime
        pages = _edited(app.srcdir / "terms", since)
        return any(_edited(PACKAGE, since)) or any(
            path.suffix != ".md" or b"{code-cell}" in path.read_bytes()
            for path in pages
        )
    except OSError:
        return not (cache_folder(app) / _MARK).exists()


def setup(app: Sphinx) -> None:
    if _is_likely(app):
        _warm[app] = Kernels()

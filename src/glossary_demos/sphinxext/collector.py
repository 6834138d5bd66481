"""Searches only new objects for garbage while a build runs, and none at exit.

A build makes millions of objects and keeps most. At Python's usual rate, the search
takes a fifth of its time, and one more search as Python exits takes a second.
"""

import atexit
import gc

from sphinx.application import Sphinx

_YOUNG_ONLY = 200_000, 2**30, 2**30
_usual = gc.get_threshold()


def _relax(*_: object) -> list[str]:
    gc.set_threshold(*_YOUNG_ONLY)
    return []


def _restore(*_: object) -> None:
    gc.set_threshold(*_usual)
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)


def setup(app: Sphinx) -> None:
    """To be called first: imports and Sphinx's stored environment gain most."""
    _relax()
    app.connect("env-get-outdated", _relax, priority=0)
    app.connect("build-finished", _restore, priority=999)

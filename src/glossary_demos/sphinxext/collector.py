"""Searches only new objects for garbage while a build runs, and none at exit.

A build makes millions of objects and keeps most. At Python's usual rate, the search
takes a fifth of its time, and one more search as Python exits takes a second.
"""

import atexit
import gc

from sphinx.application import Sphinx

_YOUNG_ONLY = 200_000, 2**30, 2**30


def setup(app: Sphinx) -> None:
    usual: list[tuple[int, int, int]] = []

    def begin(*_: object) -> list[str]:
        usual.append(gc.get_threshold())
        if usual[-1][0]:  # 0 turns the search off
            gc.set_threshold(*_YOUNG_ONLY)
        return []

    def end(*_: object) -> None:
        while usual:
            gc.set_threshold(*usual.pop())
        atexit.unregister(gc.freeze)
        atexit.register(gc.freeze)

    app.connect("env-get-outdated", begin, priority=0)
    app.connect("build-finished", end, priority=999)

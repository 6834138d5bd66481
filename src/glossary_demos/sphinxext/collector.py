"""Searches only new objects for garbage while Sphinx starts or builds, none at exit.

A build makes millions of objects and keeps most. At Python's usual rate, the search
takes a fifth of its time, and one more search as Python exits takes a second.
"""

import atexit
import gc
from functools import partial

from sphinx.application import Sphinx

# New objects between searches. Loading modules and the last build leaves no garbage.
_STARTING, _BUILDING = 2_000_000, 200_000
_NEVER = 2**30


def setup(app: Sphinx) -> None:
    usual: list[tuple[int, int, int]] = []

    def relax(new_objects: int, *_: object) -> list[str]:
        usual.append(gc.get_threshold())
        if usual[-1][0]:  # 0 turns the search off
            gc.set_threshold(new_objects, _NEVER, _NEVER)
        return []

    def restore(*_: object) -> None:
        if not gc.get_freeze_count():  # what a caller has frozen stays so
            # All now count as old. Else the usual rate would search them at once.
            gc.freeze()
            gc.unfreeze()
        while usual:
            gc.set_threshold(*usual.pop())
        atexit.unregister(gc.freeze)
        atexit.register(gc.freeze)

    relax(_STARTING)
    app.connect("builder-inited", restore, priority=0)
    app.connect("env-get-outdated", partial(relax, _BUILDING), priority=0)
    app.connect("build-finished", restore, priority=999)

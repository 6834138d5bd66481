"""Runs an entry's checks and `{eval}` values in this process, without its figures."""

import ast
import sys
import time
import warnings
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

import numpy as np

from glossary_demos._entry.page import read_page
from glossary_demos._entry.program import Program, check_calls, split_format
from glossary_demos._execution.in_browser.cells import NoMatplotlib
from glossary_demos.display.inert import NotDrawn
from glossary_demos.display.numbers import for_people
from glossary_demos.display.output import session
from tools.audit.flow import Flow
from tools.entry import TERMS


def is_seeding(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func).endswith("default_rng")


def _statements(page):
    """Each statement of the cells, and for each `{eval}` role a call of `_eval`."""
    for cell in Program(page).on_page:
        if not cell.is_code:
            expression, spec = split_format(cell.source)
            cell = replace(cell, source=f"_eval(({expression}), {spec!r})")
        yield from cell.tree().body


class Replay:
    """`steps` are the page's statements, less those that only feed its figures.

    `checks` are those of the page's own seed, and `seconds` what each step took.
    """

    def __init__(self, name, folder=TERMS):
        self.name, self.path = name, folder / f"{name}.md"
        page = read_page(self.path.read_text("utf-8-sig"))
        if page.problems:
            raise ValueError(f"{self.path}: {page.problems}")
        self.steps = [*_statements(page)]
        nodes = [node for step in self.steps for node in ast.walk(step)]
        self.check_calls = check_calls(nodes)
        for node in filter(is_seeding, nodes):
            node.args = [ast.Call(ast.Name("_reseed", ast.Load()), node.args, [])]
        self.codes = [self.compile([step]) for step in self.steps]
        self._prune()
        nodes = (node for step in self.steps for node in ast.walk(step))
        self.is_random = any(map(is_seeding, nodes))

    def compile(self, statements):
        module = ast.fix_missing_locations(ast.Module(statements, []))
        return compile(module, self.path, "exec")

    @contextmanager
    def scope(self, seed=None, stop_at_failure=False):
        """Fresh names for a run, with the page's own seed or one derived from it."""
        values = []
        quiet = {"show": lambda *shown: None, "draws": False, "checks": []}
        with (
            patch.multiple(session, stop_at_failure=stop_at_failure, **quiet),
            patch.object(sys, "meta_path", [NoMatplotlib(), *sys.meta_path]),
            warnings.catch_warnings(action="error"),
        ):
            try:
                yield {
                    "__name__": "__main__",
                    "print": lambda *shown, **options: None,
                    "_reseed": lambda own=0: own if seed is None else [own, seed],
                    "_eval": lambda *role: values.append(for_people(*role)),
                    "_values": values,
                }
            finally:
                for name, module in [*sys.modules.items()]:
                    if name.startswith(("matplotlib", "mpl_toolkits")) and isinstance(
                        module.__spec__.loader, NoMatplotlib
                    ):
                        del sys.modules[name]

    def run(self, seed=None, stop_at_failure=False):
        """The checks made."""
        with self.scope(seed, stop_at_failure) as scope:
            for code in self.codes:
                exec(code, scope)
            return session.checks

    def _trial(self, indices):
        """What some of the steps show, and what each of them costs and does."""
        seconds, roots, generators, undrawn = {}, [], set(), set()
        with self.scope() as scope:
            for i in indices:
                shown = len(session.checks) + len(scope["_values"])
                began = time.process_time()
                try:
                    exec(self.codes[i], scope)
                except (NotDrawn, NameError) as error:
                    checks = {*ast.walk(self.steps[i])} & {*self.check_calls}
                    if checks or not (undrawn or isinstance(error, NotDrawn)):
                        raise
                    undrawn.add(i)
                    continue
                seconds[i] = time.process_time() - began
                if len(session.checks) + len(scope["_values"]) > shown:
                    roots.append(i)
                generators |= {
                    name
                    for name, value in scope.items()
                    if isinstance(value, np.random.Generator)
                }
            return (session.checks, scope["_values"]), seconds, roots, generators

    def _prune(self):
        """Drop what nothing shown depends on, if a run confirms that."""
        whole, seconds, roots, generators = self._trial(range(len(self.steps)))
        kept = sorted(Flow(self.steps, self.codes, generators).behind(roots))
        try:
            shown, spent, *_ = self._trial(kept)
        except Exception:
            shown = None
        self.flow_is_known = shown == whole
        seconds = spent if self.flow_is_known else seconds
        self.steps = [self.steps[i] for i in seconds]
        self.codes = [self.codes[i] for i in seconds]
        self.seconds = [*seconds.values()]
        self.checks = whole[0]

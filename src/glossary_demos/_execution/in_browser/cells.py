"""Runs a reader's cells from a fresh state, and reports what each one does."""

import ast
import builtins
import contextvars
import io
import json
import linecache
import os
import shutil
import sys
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module, invalidate_caches
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from glossary_demos._entry import payloads
from glossary_demos.display import inert

MAX_CHARACTERS, MAX_ROWS = 10_000, 100
PROJECT = Path("/project")
# What a cell is likely to assign to, and what is too slow to import anew for each run.
_KEPT = ["builtins", "math", "random", "numpy", "numpy.linalg", "numpy.random"]
_ADDERS = {"add", "append", "extend", "insert", "setdefault", "update"}


class NoMatplotlib(Loader):
    """Makes every part of Matplotlib importable, and inert."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        ours = name.partition(".")[0] in ("matplotlib", "mpl_toolkits")
        return ModuleSpec(name, self, is_package=True) if ours else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(
            __getattr__=inert.Inert().__getattr__, subplots=inert.subplots
        )


class Report(io.TextIOBase):
    """What one cell prints and checks, sent as it happens and up to a limit."""

    def __init__(self, send: Callable[[str], None], cell: int) -> None:
        self._send, self._cell = send, cell
        self.characters = self.passed = self.failed = 0
        self.failures: set[payloads.Check] = set()
        self._skipped: set[int] = set()

    def send(self, kind: str, **fields: object) -> None:
        self._send(json.dumps({"kind": kind, "cell": self._cell, **fields}))

    def write(self, text: str) -> int:
        room = MAX_CHARACTERS - self.characters
        self.characters += len(text)
        if text and room > 0:
            self.send("text", text=text[:room])
        if 0 <= room < len(text):
            self.send("note", text=f"Output ends after {MAX_CHARACTERS:,} characters.")
        return len(text)

    def skip(self, line: int) -> inert.Inert:
        if line not in self._skipped:
            self._skipped.add(line)
            self.send("note", text=f"Line {line} needs Matplotlib, and was skipped.")
        return inert.Inert()

    def show(self, item: payloads.Payload, files: object = None) -> None:
        if not isinstance(item, payloads.Check):
            return
        self.passed += item.passed
        self.failed += not item.passed
        if not item.passed:
            self.failures.add(item)
        # Counted apart, so that no number of passes hides a failure.
        count = self.passed if item.passed else self.failed
        if count <= MAX_ROWS:
            shown = "claim", "passed", "evidence", "sample", "line"
            self.send("check", **{name: getattr(item, name) for name in shown})
        elif count == MAX_ROWS + 1:
            verdict = "passed" if item.passed else "failed"
            self.send("note", text=f"Only {MAX_ROWS} checks that {verdict} are listed.")


class Interpreter:
    """One for each worker. `send` takes each event as JSON."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        sys.meta_path.insert(0, NoMatplotlib())
        sys.stdin = io.StringIO()
        self._path = sys.path.copy()
        self._kept = [(vars(m), vars(m).copy()) for m in map(import_module, _KEPT)]

    def run(self, cells: Sequence[str], folder: str, files: Mapping[str, Any]) -> None:
        """Run `cells` in `folder` of a project that holds `files`, until an error."""
        self._forget()
        (PROJECT / folder).mkdir(parents=True)
        for name, content in files.items():
            (PROJECT / name).parent.mkdir(parents=True, exist_ok=True)
            (PROJECT / name).write_bytes(content)
        os.chdir(PROJECT / folder)
        sys.path = [str(PROJECT / folder), *self._path]
        invalidate_caches()
        try:
            with warnings.catch_warnings(action="default"):
                # NumPy keeps its print options and error handling in the context.
                contextvars.Context().run(self._run_cells, cells)
        finally:
            for names, originals in self._kept:
                names.update(originals)

    def _forget(self) -> None:
        """Drop the last run's files, and its copy of the package and the project."""
        os.chdir("/")
        shutil.rmtree(PROJECT, ignore_errors=True)
        for name, module in list(sys.modules.items()):
            file = getattr(module, "__file__", None) or ""
            ours = name.startswith("glossary_demos") or file.startswith(f"{PROJECT}/")
            if ours and module not in (inert, payloads):  # their classes are used here
                del sys.modules[name]

    def _run_cells(self, cells: Sequence[str]) -> None:
        session = import_module("glossary_demos.display.output").session
        session.draws = session.stop_at_failure = False
        main = sys.modules["__main__"] = ModuleType("__main__")
        vars(main).update(__builtins__=builtins, display=_display)
        names = [f"<cell {number}>" for number in range(1, len(cells) + 1)]
        for number, (name, source) in enumerate(zip(names, cells, strict=True)):
            report, error = Report(self._send, number), None
            session.show, session.checks = report.show, []
            vars(main).update(__skip__=report.skip, __not_drawn__=inert.NotDrawn)
            report.send("start")
            with redirect_stdout(report), redirect_stderr(report):
                try:
                    _execute(source, name, vars(main))
                except BaseException as caught:
                    error = _describe(caught, names)
            # A check that could not be made has failed, even if its error was caught.
            for check in session.checks:
                if not check.passed and check not in report.failures:
                    report.show(check)
            report.send("end", passed=report.passed, failed=report.failed, error=error)
            if error:
                return


class _Skippable(ast.NodeTransformer):
    """Skips a statement that computes with what was not drawn, such as the points of
    a contour, and makes inert what it would have assigned."""

    def visit_Assign(self, node: ast.Assign) -> ast.Try:
        return self._guard(node, node.targets)

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        call = node.value
        # A list that silently lacked an item could give a false verdict.
        if not isinstance(call, ast.Call) or getattr(call.func, "attr", "") in _ADDERS:
            return node
        return self._guard(node, [ast.Name("__skipped__", ast.Store())])

    def _guard(self, node: ast.stmt, targets: list[ast.expr]) -> ast.Try:
        skip = ast.Call(
            ast.Name("__skip__", ast.Load()), [ast.Constant(node.lineno)], []
        )
        error = ast.Name("__not_drawn__", ast.Load())
        handler = ast.ExceptHandler(error, None, [ast.Assign(targets, skip)])
        return ast.copy_location(ast.Try([node], [handler], [], []), node)


def _execute(source: str, name: str, scope: dict[str, Any]) -> None:
    """As in a notebook, a last expression is shown unless a semicolon follows it."""
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    tree = ast.parse(source, name)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr) and not source.rstrip().endswith(";"):
        kept = ast.Assign([ast.Name("__last__", ast.Store())], last.value)
        tree.body[-1] = ast.copy_location(kept, last)
    tree = ast.fix_missing_locations(_Skippable().visit(tree))
    exec(compile(tree, name, "exec"), scope)
    value = scope.pop("__last__", None)
    if not isinstance(value, inert.Inert | None):
        _display(value)


def _display(*values: object) -> None:
    print(*map(repr, values), sep="\n")


def _describe(error: BaseException, names: list[str]) -> dict[str, Any]:
    """The message, and the cell and line of the last calls that led to it."""
    account = traceback.TracebackException.from_exception(error, lookup_lines=False)
    places = [(frame.filename, frame.lineno) for frame in account.stack]
    message = "".join(account.format_exception_only()).strip()
    message = message.removeprefix(f"{type(error).__module__}.")
    if isinstance(error, SyntaxError) and error.filename in names:
        places.append((error.filename, error.lineno or 1))
        message = f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, ModuleNotFoundError):
        message = (
            f"ModuleNotFoundError: there is no module {error.name!r} here, only NumPy, "
            "glossary_demos and most of the standard library"
        )
    ours = [(names.index(file), line) for file, line in places if file in names]
    return {"message": message[:2000], "places": list(dict.fromkeys(ours))[-4:]}

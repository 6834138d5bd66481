"""Runs inside a page's kernel, and records what its cells did."""

import ast
import json
import os
import pickle
import re
import sys
import threading
import traceback
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

from IPython.core.interactiveshell import ExecutionInfo, ExecutionResult
from matplotlib.figure import Figure

from glossary_demos._entry import payloads
from glossary_demos._entry.limits import OUTPUT_LIMIT, TOO_MUCH_OUTPUT
from glossary_demos._execution import blobs
from glossary_demos._execution.in_kernel import backend, formats
from glossary_demos._execution.in_kernel.messages import Messages
from glossary_demos._execution.in_kernel.stragglers import finish
from glossary_demos._execution.in_kernel.tracker import Tracker
from glossary_demos.display.numbers import for_people
from glossary_demos.display.output import MAILBOX, calling_line, post, session

_MOST_NOTICES = 20
_Roles = list[tuple[int, str, str]]


class OutputLimitError(BaseException):
    """Not an Exception, so that a cell's `except Exception` lets it through."""


class Recorder(ast.NodeTransformer):
    """Each cell arrives under a comment, `#N`, that gives its line in the program."""

    def __init__(self, shell: Any, tracker: Tracker) -> None:
        self.shell, self.tracker = shell, tracker
        self.line = self.size = 0
        self.completed: list[int] = []
        self.problems: list[tuple[int, str]] = []
        self.notices: dict[str, int] = {}
        self.values: list[str] = []
        self.downloads: dict[str, str] = {}
        shell.ast_transformers.append(self)
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)
        shell.user_ns_hidden["_recorder"] = shell.user_ns["_recorder"] = self
        session.show, session.stop_at_failure = self._show, False
        session.other_formats = formats.other_formats
        formatter = shell.display_formatter.ipython_display_formatter
        formatter.for_type(Figure, backend.publish)

    def begin(self, store: str, mailbox: str, plan: dict[int, _Roles]) -> None:
        """Start to watch. Called from the shell, whose thread the hooks belong to.

        `plan` has each cell's line, with the `{eval}` roles that follow that cell.
        """
        self.store, self.mailbox, self.plan = Path(store), Path(mailbox), plan
        self.pid, os.environ[MAILBOX] = os.getpid(), mailbox
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=lambda: setattr(session, "show", post))
        self.shell.display_pub.register_hook(self._count_message)
        self.messages = Messages(self.mailbox / "log", self._complain, self.count)
        sys.stdout, sys.stderr = _Counted(sys.stdout, self), self.messages
        warnings.simplefilter("default")
        warnings.simplefilter("ignore", ResourceWarning)  # timed by the collector
        warnings.showwarning = self.messages.warn
        self.threads = set(threading.enumerate())
        self.tracker.watch_files(self.store, self.mailbox)

    def _evaluate(self, roles: _Roles) -> None:
        """Keep the text of each `{eval}` role, given its line, code and format."""
        for line, expression, spec in roles:
            self.line = line
            try:
                tree = ast.increment_lineno(
                    ast.parse(expression, mode="eval"), line - 1
                )
                value = eval(compile(tree, "<eval>", "eval"), self.shell.user_ns)
                self.values.append(for_people(value, spec))
            except Exception as error:
                self._blame(error)

    def report(self) -> None:
        self.line = 1
        if not self.problems:
            finish(self.threads)
        self._collect()
        report = {
            "completed": self.completed,
            "problems": self.problems,
            "notices": [(line, text) for text, line in self.notices.items()],
            "checks": [payloads.encode(check) for check in session.checks],
            "values": self.values,
            "downloads": self.downloads,
            "used": self.tracker.report(),
        }
        (self.mailbox / "report").write_text(json.dumps(report))

    def count(self, size: int) -> None:
        before, self.size = self.size, self.size + size
        if self.size > OUTPUT_LIMIT:
            if before <= OUTPUT_LIMIT:
                self._complain(TOO_MUCH_OUTPUT)
            self.size = 0  # leaves room for the error itself
            raise OutputLimitError

    def visit_Module(self, node: ast.Module) -> ast.Module:
        """Number the code as the program does, so that every frame knows its line."""
        return ast.increment_lineno(node, max(self.line - 2, 0))

    def _before_cell(self, info: ExecutionInfo) -> None:
        marker = re.match(r"(?:%%.*\n)?#(\d+)\n", info.raw_cell or "")
        self.line = int(marker[1]) if marker else 0

    def _after_cell(self, result: ExecutionResult) -> None:
        error: BaseException | None = result.error_before_exec or result.error_in_exec
        cell = self.line
        try:
            self._collect()
            if error is None:
                backend.show()
                self.completed.append(cell)
                self._evaluate(self.plan.pop(cell, []))
        except Exception as late_error:
            error = error or late_error
        if error is not None and not isinstance(error, OutputLimitError):
            self._blame(error)
        if error is not None or not self.plan:
            self.report()

    def _blame(self, error: BaseException) -> None:
        lines = [
            line
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_globals is self.shell.user_ns
            # The code after a `%time` has lost its place.
            and (line >= self.line or not frame.f_code.co_filename.startswith("<timed"))
        ]
        cause = f"{type(error).__name__}: {error}"
        self.problems.append(([self.line, *lines][-1], cause))

    def _collect(self) -> None:
        """Take in what the entry's other processes and its libraries had to say."""
        for notice in self.messages.drain():
            if len(self.notices) < _MOST_NOTICES:
                self.notices.setdefault(notice, self.line)
        mail = []
        for path in self.mailbox.glob("*.mail"):
            mail.append(pickle.loads(path.read_bytes()))
            path.unlink()
        for item, files, source in sorted(mail, key=lambda letter: repr(letter[0])):
            in_script = source in ("<string>", "<stdin>") or Path(source).is_file()
            if isinstance(item, tuple):
                self.problems.append(item)
            elif isinstance(item, payloads.Check):
                session.record(replace(item, line=self.line) if in_script else item)
            elif isinstance(item, payloads.Figure):
                self._complain("publish a figure from its cell, not from a worker")
            else:
                self._show(item, files)

    def _show(self, payload: payloads.Payload, files: payloads.Files) -> None:
        self.downloads |= blobs.put(self.store, files)
        self.shell.display_pub.publish({payloads.MIME: payloads.encode(payload)})

    def _count_message(self, message: dict[str, Any]) -> dict[str, Any]:
        self.count(len(str(message["content"])))
        return message

    def _complain(self, message: str) -> None:
        line = calling_line()  # 1, the kernel's own command, if no cell is running
        problem = line if line > 1 else self.line, message
        if os.getpid() == self.pid:
            self.problems.append(problem)
        else:
            post(problem, {})


class _Counted:
    """A stream whose output counts towards the page's limit."""

    def __init__(self, stream: TextIO, recorder: Recorder) -> None:
        self._stream, self._recorder = stream, recorder

    def write(self, text: str) -> int:
        self._recorder.count(len(text))
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

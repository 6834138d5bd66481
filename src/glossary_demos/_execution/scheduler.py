"""Runs side by side the pages whose stored run is not known to be fresh."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from glossary_demos._entry.page import Page, Problem
from glossary_demos._entry.program import Program
from glossary_demos._execution.client import run_page
from glossary_demos._execution.launch.supply import Kernels, can_fork, cpus
from glossary_demos._execution.run import Run
from glossary_demos._execution.store import Freshness, Store
from glossary_demos._execution.verdict import without_removed_output
from glossary_demos._execution.workers import Workers


class Scheduler:
    """For one build. With `workers` 0, their number follows the CPUs it may use.

    Without `kernels` that are warming up already, it starts its own when one is due.
    """

    def __init__(
        self,
        folder: Path,
        seconds: int,
        workers: int = 0,
        kernels: Kernels | None = None,
    ) -> None:
        self.store, self.workers = Store(folder, seconds), workers
        self.fresh = Freshness(self.store)
        self.due: list[str] = []
        self._kernels = kernels
        self._pages: dict[str, tuple[Page, Program, str]] = {}

    def start(self, pages: Mapping[str, tuple[Page, Path]]) -> None:
        jobs = []
        for name, (page, path) in pages.items():
            program = Program(page)
            key = self.store.key(program, path)
            self._pages[name] = page, program, key
            if page.problems or not program.steps:
                continue
            stored = self.store.load(name, key)
            if not (stored and self.fresh.of_run(stored)):
                self.due.append(name)
                jobs.append((name, program, path))
        if jobs:
            self._kernels = self._kernels or Kernels(len(jobs))
            self._workers = Workers(
                [partial(_run, self.store, self._kernels.scratch, *j) for j in jobs],
                self.workers or cpus() + (cpus() > 1),  # a spare fills the waits
                "fork" if can_fork() else "spawn",
                _lost,
            )

    def result(self, name: str) -> tuple[Page, Program, Run]:
        """Wait for a page's run, once. Its messages have the page's lines."""
        page, program, key = self._pages.pop(name)
        if page.problems or not program.steps:
            return page, program, Run(problems=page.problems)
        news = self._workers.result(self.due.index(name)) if name in self.due else Run()
        gone = Run(
            problems=[Problem(1, "another build changed the cache; build again")]
        )
        run = news if news.problems else self.store.load(name, key) or gone

        run = without_removed_output(page, run)
        problems = [*map(program.on_its_page, run.problems)]
        notices = [*map(program.on_its_page, news.notices)]
        return page, program, replace(run, problems=problems, notices=notices)

    def wait(self) -> None:
        """Finish every run and stop the workers, so that the caller can fork."""
        for index in range(len(self.due)):
            self._workers.result(index)
        self.close()

    def close(self) -> None:
        if self.due:
            self._workers.close()
        if self._kernels:
            self._kernels.close()


def _run(store: Store, scratch: Path, name: str, program: Program, path: Path) -> Run:
    """In a worker: store a good run, and return only what the build must say."""
    os.environ["JUPYTER_PATH"] = str(scratch)
    os.environ["IPYTHONDIR"] = str(scratch / "ipython")
    run = run_page(program, path, store.seconds, store.blobs, scratch)
    if not run.problems:
        store.save(name, store.key(program, path), run)
    return Run(notices=run.notices, problems=run.problems)


def _lost(status: int) -> Run:
    cause = f"was killed by signal {-status}" if status < 0 else "crashed"
    return Run(problems=[Problem(1, f"the process that ran this entry {cause}")])

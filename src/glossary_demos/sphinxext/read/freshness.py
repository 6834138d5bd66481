"""Decides which pages are out of date, and starts the entries among them."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from glossary_demos._entry.ipynb import read_entry
from glossary_demos._execution.scheduler import Scheduler
from glossary_demos._execution.store import Freshness
from glossary_demos.sphinxext import head_start
from glossary_demos.sphinxext.config import ENTRY_SUFFIXES, cache_folder, is_entry
from glossary_demos.sphinxext.domain.catalogue import Document, catalogue, entry_of
from glossary_demos.sphinxext.read import parser
from glossary_demos.sphinxext.read.failures import fail

_logger = logging.getLogger(__name__)


class _Reading:
    """The scheduler of one build, from finding outdated pages to the last page read."""

    scheduler: Scheduler

    def outdated(self, app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
        """The pages whose files changed, going by content and not by date."""
        known = catalogue(env).documents.values()
        settings = app.config.glossary_timeout, app.config.glossary_workers
        self.scheduler = Scheduler(cache_folder(app), *settings, head_start.take(app))
        return [page.docname for page in known if not self._is_fresh(env, page)]

    def _is_fresh(self, env: BuildEnvironment, page: Document) -> bool:
        fresh = self.scheduler.fresh
        moved = page.entry and str(env.doc2path(page.docname)) not in page.sources
        if moved or not fresh.of_files(page.sources):
            return False
        if not page.entry or page.entry.is_plain:
            return True
        run = self.scheduler.store.load(page.docname)
        return bool(run and run.stamp == page.entry.stamp and fresh.of_run(run))

    def start(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        pages = {}
        for docname in list(filter(is_entry, docnames)):
            path = Path(env.doc2path(docname))
            self.scheduler.fresh.digest(str(path))  # first, so a later edit is noticed
            try:
                text = path.read_text(encoding=app.config.source_encoding)
            except UnicodeDecodeError as error:
                line = error.object.count(b"\n", 0, error.start) + 1
                _drop(app, docname, docnames, line, "save the page as UTF-8")
                continue
            if path.suffix in ENTRY_SUFFIXES:
                pages[docname] = read_entry(text, path), path
            else:
                _drop(app, docname, docnames, 1, "an entry is a .md or .ipynb file")
        self.scheduler.start(pages)
        due = self.scheduler.due
        _logger.info("running %d entries: %s", len(due), " ".join(due))
        docnames.sort(key={*due}.__contains__)  # the others are read while these run
        if app.parallel > 1:
            self.scheduler.wait()

    def verify(self, app: Sphinx, env: BuildEnvironment) -> None:
        """No run may rest on a file that has changed since, as by another entry."""
        self.stop()
        if not self.scheduler.due:
            return
        store = self.scheduler.store
        now = Freshness(store).digest
        entries = filter(is_entry, env.found_docs)
        runs = {name: store.load(name) for name in sorted(entries)}
        for name, run in runs.items():
            used = run.files if run and run.stamp == _stamp(env, name) else {}
            for path in (path for path, then in used.items() if now(path) != then):
                cause = "changed during the build; does another entry write to it?"
                fail(name, 1, f"{Path(path).name} {cause}")
        store.prune(runs)

    def stop(self, *_: object) -> None:
        if hasattr(self, "scheduler"):
            self.scheduler.close()


def _stamp(env: BuildEnvironment, docname: str) -> str:
    return entry.stamp if (entry := entry_of(env, docname)) else ""


def _drop(app: Sphinx, docname: str, docnames: list[str], line: int, why: str) -> None:
    """Leave out a file that Sphinx would crash on, or would run unguarded."""
    fail(docname, line, why)
    docnames.remove(docname)
    app.emit("env-purge-doc", app.env, docname)
    app.env.clear_doc(docname)
    app.env.found_docs.discard(docname)


def setup(app: Sphinx) -> None:
    reading = _Reading()
    parser.register(app, lambda: reading.scheduler)
    app.connect("env-get-outdated", reading.outdated)
    app.connect("env-before-read-docs", reading.start, priority=900)
    app.connect("env-updated", reading.verify)
    app.connect("build-finished", reading.stop)

"""Fails the build, with or without `-W`, and again next time until it is mended.

Sphinx warns about a page only while it reads it. So the pages that drew a warning
are noted on disk, and the next build reads them again.
"""

import json
import logging
import re
from contextlib import suppress
from pathlib import Path

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging as sphinx_logging

from glossary_demos._execution.blobs import write_whole
from glossary_demos._execution.dependencies import (
    code_digests,
    digest,
    installed_versions,
)
from glossary_demos.sphinxext import translation
from glossary_demos.sphinxext.config import is_entry

_logger = sphinx_logging.getLogger(__name__)
_EVERY_PAGE = "*"


def fail(docname: str | None, line: int | None, message: str) -> None:
    """Report a fault. The build goes on, to find the others, and then exits with 1."""
    _logger.error("%s", message, location=(docname, line) if docname else None)


def line_of(node: nodes.Element) -> int | None:
    """MyST gives an inline node its paragraph's first line; count on from there."""
    line = get_source_line(node)[1]
    if line and isinstance(node.parent, nodes.paragraph):
        before = node.parent.children[: node.parent.index(node)]
        return line + sum(sibling.astext().count("\n") for sibling in before)
    return line


class _Watcher(logging.Handler):
    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.app = app
        self.unsettled: set[str] = set()
        self.note = Path(app.doctreedir, "glossary", "unsettled.json")

    def emit(self, record: logging.LogRecord) -> None:
        kind, subkind = getattr(record, "type", ""), getattr(record, "subtype", "")
        suppressed = self.app.config.suppress_warnings
        if sphinx_logging.is_suppressed_warning(kind, subkind, suppressed):
            return
        docname = self._page(getattr(record, "location", None) or record.getMessage())
        self.unsettled.add(docname)
        if record.name == _logger.logger.name or is_entry(docname):
            self.app.statuscode = 1

    def _page(self, location: object) -> str:
        """Sphinx locates by a node, a (docname, line), a docname or "path:line"."""
        if isinstance(location, nodes.Node):
            location = sphinx_logging.get_node_location(location)
        place = str(location[0] if isinstance(location, tuple) else location)
        path = re.split(r":\d*(?::|$)", place)[0]
        docname = self.app.env.path2doc(path) or path
        return docname if docname in self.app.env.found_docs else _EVERY_PAGE

    def begin(self, app: Sphinx, env: BuildEnvironment, *_: object) -> set[str]:
        """Name the pages to read again. Until this build ends, that is all of them."""
        logging.getLogger(sphinx_logging.NAMESPACE).addHandler(self)
        own_code = code_digests("_entry", "display", "sphinxext")
        target = [app.builder.name, str(app.outdir), app.config.glossary_topics]
        target += [app.config.language, *map(digest, translation.files(app))]
        works = sorted(path.name for path in app.srcdir.glob("*.bib"))
        self.setting = repr([installed_versions(), own_code, target, works])
        setting, pages = None, []
        with suppress(OSError, ValueError, TypeError):
            setting, pages = json.loads(self.note.read_bytes())
        self.note.unlink(missing_ok=True)
        self.unsettled.clear()
        if setting != self.setting or not env.found_docs.issuperset(pages):
            return env.found_docs
        return set(pages)

    def end(self, app: Sphinx, crash: Exception | None) -> None:
        logging.getLogger(sphinx_logging.NAMESPACE).removeHandler(self)
        if crash is None:
            note = [self.setting, sorted(self.unsettled)]
            write_whole(self.note, json.dumps(note).encode())


def setup(app: Sphinx) -> None:
    watcher = _Watcher(app)
    app.connect("env-get-outdated", watcher.begin, priority=100)
    app.connect("build-finished", watcher.end, priority=900)

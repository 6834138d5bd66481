"""Run it here: marks the cells that a reader can run, and puts Python on the site."""

import io
import json
import zipfile
from hashlib import sha256
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from glossary_demos import runtime
from glossary_demos._entry import portability
from glossary_demos._execution.dependencies import PACKAGE, digest, edits
from glossary_demos.sphinxext.config import is_site
from glossary_demos.sphinxext.domain.catalogue import catalogue, entry_of
from glossary_demos.sphinxext.export.derived import is_current
from glossary_demos.sphinxext.export.manifest import write
from glossary_demos.sphinxext.html.templating import part
from glossary_demos.sphinxext.nodes import is_cell, marked

logger = logging.getLogger(__name__)

FOLDER = "_static/python"
_PORTABLE = "glossary-portable"
_WORKER = Path(__file__).with_name("static") / "run-worker.js"


def _cells(doctree: nodes.document) -> list[nodes.Element]:
    return [n for n in marked(doctree, "cell") if is_cell(n)]


def _judge(app: Sphinx, doctree: nodes.document) -> None:
    """Note whether a browser could run the page, whatever this build is making."""
    entry, cells = catalogue(app.env).current.entry, _cells(doctree)
    if not entry or not entry.checks or entry.withheld or len(cells) != len(entry.code):
        return
    figures = [bool(marked(cell, "plot")) for cell in cells]
    modules = [
        (app.srcdir / path).read_bytes()
        for path in entry.published
        if path.endswith(".py")
    ]
    code = list(zip(entry.code, figures, strict=True))
    libraries = sorted(entry.libraries.keys() - {"numpy", "matplotlib"})
    libraries += ["IPython"] * entry.is_timed
    if lacking := [*libraries, *portability.needs(code, modules)]:
        logger.info("%s cannot run in a page: it needs %s", entry.key, lacking[0])
    else:
        app.env.metadata[app.env.docname][_PORTABLE] = True


class _Site:
    """Whether the site of one build has Python, which is decided once."""

    manifest = ""
    """What the worker is to load. It is empty if no page has a button."""

    def decide(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Name the pages to write again, as when Python has come or gone."""
        if not is_site(app.builder):
            return []
        pages = [name for name, data in env.metadata.items() if _PORTABLE in data]
        self.manifest = _manifest() if pages and runtime.is_fetched() else ""
        if pages and not self.manifest:
            logger.info("no Run button: 'python -m %s' adds it", runtime.__name__)
        last = Path(app.outdir, FOLDER, "runtime.json")
        before = last.read_text("utf-8") if last.is_file() else ""
        return [] if before == self.manifest else pages

    def mark(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        entry = entry_of(app.env, docname)
        if not (self.manifest and entry and _PORTABLE in app.env.metadata[docname]):
            return
        for cell in _cells(doctree):
            cell["classes"].append("live")
        page = {
            "worker": json.loads(self.manifest)["worker"],
            "folder": docname.rpartition("/")[0],
            "files": entry.published,
        }
        doctree += part(app.builder, docname, "run.html", page=page)

    def publish(self, app: Sphinx, crash: Exception | None) -> None:
        if crash or not self.manifest:
            return
        for name in runtime.FILES:
            file, path = runtime.folder() / name, f"{FOLDER}/{runtime.NAME}/{name}"
            if not is_current(app, [path], edits([file])):
                write(app, path, file.read_bytes())
        files, path = _package_files(), f"{FOLDER}/glossary_demos.zip"
        if not is_current(app, [path], [(f, digest(PACKAGE / f)) for f in files]):
            write(app, path, _package(files))
        write(app, f"{FOLDER}/runtime.json", self.manifest)


def _manifest() -> str:
    version = sha256(_WORKER.read_bytes()).hexdigest()[:8]
    data = [name for name in runtime.FILES if not name.endswith((".js", ".txt"))]
    sizes = {name: (runtime.folder() / name).stat().st_size for name in data}
    worker = f"_static/{_WORKER.name}?v={version}"
    return json.dumps({"name": runtime.NAME, "sizes": sizes, "worker": worker})


def _package(files: list[str]) -> bytes:
    """All of this package that a cell can use, with the same bytes every time."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in files:
            item = zipfile.ZipInfo(f"{PACKAGE.name}/{name}")
            archive.writestr(item, (PACKAGE / name).read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _package_files() -> list[str]:
    building = "sphinxext", "_execution", "dictionary"
    parts = [part for part in PACKAGE.glob("[!.]*") if part.name not in building]
    files = [*parts, *(path for part in parts for path in part.rglob("[!.]*.*"))]
    files += PACKAGE.glob("_execution/in_browser/*.py")
    wanted = (path for path in files if path.suffix != ".pyc" and path.is_file())
    return sorted(path.relative_to(PACKAGE).as_posix() for path in wanted)


def setup(app: Sphinx) -> None:
    site = _Site()
    app.connect("doctree-read", _judge, priority=700)
    app.connect("env-updated", site.decide)
    app.connect("doctree-resolved", site.mark, priority=750)
    app.connect("build-finished", site.publish, priority=400)

"""Decides what of an entry's code and files its readers may have."""

import os
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging

from glossary_demos._entry.limits import PUBLISH_LIMIT
from glossary_demos._entry.page import Page
from glossary_demos._execution.dependencies import PACKAGE, digest
from glossary_demos._execution.run import Run
from glossary_demos.sphinxext.domain.catalogue import Entry, catalogue, entry_of
from glossary_demos.sphinxext.read.failures import fail
from glossary_demos.sphinxext.translation import _

_logger = logging.getLogger(__name__)
_OURS = f"{PACKAGE}{os.sep}"


def decide(app: Sphinx, entry: Entry, page: Page, run: Run) -> None:
    """Fill in `entry`. No private name goes there, as Sphinx's cache may be served."""
    docname, project = app.env.docname, Path(app.srcdir).resolve()
    folder = (project / docname).parent
    named = _publish(app, entry, folder)
    needed = [
        path
        for path in map(Path, run.inputs)
        if path not in named and not any(path in file.parents for file in named)
    ]
    removed = [cell.line for cell in page.code if "remove-input" in cell.tags]
    causes = []
    if removed:
        entry.withheld = _("some of its code is not published")
        causes.append(f"line {removed[0]} has remove-input; make that hide-input")
    if needed:
        entry.has_private_data = True
        entry.withheld = _("it needs files that are not published")
        names = ", ".join(_from(folder, path, project) for path in needed[:5])
        causes.append(
            f"it reads {names}{' and more' * (len(needed) > 5)}; name each file that "
            "readers may have in the front matter, as 'publish: [FILE, ...]'"
        )
    for cause in causes:
        _logger.info("no script or notebook: %s", cause, location=docname)
    if not causes:
        entry.code = [cell.source for cell in page.code]
        read = (path for path, content in run.files.items() if content)
        ours = (
            path.removeprefix(_OURS).replace(os.sep, "/")
            for path in read
            if path.startswith(_OURS)
        )
        entry.modules = sorted(p for p in ours if not p.startswith(("_", "display/")))


def hides_source(app: Sphinx, docname: str) -> bool:
    """Even with `html_copy_source`, code that a page leaves out is not copied."""
    entry = entry_of(app.env, docname)
    stale = app.env.doc2path(docname).suffix == ".ipynb"  # its outputs are unchecked
    return bool(entry and (entry.withheld or entry.failed or stale))


def _publish(app: Sphinx, entry: Entry, folder: Path) -> set[Path]:
    """Give each file under `publish` one place on the site, whoever else names it."""
    project, files, size = Path(app.srcdir).resolve(), set(), 0

    def refuse(name: str, why: str) -> None:
        line = entry.front_matter_lines["publish"]
        fail(app.env.docname, line, f"cannot publish {name!r}: {why}")

    for name in dict.fromkeys(entry.publish):
        path = (folder / name).resolve()
        if not path.is_relative_to(project):
            refuse(name, "it is outside the project; copy it in")
        elif not path.is_file():
            refuse(name, "there is no such file; give its path from the entry's folder")
        elif (size := size + path.stat().st_size) > PUBLISH_LIMIT:
            refuse(
                name, f"an entry may publish {PUBLISH_LIMIT:,} bytes of files in all"
            )
            break
        else:
            content = catalogue(app.env).current.sources[str(path)] = digest(path)
            place = f"downloads/_files/{content[:24]}/{path.name}"
            entry.published[path.relative_to(project).as_posix()] = place
            files.add(path)
    return files


def _from(folder: Path, path: Path, project: Path) -> str:
    """`path` as `publish` would name it."""
    for steps, base in enumerate([folder, *folder.parents]):
        if path.is_relative_to(base) and base.is_relative_to(project):
            return "../" * steps + path.relative_to(base).as_posix()
    return f"{path} (outside the project)"

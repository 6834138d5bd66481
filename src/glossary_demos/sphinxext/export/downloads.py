"""Writes each entry's downloads, and says in the log what is published."""

from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from glossary_demos.sphinxext.borrow import credit
from glossary_demos.sphinxext.config import is_site, rights, stored_file
from glossary_demos.sphinxext.domain.catalogue import Entry, catalogue, sound_entry
from glossary_demos.sphinxext.export.manifest import keep, write
from glossary_demos.sphinxext.export.markdown import Markdown
from glossary_demos.sphinxext.export.programs import Export
from glossary_demos.sphinxext.html.templating import Links, markdown_path
from glossary_demos.sphinxext.nodes import drop_folded_code, marked, no_checks
from glossary_demos.sphinxext.read.failures import fail
from glossary_demos.sphinxext.read.publication import hides_source
from glossary_demos.sphinxext.translation import _

_logger = logging.getLogger(__name__)


def _write_downloads(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    entry = sound_entry(app.env, docname)
    if not is_site(app.builder) or not entry:
        return
    for name, stored in entry.downloads.items():
        write(app, entry.path(name), stored_file(app, stored).read_bytes())
    for name, place in entry.published.items():
        write(app, place, Path(app.srcdir, name).read_bytes())
    path = markdown_path(app.builder, docname)
    links, markdown, notice = _seen_from(app, docname, path)
    write(app, path, f"{_as_markdown(entry, doctree, links, markdown)}\n\n{notice}\n")
    if entry.has_programs:
        links, markdown, notice = _seen_from(app, docname, entry.notebook)
        export = Export(entry, doctree, markdown, links.file)
        write(app, entry.script, export.script(notice))
        write(app, entry.notebook, export.notebook(notice))


def _seen_from(app: Sphinx, docname: str, file: str) -> tuple[Links, Markdown, str]:
    """The links, the converter and the line of credit for a page's copy in `file`."""
    links = Links(app.builder, quote(file), absolute=True)
    page = app.builder.get_target_uri(docname)

    def locate(href: str) -> str:
        if urlsplit(href).scheme:
            return href
        uri, mark, anchor = urljoin(f"/{page}", href)[1:].partition("#")
        return links.uri(uri) + mark + anchor

    def image(path: str) -> str:
        known = app.env.images.get(path)
        return links.file(f"_images/{known[1]}") if known else path

    source = nodes.reference("", app.config.project, refuri="#")
    notice = f". {rights(app.config)}".rstrip()
    line = nodes.paragraph("", "", nodes.Text(_("From ")), source, nodes.Text(notice))
    markdown = Markdown(locate, image)
    has_its_own = docname in app.config.glossary_borrowed
    return links, markdown, credit.source() if has_its_own else markdown.block(line)


def _as_markdown(
    entry: Entry, doctree: nodes.document, links: Links, markdown: Markdown
) -> str:
    """The whole page, with its numbers, its figures and the results of its checks."""
    if entry.is_plain:
        return markdown.blocks([*doctree.children, no_checks()])
    page = doctree.deepcopy()
    drop_folded_code(page)
    for figure in marked(page, "plot"):
        for image in figure.findall(nodes.image):
            image["uri"] = links.file(entry.path(f"{figure['payload'].name}.svg"))
    return markdown.blocks(page.children)


def _published(app: Sphinx) -> list[Entry]:
    entries = (page.entry for page in catalogue(app.env).documents.values())
    return sorted((e for e in entries if e and not e.failed), key=lambda e: e.key)


def _account(app: Sphinx, crash: Exception | None) -> None:
    for entry in _published(app) if is_site(app.builder) else ():
        keep(app, [*map(entry.path, entry.downloads), *entry.published.values()])
        keep(app, [entry.script, entry.notebook] if entry.has_programs else [])
        keep(app, [markdown_path(app.builder, f"terms/{entry.key}")])
        for name, place in entry.published.items():
            _logger.info("terms/%s publishes %s as %s", entry.key, name, place)
        if entry.withheld:
            _logger.info("terms/%s offers no script: %s", entry.key, entry.withheld)


def _refuse_old_copies(app: Sphinx, crash: Exception | None) -> None:
    """What is not in the manifest is not ours to delete, but may hold private data."""
    for entry in _published(app) if is_site(app.builder) and not crash else ():
        for path in (entry.script, entry.notebook) if entry.withheld else ():
            if Path(app.outdir, path).exists():
                message = (
                    f"the site holds an old {path}, which may be private; delete it"
                )
                fail(f"terms/{entry.key}", 1, message)


def _copy_source(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    if hides_source(app, page):
        context["sourcename"] = ""


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _write_downloads)
    app.connect("html-page-context", _copy_source, priority=100)
    app.connect("build-finished", _account)
    app.connect("build-finished", _refuse_old_copies, priority=850)

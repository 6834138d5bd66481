"""Refuses a builder that would lack entries, and content that a builder would drop."""

import re
from typing import Any

from docutils import nodes
from myst_nb.core.render import get_mime_priority
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.images import guess_mimetype

from glossary_demos.sphinxext.builders.assembly import (
    book_root,
    docname_of,
    has_entries,
)
from glossary_demos.sphinxext.builders.substitutes import html_of
from glossary_demos.sphinxext.config import THEME, is_entry
from glossary_demos.sphinxext.domain.catalogue import catalogue
from glossary_demos.sphinxext.read.failures import fail, line_of

# Their readers reach a page only through contents that are made from the toctree.
_PACKAGED = ("epub", "applehelp", "devhelp", "htmlhelp", "qthelp")
_WITHOUT_HTML = ("latex", "man", "texinfo", "text")
_INSTEAD = "build html, singlehtml or latexpdf instead"
_PLACEHOLDER = re.compile(r"<[\w.]+( object)?( at 0x\w+)?>|<[\w.]+ image mode=.*>")


def _refuse_builder(app: Sphinx) -> None:
    if app.builder.name in _PACKAGED and has_entries(app):
        cause = f"the {app.builder.name} builder would leave the entries out"
        raise SystemExit(f"{cause} of its contents; {_INSTEAD}")
    if app.builder.name in ("json", "pickle") and app.config.html_theme == THEME:
        cause = f"the {app.builder.name} builder cannot use the theme {THEME!r}"
        raise SystemExit(f"{cause}; add -D html_theme=basic")


class _Coverage:
    """Watches a builder from elsewhere, which may follow the toctree by itself."""

    def __init__(self) -> None:
        self.written: set[str] = set()

    def note(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        self.written.add(docname)

    def judge(self, app: Sphinx, crash: Exception | None) -> None:
        builder, written = app.builder, self.written
        self.written = set()
        kind = type(builder)
        stock = Builder.write, Builder.write_documents
        by_page = (kind.write, kind.write_documents) == stock
        if crash or by_page or book_root(builder) or not written:
            return
        # A builder that names its outdated pages may skip the others.
        whole = isinstance(builder.get_outdated_docs(), str)
        if whole and catalogue(app.env).index.needs.keys() - written:
            fail(None, None, f"the {builder.name} builder left out entries; {_INSTEAD}")
            app.statuscode = 1


def _page_of(app: Sphinx, node: nodes.Node, docname: str) -> str:
    return (book_root(app.builder) and docname_of(node)) or docname


def _output_guard(app: Sphinx) -> type[SphinxPostTransform]:
    class RefusePlaceholders(SphinxPostTransform):
        """Refuses an output whose text form is only the name of its class."""

        default_priority = 3  # before myst-nb chooses one form of each output
        formats = _WITHOUT_HTML

        def run(self, **kwargs: Any) -> None:
            name, overrides = app.builder.name, self.config.nb_mime_priority_overrides
            usable = set(get_mime_priority(name, overrides))
            for node in self.document.findall(nodes.container):
                if node.get("nb_element") != "mime_bundle" or len(node) < 2:
                    continue
                forms: Any = {form["mime_type"]: form for form in node}  # type: ignore[index]
                page = _page_of(app, node, self.env.docname)
                if not is_entry(page) or usable & forms.keys() != {"text/plain"}:
                    continue
                if _PLACEHOLDER.fullmatch(text := forms["text/plain"].astext().strip()):
                    cause = f"{name} cannot show this output, whose text is only {text}"
                    fail(page, node.line, f"{cause}; print it, or draw it as a figure")

    return RefusePlaceholders


def _refuse_dropped(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    builder = app.builder
    if builder.format not in _WITHOUT_HTML:
        return

    def refuse(node: nodes.Element, what: str, advice: str) -> None:
        if is_entry(page := _page_of(app, node, docname)):
            cause = f"{builder.name} cannot show {what}"
            fail(page, line_of(node), f"{cause}; {advice}, or put it in {{only}} html")

    for raw in doctree.findall(nodes.raw):
        if (html := html_of(raw)) and html[:2] != "</":
            refuse(raw, f"the HTML {html[:40]!r}", "write it as Markdown")
    for image in doctree.findall(nodes.image) if builder.format == "latex" else ():
        kinds = {*image["candidates"], guess_mimetype(image["uri"])}
        if not kinds.intersection(builder.supported_image_types):
            refuse(image, image["uri"], "save it as PDF or PNG")


def setup(app: Sphinx) -> None:
    coverage = _Coverage()
    app.connect("builder-inited", _refuse_builder, priority=100)
    app.add_post_transform(_output_guard(app))
    app.connect("doctree-resolved", _refuse_dropped, priority=400)
    app.connect("doctree-resolved", coverage.note)
    app.connect("build-finished", coverage.judge)

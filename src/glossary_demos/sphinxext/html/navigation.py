"""Gives the theme each page's sidebar and metadata, without walking the toctree."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from glossary_demos.sphinxext.config import THEME, is_entry
from glossary_demos.sphinxext.domain.catalogue import Term, catalogue
from glossary_demos.sphinxext.domain.courses import courses
from glossary_demos.sphinxext.html.templating import render

_NEIGHBOURS = 15


def home(app: Sphinx) -> str:
    """The home page: the root document, or the one made for a site without it."""
    root: str = app.config.root_doc
    return "index" if is_entry(root) else root


def _add_context(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    if app.config.html_theme != THEME:
        return
    index = catalogue(app.env).index
    document = index.documents.get(page)
    nearby: list[Term] = []
    before = after = None
    if page in index.places:
        place, entries = index.places[page], index.sequence
        window = entries[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS]
        nearby = [t for t, entry in window if entry.topic == entries[place][1].topic]
        before = entries[place - 1][0] if place else None
        after = entries[place + 1][0] if place + 1 < len(entries) else None
    elif document and document.entry:
        nearby = [*index.steps[document.entry.topic][:_NEIGHBOURS], document.terms[0]]
    listed = app.env.toctree_includes.get(app.config.root_doc, [])
    values = {
        "home": home(app),
        "pages": [
            index.documents[d]
            for d in listed
            if d in index.documents and not is_entry(d)
        ],
        "courses": courses(app),
        "nearby": nearby,
        "before": before,
        "after": after,
        "title": document.title if document else context.get("title", ""),
        "summary": document.terms[0].text
        if document and document.entry
        else _lead(doctree),
        "url": context.get("pageurl"),
    }
    context["part"] = lambda name: render(app.builder, page, f"{name}.html", **values)
    context["default_mode"] = "light"  # what a reader without JavaScript gets


def _lead(doctree: nodes.document | None) -> str:
    first = doctree and next(doctree.findall(nodes.paragraph), None)
    return " ".join(first.astext().split()) if first else ""


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_context)

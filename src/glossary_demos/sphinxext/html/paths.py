"""Tells the reader of an entry its topic, what to read first, and its courses."""

from functools import partial

from docutils import nodes
from sphinx.application import Sphinx

from glossary_demos.sphinxext.config import is_site
from glossary_demos.sphinxext.domain.catalogue import catalogue
from glossary_demos.sphinxext.domain.courses import courses
from glossary_demos.sphinxext.domain.prerequisites import graph
from glossary_demos.sphinxext.html.templating import part
from glossary_demos.sphinxext.nodes import after_definition


def _add_signs(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    index = catalogue(app.env).index
    if not is_site(app.builder) or docname not in index.needs:
        return
    path = graph(index).path(docname)
    fill = partial(part, app.builder, docname, path=path, courses=courses(app))
    if path:
        after_definition(doctree, fill("read-first.html"))
    doctree.insert(0, fill("whereabouts.html"))
    doctree += fill("course-steps.html")


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _add_signs, priority=710)  # above the badge

"""Writes the cards and the LaTeX glossary of the site, each topic and each course."""

from functools import cache

from sphinx.application import Sphinx

from glossary_demos._execution.dependencies import fingerprint
from glossary_demos.sphinxext.borrow import credit
from glossary_demos.sphinxext.borrow.sources import OTHER_TERMS
from glossary_demos.sphinxext.config import is_site
from glossary_demos.sphinxext.domain.catalogue import Document, catalogue
from glossary_demos.sphinxext.domain.courses import courses
from glossary_demos.sphinxext.export import cards, glossaries
from glossary_demos.sphinxext.export.derived import is_current
from glossary_demos.sphinxext.export.manifest import write


def _write_sets(app: Sphinx, crash: Exception | None) -> None:
    if crash or not is_site(app.builder):
        return
    index = catalogue(app.env).index
    sets = {"all": [term for term, _ in index.entries] + index.terms}
    sets |= {index.topic_anchors[name]: terms for name, terms in index.topics.items()}
    sets |= {f"course-{course.slug}": course.steps for course in courses(app)}
    labels = cache(lambda: glossaries.labels(index))
    preamble = glossaries.preamble(app.config.glossary_macros)
    marks = {name: _mark(app, document) for name, document in index.documents.items()}
    for name, terms in sets.items():
        documents = {t.docname: index.documents[t.docname] for t in terms}
        deck, tex = f"downloads/_cards/{name}.txt", f"downloads/_glossaries/{name}.tex"
        if is_current(app, [deck, tex], [marks[docname] for docname in documents]):
            continue
        published = filter(_is_published, documents.values())
        pages = [
            (document, credit.line(app.env, document.docname)) for document in published
        ]
        chosen = [p for p in pages if p[0].docname != OTHER_TERMS]
        write(app, deck, cards.deck(app.config.project, chosen))
        definitions = glossaries.definitions(pages, labels(), app.config.language)
        write(app, tex, preamble + definitions)


def _mark(app: Sphinx, document: Document) -> str:
    """Changes with what a page adds to a set."""
    return fingerprint(
        document.docname,
        [term.parts for term in document.terms],
        document.entry and document.entry.cards,
        _is_published(document),
        credit.is_ours(app.env, document.docname),
    )


def _is_published(document: Document) -> bool:
    return not (document.entry and document.entry.failed)


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _write_sets)

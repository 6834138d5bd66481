"""`{dictionary}`: search, one figure with a check, the courses, and the topics."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst.directives import unchanged_required
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from glossary_demos._entry.payloads import Check, Figure, Slider
from glossary_demos.sphinxext.config import is_site, stored_file
from glossary_demos.sphinxext.domain.catalogue import Entry, Term, catalogue
from glossary_demos.sphinxext.domain.courses import courses
from glossary_demos.sphinxext.domain.terms import resolve
from glossary_demos.sphinxext.html.templating import part
from glossary_demos.sphinxext.nodes import marked
from glossary_demos.sphinxext.read.failures import fail

_LIGHT_BYTES = 40_000


class Dictionary(SphinxDirective):
    """`figure` names the entry to show, and `pictures` those that stand for topics."""

    option_spec: ClassVar = dict.fromkeys(["figure", "pictures"], unchanged_required)

    def run(self) -> list[nodes.Node]:
        catalogue(self.env).current.lists_entries = True
        node = nodes.container(classes=["dictionary"], **self.options)
        self.set_source_info(node)
        return [node]


@dataclass
class Exhibit:
    """An entry's first slider, or else its first figure."""

    term: Term
    entry: Entry
    figure: Figure

    @property
    def moves(self) -> bool:
        return isinstance(self.figure, Slider)

    @property
    def check(self) -> tuple[Check, str]:
        """The first check after the figure, or else the last, and its anchor."""
        shown = self.entry.shown
        place = [item for item, _ in shown].index(self.figure)
        nearest = [*shown[place:], *reversed(shown[:place])]
        return next(
            (item, anchor) for item, anchor in nearest if isinstance(item, Check)
        )


def _exhibits(env: BuildEnvironment) -> list[Exhibit]:
    found = []
    for term, entry in catalogue(env).index.entries:
        figures = [item for item, _ in entry.shown if isinstance(item, Figure)]
        if figures and entry.checks:
            first = max(figures, key=lambda figure: isinstance(figure, Slider))
            found.append(Exhibit(term, entry, first))
    return found


def showcase(
    app: Sphinx, figure: Sequence[Exhibit] = (), pictures: Sequence[Exhibit] = ()
) -> dict[str, Any]:
    """What `topics.html` shows, given what the author chose."""

    exhibits = _exhibits(app.env)
    featured = max(figure or exhibits, key=lambda e: e.moves, default=None)

    def drawbacks(exhibit: Exhibit) -> tuple[bool, int, bool]:
        """A topic's picture is its first that is not featured, heavy or tall."""
        stored = exhibit.entry.downloads[f"{exhibit.figure.name}.svg"]
        weight = max(stored_file(app, stored).stat().st_size, _LIGHT_BYTES)
        width, height = exhibit.figure.size
        return exhibit == featured, weight, height > width

    unchosen = sorted(exhibits, key=drawbacks)
    by_topic = {e.entry.topic: e for e in reversed([*pictures, *unchosen])}
    return {"featured": featured, "pictures": by_topic, "courses": courses(app)}


def _chosen(
    app: Sphinx, docname: str, line: int | None, names: list[str]
) -> list[Exhibit]:
    exhibits, found = _exhibits(app.env), []
    for name in filter(str.strip, names):
        if term := resolve(app.env, docname, line, name):
            found += (own := [e for e in exhibits if e.term is term])
            if not own:
                fail(docname, line, f"{term.name!r} is no entry with a figure to show")
    return found


def _present(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for node in marked(doctree, "dictionary") if is_site(app.builder) else ():
        options = [node.get("figure", "")], node.get("pictures", "").split(",")
        values = showcase(app, *(_chosen(app, docname, node.line, o) for o in options))
        listing = part(app.builder, docname, "topics.html", **values)
        node.parent.replace(node, listing)


def _outdated(app: Sphinx, env: BuildEnvironment) -> list[str]:
    index = catalogue(env).index
    pages = (d.docname for d in index.documents.values() if d.lists_entries)
    return catalogue(env).changed("showcase", dict.fromkeys(pages, index.results))


def setup(app: Sphinx) -> None:
    app.add_directive("dictionary", Dictionary)
    app.connect("env-updated", _outdated)
    app.connect("doctree-resolved", _present, priority=690)

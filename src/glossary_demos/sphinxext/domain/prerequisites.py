"""What to read before each entry: refuses unknown names and cycles, and finds paths."""

from collections.abc import Iterator
from functools import lru_cache

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from glossary_demos.sphinxext.domain.catalogue import Index, Term, catalogue
from glossary_demos.sphinxext.domain.terms import resolve
from glossary_demos.sphinxext.read.failures import fail


class Graph:
    """Entries by docname. An item of a `{glossary}` is a word, and needs nothing."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self.cycles: list[list[str]] = []
        self.before: dict[str, set[str]] = {}
        """All the entries that each builds on. Each key comes after those."""
        for term, _ in index.entries:
            if term.docname not in self.before:
                self._visit(term.docname)
        self._ranks = {docname: rank for rank, docname in enumerate(self.before)}

    def _needs(self, docname: str) -> Iterator[str]:
        return (t.docname for t in self._index.builds_on[docname])

    def _visit(self, start: str) -> None:
        """Depth first, with no recursion, since a chain may be of any length."""
        trail = {start: self._needs(start)}
        while trail:
            last = next(reversed(trail))
            needed = next(trail[last], None)
            if needed is None:
                del trail[last]
                direct = self.before.keys() & self._needs(last)
                self.before[last] = direct.union(*(self.before[d] for d in direct))
            elif needed in trail:
                self.cycles.append([last, *[*trail][[*trail].index(needed) :]])
            elif needed not in self.before:
                trail[needed] = self._needs(needed)

    def path(self, docname: str) -> list[Term]:
        """All to read first: the words, then each entry after those that it needs."""
        steps = sorted(self.before[docname], key=self._ranks.__getitem__)
        needed = (term for d in [*steps, docname] for term in self._index.needs[d])
        words = {(term.docname, term.anchor): term for term in needed if term.anchor}
        return [*words.values(), *map(self._index.term_of, steps)]


@lru_cache(maxsize=1)
def graph(index: Index) -> Graph:
    return Graph(index)


def _check(app: Sphinx, env: BuildEnvironment) -> None:
    index = catalogue(env).index
    lines = {}
    for term, entry in index.entries:
        line = lines[term.docname] = entry.front_matter_lines.get("prerequisites")
        for name in entry.prerequisites:
            found = resolve(env, term.docname, line, name)
            if found and found.anchor and found.docname == term.docname:
                message = f"{name!r} is defined on this page, so is no prerequisite"
                fail(term.docname, line, message)
    for cycle in graph(index).cycles:
        names = " needs ".join(repr(index.term_of(d).qualified()) for d in cycle)
        message = f"the prerequisites form a cycle: {names}; remove one of these"
        fail(cycle[0], lines[cycle[0]], message)


def _outdated(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """The entries whose lists of what to read first or next have changed."""
    index = catalogue(env).index

    def shown(docname: str) -> object:
        lists = (
            index.needs[docname],
            graph(index).path(docname),
            index.needed_by.get(docname, []),
            index.used_by.get(docname, []),
        )
        return [[(term.docname, term.anchor) for term in terms] for terms in lists]

    return catalogue(env).changed("paths", {d: shown(d) for d in index.needs})


def setup(app: Sphinx) -> None:
    app.connect("env-updated", _check)
    app.connect("env-updated", _outdated)

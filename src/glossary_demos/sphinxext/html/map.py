"""The map: each topic as trees, in which an entry hangs from one that it builds on."""

from dataclasses import dataclass, field

from glossary_demos.sphinxext.domain.catalogue import Index, Term
from glossary_demos.sphinxext.domain.prerequisites import graph

_DEEPEST = 7  # as many indents as a phone has room for


@dataclass
class Branch:
    term: Term
    depth: int
    others: list[Term]
    """The entries that it builds on, unless its parent or another implies them."""
    children: list["Branch"] = field(default_factory=list)


def trees(index: Index) -> dict[str, list[Branch]]:
    roots: dict[str, list[Branch]] = {topic: [] for topic in index.topics}
    topics = {term.docname: entry.topic for term, entry in index.entries}
    placed: dict[str, Branch] = {}
    for docname in filter(index.places.__contains__, graph(index).before):
        direct = index.builds_on[docname]
        implied = {d for term in direct for d in graph(index).before[term.docname]}
        needs = [term for term in direct if term.docname not in implied]
        near = (
            placed.get(t.docname) for t in needs if topics[t.docname] == topics[docname]
        )
        roomy = [branch for branch in near if branch and branch.depth < _DEEPEST]
        branch = placed[docname] = Branch(index.term_of(docname), 0, needs)
        if parent := max(roomy, key=lambda branch: branch.depth, default=None):
            branch.depth = parent.depth + 1
            branch.others.remove(parent.term)
        (parent.children if parent else roots[topics[docname]]).append(branch)
    return roots

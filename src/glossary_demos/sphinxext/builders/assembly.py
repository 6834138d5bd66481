"""Puts the entries, which need no toctree, into a builder's single document."""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.latex import LaTeXBuilder
from sphinx.builders.manpage import ManualPageBuilder
from sphinx.builders.singlehtml import SingleFileHTMLBuilder
from sphinx.builders.texinfo import TexinfoBuilder
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.matching import patfilter
from sphinx.util.nodes import inline_all_toctrees

from glossary_demos.sphinxext.config import entry_names, is_entry
from glossary_demos.sphinxext.domain.catalogue import Entry, catalogue, sound_entry
from glossary_demos.sphinxext.nodes import (
    after_definition,
    is_term_link,
    no_checks,
    term_link,
)
from glossary_demos.sphinxext.read.failures import fail
from glossary_demos.sphinxext.translation import _

_DOCUMENT_LISTS = {
    LaTeXBuilder: "latex_documents",
    ManualPageBuilder: "man_pages",
    TexinfoBuilder: "texinfo_documents",
}


def has_entries(app: Sphinx) -> bool:
    """Known before any page is read."""
    return any(entry_names(app))


def book_root(builder: Builder) -> str | None:
    """The page that the entries follow, if this builder joins pages into one."""
    root: str = builder.config.root_doc
    for kind, setting in _DOCUMENT_LISTS.items():
        if isinstance(builder, kind):
            starts = [document[0] for document in builder.config[setting]]
            return starts[0] if starts and root not in starts else root
    return root if isinstance(builder, SingleFileHTMLBuilder) else None


def pages(root: nodes.Element) -> list[addnodes.start_of_file]:
    return list(root.findall(addnodes.start_of_file))


def ancestors(node: nodes.Node) -> Iterator[nodes.Element]:
    while node.parent is not None:
        node = node.parent
        yield node


def docname_of(node: nodes.Node) -> str:
    """The page that a part of the single document came from."""
    kinds = addnodes.start_of_file, nodes.document
    page = next(above for above in ancestors(node) if isinstance(above, kinds))
    return str(page.get("docname", ""))


def section(title: str, anchor: str, mark: str) -> nodes.section:
    return nodes.section("", nodes.title(title, title), ids=[anchor], classes=[mark])


def adopt(root: nodes.Element) -> None:
    """Sphinx and myst-nb move nodes, but leave them pointing to their old parent."""
    for node in root.findall(nodes.Element):
        for child in node.children:
            child.parent = node


class _Book:
    def __init__(self, builder: Builder, document: nodes.document) -> None:
        self.builder, self.document = builder, document
        self.index = catalogue(builder.env).index

    def assemble(self, root: str) -> None:
        # Sphinx adds these after the root page, each as a document.
        appendices = [n for n in self.document if isinstance(n, nodes.document)]
        for appendix in appendices:
            self.document.remove(appendix)
        at_the_back = [appendix["docname"] for appendix in appendices]
        if is_entry(root):
            self.document.clear()
            self.document["docname"] = ""
        adopt(self.document)
        self._drop_pages(at_the_back)
        self.held = [page["docname"] for page in pages(self.document)]
        self.held += [] if is_entry(root) else [root]

        body = self._body()
        for number, topic in enumerate(self.index.topics, 1):
            entries: list[nodes.Element] = [
                *self._read([term.docname for term in self.index.steps[topic]])
            ]
            if asides := self._read([t.docname for t in self.index.asides[topic]]):
                entries += [
                    section(_("Short definitions"), f"short-{number}", "asides")
                ]
                entries[-1] += nodes.paragraph(
                    text=_("These have no code and no checks.")
                )
                entries[-1].extend(asides)
            if entries:
                body += section(topic, f"topic-{number}", "topic-chapter")
                body[-1].extend(entries)  # type: ignore[attr-defined]
        defining = [term.docname for term in self.index.terms]
        for page in self._read(at_the_back + defining):
            page["classes"].append("appendix")
            body += page
        for page in pages(self.document):
            if entry := sound_entry(self.builder.env, page["docname"]):
                self._relate(page, entry)
        # The builder links only to pages that it knows to be in the document.
        if isinstance(self.builder, LaTeXBuilder | TexinfoBuilder):
            self.builder.docnames = {*self.held}

    def _drop_pages(self, at_the_back: list[str]) -> None:
        """Take out the toctree's pages that are not for this place in this book."""
        wanted = self.builder.config.glossary_book_pages
        for page in pages(self.document):
            name, above = page["docname"], list(ancestors(page))
            conditions = [n["expr"] for n in above if isinstance(n, addnodes.only)]
            nested = any(isinstance(n, addnodes.start_of_file) for n in above)
            if (
                name in at_the_back
                or not all(map(self.builder.tags.eval_condition, conditions))
                or not (nested or any(patfilter([name], pattern) for pattern in wanted))
            ):
                page.parent.remove(page)

    def _body(self) -> nodes.section:
        """The root's own section, whose title the builders take for the book's."""
        for node in self.document:
            if isinstance(node, nodes.section):
                return node
        body = section(self.builder.config.project, "dictionary", "book")
        body += self.document.children
        self.document[:] = [body]
        return body

    def _read(self, docnames: list[str]) -> list[addnodes.start_of_file]:
        """Those of these pages that the book lacks, as a toctree would bring them."""
        holder = self.document.copy()
        holder += addnodes.toctree(includefiles=docnames)
        read = inline_all_toctrees(self.builder, set(), "", holder, str, self.held)
        adopt(read)
        return [page for page in pages(read) if page.parent is read]

    def _relate(self, page: addnodes.start_of_file, entry: Entry) -> None:
        def listing(lead: str, key: str) -> list[nodes.paragraph]:
            line = nodes.paragraph("", "", nodes.strong(text=lead), classes=["related"])
            for place, name in enumerate(getattr(entry, key)):
                link = term_link(name, page["docname"], entry.front_matter_lines[key])
                line += [nodes.Text(", " if place else " "), link]
            return [line] if len(line) > 1 else []

        after_definition(page, *listing(_("Read first") + ":", "prerequisites"))
        page += listing(_("See also") + ":", "see_also")
        if entry.is_plain and "asides" not in page.parent["classes"]:
            page += no_checks()


def _unlink_terms(
    builder: LaTeXBuilder | TexinfoBuilder, document: nodes.document
) -> None:
    """A project's other documents cannot link into the one that has the entries."""
    index = catalogue(builder.env).index
    for link in list(document.findall(addnodes.pending_xref)):
        term = index.find(link["reftarget"]) if is_term_link(link) else None
        if term and term.docname not in builder.docnames:
            link.replace_self(nodes.Text(link.astext()))


def _assembler(app: Sphinx) -> type[SphinxPostTransform]:
    class Assemble(SphinxPostTransform):
        default_priority = 1  # so that every other transform sees the entries

        def run(self, **kwargs: Any) -> None:
            root = book_root(app.builder)
            if root == self.env.docname and catalogue(self.env).index.entries:
                _Book(app.builder, self.document).assemble(root)
            elif isinstance(app.builder, LaTeXBuilder | TexinfoBuilder):
                _unlink_terms(app.builder, self.document)

    return Assemble


def _check_pages(app: Sphinx, env: object) -> None:
    for name in app.config.glossary_book_pages:
        if book_root(app.builder) and not patfilter(app.env.found_docs, name):
            fail(None, None, f"conf.py: glossary_book_pages names no page {name!r}")


def setup(app: Sphinx) -> None:
    app.add_config_value("glossary_book_pages", ["**"], "", [list, tuple])
    app.add_post_transform(_assembler(app))
    app.connect("env-updated", _check_pages)

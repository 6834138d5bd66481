"""`singlehtml`: one page, whose anchors are unique and whose links stay on it."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from glossary_demos.sphinxext.builders.assembly import adopt, book_root, docname_of
from glossary_demos.sphinxext.config import THEME, rights
from glossary_demos.sphinxext.domain.catalogue import catalogue
from glossary_demos.sphinxext.nodes import marked


def _is_single(app: Sphinx) -> bool:
    return app.builder.format == "html" and book_root(app.builder) is not None


def _list_entries(app: Sphinx, doctree: nodes.document) -> None:
    """Fill in `{dictionary}`, or else put the list before the first topic."""
    listing = nodes.container(classes=["topic-list"])
    for topic, terms in catalogue(app.env).index.topics.items():
        line = nodes.paragraph("", "", nodes.strong(text=f"{topic}:"))
        for place, term in enumerate(terms):
            link = nodes.reference("", term.name, refuri=f"#document-{term.docname}")
            link["internal"] = True
            line += [nodes.Text(", " if place else " "), link]
        listing += line
    for node in (marked(doctree, "dictionary") + marked(doctree, "topic-chapter"))[:1]:
        node.parent.insert(node.parent.index(node), listing)


def _separate_anchors(doctree: nodes.document) -> None:
    """Many entries have a "Try it". Rename each anchor that an earlier page took."""
    elements = [
        (node, docname_of(node))
        for node in doctree.findall(nodes.Element, include_self=False)
    ]
    taken: set[str] = set()
    renamed: dict[tuple[str, str], str] = {}
    for node, page in elements:
        for place, anchor in enumerate(node["ids"]):
            if anchor in taken:
                node["ids"][place] = renamed[page, anchor] = f"{page}/{anchor}"
            taken.add(anchor)
    for node, page in elements:
        if "backrefs" in node:
            node["backrefs"] = [renamed.get((page, r), r) for r in node["backrefs"]]
        if "refid" in node:
            node["refid"] = renamed.get((page, node["refid"]), node["refid"])
        if node.get("refuri", "").startswith("#document-"):
            target, _, anchor = node["refuri"].removeprefix("#document-").partition("#")
            if anchor or target == doctree["docname"]:
                node["refuri"] = "#" + renamed.get((target, anchor), anchor)


def _present(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if _is_single(app) and catalogue(app.env).index.entries:
        adopt(doctree)
        _list_entries(app, doctree)
        _separate_anchors(doctree)


def _choose_template(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> str | None:
    """The site's frame leads to pages that this builder does not write."""
    ours = _is_single(app) and app.config.html_theme == THEME
    if not (ours and page == app.config.root_doc):
        return None
    context["rights"] = rights(app.config)
    return "single.html"


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _present, priority=800)
    app.connect("html-page-context", _choose_template)

"""Gives an entry's standard nodes the form that they have in print."""

from docutils import nodes
from docutils.utils.smartquotes import educate_tokens
from sphinx import addnodes
from sphinx.application import Sphinx

from glossary_demos._entry.payloads import Slider
from glossary_demos.sphinxext.builders.assembly import ancestors, pages
from glossary_demos.sphinxext.domain.catalogue import (
    Entry,
    Term,
    catalogue,
    sound_entry,
)
from glossary_demos.sphinxext.latex.markup import enclose, escape, index_entry, tex
from glossary_demos.sphinxext.nodes import drop_folded_code, marked
from glossary_demos.sphinxext.text import as_name
from glossary_demos.sphinxext.translation import _

_VERBATIM = nodes.literal, nodes.math, nodes.raw
# A figure cannot break, so it takes only as many checks as are sure to fit its page.
_TALLEST_WITH_CHECKS = 6  # inches, as drawn
_CHECKS_IN_FIGURE = 5
_PROSE = nodes.paragraph, nodes.title, nodes.caption, nodes.term


def _present(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "latex":
        return
    index = catalogue(app.env).index
    for page in pages(doctree):
        if entry := sound_entry(app.env, page["docname"]):
            drop_folded_code(page)
            for cell in marked(page, "cell"):
                _keep_checks_with_figure(cell)
            _list_data(page, app.config.html_baseurl, entry)
            _set_head(page, index.term_of(page["docname"]))
            if app.config.smartquotes:
                _curl_quotes(page, app.config.language)
            page += tex(r"\glossaryentryend")
    if not index.entries:
        return
    for figure in marked(doctree, "plot"):
        if any(isinstance(box, nodes.Admonition) for box in ancestors(figure)):
            enclose(figure, "glossaryinplace")
        if isinstance(figure.get("payload"), Slider):  # whose caption may say "Drag"
            for caption in figure.findall(nodes.caption):
                note = nodes.emphasis(text=_("Interactive online."))
                caption[:0] = [note, nodes.Text(" ")]
    for asides in marked(doctree, "asides"):
        asides.parent.replace(asides, [tex(r"\glossaryasides"), asides])
    for rule in marked(doctree, "footnotes"):  # which are at the foot of the page
        if isinstance(rule, nodes.transition):
            rule.parent.remove(rule)
    for formula in list(doctree.findall(nodes.math)):
        if any(isinstance(node, nodes.title) for node in ancestors(formula)):
            _name_in_bookmark(formula)
    for glossary in doctree.findall(addnodes.glossary):
        for item in glossary.findall(nodes.definition_list_item):
            _join_names(item)


def _keep_checks_with_figure(cell: nodes.Element) -> None:
    """Where the code is left out, they would else stay behind when it floats."""
    figures = [figure for figure in marked(cell, "plot") if "payload" in figure]
    checks = marked(cell, "check")
    if (
        len(figures) == 1
        and figures[0]["payload"].size[1] <= _TALLEST_WITH_CHECKS
        and 0 < len(checks) <= _CHECKS_IN_FIGURE
        and not marked(cell, "cell_input")
    ):
        for check in checks:
            check.parent.remove(check)
        rows = nodes.container("", *checks, classes=["figurechecks"])
        figures[0] += nodes.legend("", rows)


def _list_data(page: nodes.Element, site: str, entry: Entry) -> None:
    """Figures float, so their data files are named together, at the end."""
    line = nodes.paragraph(
        "", "", nodes.strong(text=_("Data online:")), classes=["files"]
    )
    for node in marked(page, "data"):
        if "payload" in node:
            name = f"{node['payload'].name}.csv"
            url = site and f"{site.rstrip('/')}/{entry.path(name)}"
            line += nodes.Text(", " if len(line) > 1 else " ")
            line += nodes.reference("", name, refuri=url)
            node.parent.remove(node)
    if len(line) > 1:
        page += line


def _set_head(page: nodes.Element, term: Term) -> None:
    entries = [index_entry(term.qualified(n)) for n in term.names]
    if "asides" in page.parent["classes"]:
        entries.append(tex(rf"\glossaryguide{{{escape(term.name)}}}"))
    marked(page, "definition")[0][:0] = entries
    # LaTeX is told the class of a container, but not of a paragraph.
    for mark in "synonyms", "definition", "related", "files":
        for node in marked(page, mark):
            if isinstance(node, nodes.paragraph):
                box = nodes.container(classes=[f"entry{mark}"])
                node.parent.replace(node, box)
                box += node


def _curl_quotes(page: nodes.Element, language: str) -> None:
    """In prose only: in a claim, f'(x) is a derivative."""
    for block in page.findall(lambda n: isinstance(n, _PROSE)):
        source = block.astext()
        if "check" in block.parent["classes"] or not {"'", '"'} & set(source):
            continue
        texts = list(block.findall(nodes.Text))
        tokens = [("literal" if _is_verbatim(t) else "plain", str(t)) for t in texts]
        for text, curled in zip(
            texts, educate_tokens(tokens, "q", language), strict=True
        ):
            text.parent.replace(text, nodes.Text(curled))


def _is_verbatim(text: nodes.Text) -> bool:
    return any(
        isinstance(node, _VERBATIM) or "value" in node["classes"]
        for node in ancestors(text)
    )


def _name_in_bookmark(formula: nodes.math) -> None:
    """A PDF's bookmarks hold plain text."""
    name = escape(as_name(formula))
    formula.replace_self(
        [tex(r"\texorpdfstring{"), formula.deepcopy(), tex(f"}}{{{name}}}")]
    )


def _join_names(item: nodes.definition_list_item) -> None:
    """Put the names of a `{glossary}` item on one line, and each into the index."""
    first, *others = names = [n for n in item.children if isinstance(n, nodes.term)]
    for name in names:
        for entry in list(name.findall(addnodes.index)):
            entry.parent.remove(entry)
        name += index_entry(as_name(name))
    for name in others:
        item.remove(name)
        first += [nodes.Text(", "), *name.children]
        first["ids"] += name["ids"]


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _present, priority=700)

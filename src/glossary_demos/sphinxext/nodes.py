"""The parts of an entry as standard docutils nodes, which every builder renders.

The node of a check, figure or table keeps its payload as `node["payload"]`, so that
a builder can present it more richly.
"""

from collections.abc import Iterator
from hashlib import sha256

from docutils import nodes
from sphinx import addnodes

from glossary_demos._entry.payloads import Check, Figure, Table
from glossary_demos.sphinxext.translation import _


def marked(root: nodes.Node, mark: str) -> list[nodes.Element]:
    """The nodes of the class `mark`, such as "check", "plot", "data" or "answer"."""
    return [node for node in root.findall(nodes.Element) if mark in node["classes"]]


def with_payloads(root: nodes.Node) -> Iterator[nodes.Element]:
    return (node for node in root.findall(nodes.Element) if "payload" in node)


def is_cell(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Element) and node.get("nb_element") == "cell_code"


def is_term_link(node: nodes.Node) -> bool:
    return isinstance(node, addnodes.pending_xref) and node.get("reftype") == "term"


def after_definition(page: nodes.Element, *added: nodes.Node) -> None:
    for definition in marked(page, "definition")[:1]:
        place = definition.parent.index(definition) + 1
        definition.parent[place:place] = added


def drop_folded_code(page: nodes.Element) -> None:
    """Take out the folded code of figures, data and checks. What it shows stays."""
    for cell in marked(page, "cell"):
        folded = cell.get("hide_mode") in ("input", "input+output", "all")
        if folded and any(with_payloads(cell)):
            for code in marked(cell, "cell_input"):
                code.parent.remove(code)


def check(item: Check, earlier: list[Check]) -> nodes.container:
    """Its anchor follows from its claim, so a link outlives other checks' arrival."""
    twins = sum(other.claim == item.claim for other in earlier)
    anchor = f"check-{sha256(item.claim.encode()).hexdigest()[:8]}"
    parts = {
        "check-mark": "✓",
        "check-claim": item.claim,
        "check-tag": f"({_('this sample only')})" if item.sample else "",
        "check-evidence": item.evidence and f"[{item.evidence}]",
    }
    row = nodes.paragraph()
    for mark, text in parts.items():
        if text:
            row += [nodes.inline(text, text, classes=[mark]), nodes.Text(" ")]
    ids = [f"{anchor}-{twins + 1}" if twins else anchor]
    return nodes.container("", row, classes=["check"], ids=ids, payload=item)


def figure(item: Figure, uri: str) -> nodes.figure:
    node = nodes.figure(classes=["plot"], ids=[f"figure-{item.name}"], payload=item)
    node += nodes.image(uri=uri, alt=item.alt)
    if item.caption:
        node += nodes.caption(item.caption, item.caption)
    return node


def table(item: Table) -> nodes.container:
    text = _(
        "Data: %(name)s.csv, with the columns %(columns)s.",
        name=item.name,
        columns=", ".join(item.columns),
    )
    paragraph = nodes.paragraph(text, text)
    return nodes.container("", paragraph, classes=["data"], payload=item)


def no_checks() -> nodes.paragraph:
    text = _("This is a short definition. It has no code and no checks.")
    return nodes.paragraph(text, text, classes=["related"])


def answer(content: list[nodes.Node]) -> nodes.container:
    return nodes.container(
        "", nodes.rubric(text=_("Answer")), *content, classes=["answer"]
    )


def term_link(name: str, docname: str, line: int) -> addnodes.pending_xref:
    """What `{term}` makes."""
    link = addnodes.pending_xref(
        name,
        nodes.inline(name, name),
        refdomain="std",
        reftype="term",
        reftarget=name,
        refdoc=docname,
        refexplicit=False,
        refwarn=True,
    )
    link.line = line
    return link

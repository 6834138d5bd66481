"""Gives a builder something that it can show, in place of what it would drop."""

import re

from docutils import nodes
from sphinx.application import Sphinx

from glossary_demos.sphinxext.nodes import marked

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


def html_of(raw: nodes.raw) -> str:
    """Without comments, and empty if the node is of another format."""
    return _COMMENT.sub("", raw.astext()).strip() if raw.get("format") == "html" else ""


def _break_lines(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for raw in (
        list(doctree.findall(nodes.raw)) if app.builder.format == "latex" else ()
    ):
        if re.fullmatch(r"<br\s*/?>", html_of(raw), re.I):
            # After a line break of its own, MyST has put the one for LaTeX.
            after = raw.next_node(descend=False, siblings=True)
            if isinstance(after, nodes.raw) and after["format"] == "latex":
                raw.parent.remove(raw)
            else:
                line_break = r"\leavevmode\newline{}"
                raw.replace_self(nodes.raw("", line_break, format="latex"))


def _describe_plots(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for figure in marked(doctree, "plot") if app.builder.format == "texinfo" else ():
        for image in list(figure.findall(nodes.image)):
            if not image["candidates"].keys() & app.builder.supported_image_types:
                image.replace_self(nodes.paragraph(text=f"[image: {image['alt']}]"))


def setup(app: Sphinx) -> None:
    for substitute in _break_lines, _describe_plots:
        app.connect("doctree-resolved", substitute, priority=399)  # before the refusals

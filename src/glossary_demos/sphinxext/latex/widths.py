"""Fits figures, long tables, code and wide formulas to the page."""

import re

from docutils import nodes
from sphinx.application import Sphinx

from glossary_demos.sphinxext.domain.catalogue import catalogue
from glossary_demos.sphinxext.latex.markup import enclose, tex
from glossary_demos.sphinxext.nodes import marked
from glossary_demos.sphinxext.text import as_name

_FIGURE_SCALE = 75  # percent, at which its lettering is the size of its caption's
_LONG_TABLE = 30  # rows, beyond which Sphinx makes all columns equally wide
_WIDE_TABLE = 75  # characters, beyond which it squeezes the narrow columns
# Sphinx breaks a line of code at these characters, among others.
_LONG_WORD = re.compile(r"[^ \n.,;/_]{30}")
_DISPLAY = re.compile(r"\s*\\begin\{(\w+)\*\}(.*)\\end\{\1\*\}\s*", re.DOTALL)
# For each kind of display, the environment that sets the same rows in a box.
_BOXED = {
    "equation": "aligned",
    "align": "aligned",
    "flalign": "aligned",
    "alignat": "alignedat",
    "gather": "gathered",
    "multline": "gathered",
}


def _fit(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "latex" or not catalogue(app.env).index.entries:
        return
    for figure in marked(doctree, "plot"):
        for image in figure.findall(nodes.image) if "payload" in figure else ():
            image["scale"] = _FIGURE_SCALE
    for table in doctree.findall(nodes.table):
        _share_width(table)
    for code in list(doctree.findall(nodes.literal_block)):
        if _LONG_WORD.search(code.astext()):
            enclose(code, "glossarylongwords")
    for display in list(doctree.findall(nodes.math_block)):
        _shrink_if_wide(display)


def _share_width(table: nodes.table) -> None:
    """Give each column room by the length of its text, where Sphinx would not."""
    rows, columns = list(table.findall(nodes.row)), list(table.findall(nodes.colspec))
    if "colwidths-given" in table["classes"] or {*map(len, rows)} != {len(columns)}:
        return
    lengths = [max(len(as_name(row[n])) for row in rows) for n in range(len(columns))]
    if len(rows) > _LONG_TABLE or sum(lengths) > _WIDE_TABLE:
        table["classes"].append("colwidths-given")
        for column, length in zip(columns, lengths, strict=True):
            column["colwidth"] = 3 + round(2 * length**0.65)


def _shrink_if_wide(display: nodes.math_block) -> None:
    """TeX can measure only a box, so it is handed the same rows as one."""
    kind, rows = "equation", display.astext()
    if display.get("no-wrap"):
        found = _DISPLAY.fullmatch(rows)
        kind, rows = found.groups() if found else ("", rows)
    if (box := _BOXED.get(kind)) and not re.search(r"\n\s*\n", rows.strip()):
        rows = re.sub(r"\\tag(?![a-zA-Z])", r"\\glossarynotag", rows.strip())
        boxed = f"\\begin{{{box}}}[c]{rows} \n\\end{{{box}}}"
        start = tex(rf"\glossarydisplay{{{boxed}}}")
        after = display.next_node(nodes.Element, descend=False, siblings=True)
        # A space before a cell would be set as an empty line.
        ending = r"\par" if isinstance(after, nodes.container) else ""
        end = tex(rf"\glossarydisplayend{ending} ")
        place = display.parent.index(display)
        # Outside an inline node, raw text would end the paragraph.
        display.parent.insert(place + 1, nodes.inline("", "", end))
        display.parent.insert(place, nodes.inline("", "", start))


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _fit, priority=700)

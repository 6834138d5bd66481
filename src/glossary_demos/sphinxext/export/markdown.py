"""A piece of a parsed page as plain Markdown."""

import re
import textwrap
from collections.abc import Callable, Iterable
from itertools import count, product
from typing import Any

from docutils import nodes
from sphinx.locale import admonitionlabels

from glossary_demos._entry.page import backticks
from glossary_demos.sphinxext.maths import tex

_SPECIAL = re.compile(r"[\\`*_\[\]<$~]|&(?=#?\w+;)")
_LOOKS_LIKE_A_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=#+ |[-+] |>|-+$))")


class Markdown:
    """CommonMark with tables and `$` maths, which is what notebooks display."""

    def __init__(
        self,
        locate: Callable[[str], str | None] = lambda href: None,
        image: Callable[[str], str] | None = str,
    ) -> None:
        """`locate` gives a link's URL, and `image` that of an image, or is None
        to put each image's description in its place."""
        self.locate, self.image = locate, image

    def blocks(self, children: Iterable[nodes.Node]) -> str:
        return "\n\n".join(filter(None, map(self.block, children)))

    def block(self, node: nodes.Node) -> str:
        match node:
            case nodes.container() if "answer" in node["classes"]:
                title, content = node[0].astext(), self.blocks(node.children[1:])
                return f"<details><summary>{title}</summary>\n\n{content}\n\n</details>"
            case nodes.Invisible() | nodes.system_message():
                return ""
            case nodes.transition():
                return "---"
            case nodes.title() if isinstance(node.parent, nodes.section):
                return f"{'#' * _depth(node)} {self.inline(node)}"
            case nodes.title() | nodes.term() | nodes.rubric() | nodes.field_name():
                return f"**{self.inline(node).strip()}**"
            case nodes.line_block():
                return "<br>\n".join(map(self.block, node.children))
            case nodes.attribution():
                return f"— {self.inline(node)}"
            case nodes.math_block():
                tag = rf" \tag{{{node['number']}}}" if node.get("number") else ""
                return f"$$\n{node['tex']}{tag}\n$$"
            case nodes.footnote() | nodes.citation():
                return f"\\[{node[0].astext()}\\] {self.blocks(node.children[1:])}"
            case nodes.literal_block() | nodes.doctest_block():
                fence = backticks(node.astext(), 3)
                return f"{fence}{node.get('language', '')}\n{node.astext()}\n{fence}"
            case nodes.bullet_list() | nodes.enumerated_list():
                bullets = isinstance(node, nodes.bullet_list)
                mark = ("- " if bullets else f"{node.get('start', 1)}. ").ljust(4)
                items = (self.blocks(item.children) for item in node.children)
                return "\n".join(mark + textwrap.indent(i, "    ")[4:] for i in items)
            case nodes.block_quote() | nodes.Admonition() | nodes.definition():
                text = self.blocks(node.children)
                if kind := admonitionlabels.get(type(node).__name__):
                    text = f"**{kind}**\n\n{text}"
                return textwrap.indent(text, "> ", lambda _: True)
            case nodes.tgroup():
                return self._table(node)
            case nodes.raw():
                return self.inline(node).strip()
            case nodes.TextElement() | nodes.Text() | nodes.image():
                return _LOOKS_LIKE_A_BLOCK.sub(r"\1\\", self.inline(node).strip())
        return self.blocks(node.children)

    def _table(self, group: nodes.tgroup) -> str:
        """Markdown has no merged cells, so those that one covers are left empty."""
        found = [row for part in group.children for row in part.children]
        grid = [[""] * group["cols"] for _ in found]
        covered: set[tuple[int, int]] = set()
        for top, row in enumerate(found):
            cell: Any
            for cell in row.children:
                left = next(i for i in count() if (top, i) not in covered)
                grid[top][left] = self._cell(cell)
                down = range(top, top + cell.get("morerows", 0) + 1)
                across = range(left, left + cell.get("morecols", 0) + 1)
                covered.update(product(down, across))
        if not any(isinstance(part, nodes.thead) for part in group.children):
            grid.insert(0, [""] * group["cols"])
        grid.insert(1, ["---"] * group["cols"])
        return "\n".join(f"| {' | '.join(row)} |" for row in grid)

    def _cell(self, cell: nodes.Element) -> str:
        """A cell is one line, and a bar would end it, even in a formula."""
        cell = cell.deepcopy()
        for math in cell.findall(nodes.Element):
            if isinstance(math, nodes.math | nodes.math_block):
                bars = {"|": r"\vert", r"\|": r"\Vert"}
                math["tex"] = tex.join(bars.get(t, t) for t in tex.split(math["tex"]))
        text = self.blocks(cell.children).replace("|", r"\|")
        text = re.sub(r"(?s)\$\$\n.*?\n\$\$", lambda m: " ".join(m[0].split()), text)
        return re.sub(r"(<br>)?\n+", "<br>", text)

    def inline(self, node: nodes.Node) -> str:
        inner = "".join(map(self.inline, node.children))
        match node:
            case nodes.Text():
                return _SPECIAL.sub(r"\\\g<0>", node.astext()).replace("\n", " ")
            case nodes.raw():
                return node.astext().strip("\n") if "html" in node["format"] else ""
            case nodes.Invisible() | nodes.system_message():
                return inner if isinstance(node, nodes.target) else ""
            case nodes.subscript() | nodes.superscript():
                return f"<{node.tagname[:3]}>{inner}</{node.tagname[:3]}>"
            case nodes.abbreviation() if node.get("explanation"):
                return f"{inner} ({self.inline(nodes.Text(node['explanation']))})"
            case nodes.math_block():
                return f"\n\n{self.block(node)}\n\n"
            case nodes.footnote_reference():
                return f"\\[{inner}\\]"
            case nodes.math():
                return f"${' '.join(node['tex'].split())}$"
            case nodes.literal():
                ticks = backticks(node.astext(), 1)
                pad = " " * (len(ticks) > 1)
                return f"{ticks}{pad}{node.astext()}{pad}{ticks}"
            case nodes.emphasis():
                return f"*{inner}*"
            case nodes.strong():
                return f"**{inner}**"
            case nodes.image():
                alt = self.inline(nodes.Text(node.get("alt", "")))
                return f"![{alt}](<{self.image(node['uri'])}>)" if self.image else alt
            case nodes.reference():
                url = self.locate(node.get("refuri") or f"#{node.get('refid', '')}")
                return f"[{inner}](<{url}>)" if url else inner
        return inner


def _depth(node: nodes.Node) -> int:
    return (
        0
        if node.parent is None
        else isinstance(node, nodes.section) + _depth(node.parent)
    )

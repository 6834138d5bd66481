"""Numbers a page's displays, and writes each number into the TeX as a `\\tag`.

So the page, the book and the notebook cannot count differently.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from glossary_demos.sphinxext.maths import tex

_DISPLAY = re.compile(
    r"\\begin\{(equation|displaymath|align|alignat|flalign|gather|multline|eqnarray)(\*?)\}"
)


@dataclass
class Row:
    tokens: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    tag: str | None = None
    star: str = ""
    counted: bool = True


@dataclass
class Display:
    environment: str
    """Starred, or empty for a single formula."""
    rows: list[Row]

    def write(self, key: Callable[[str], str] | None = None) -> str:
        """With `key`, which names a label in LaTeX, the labels are written too."""
        body = ""
        for row in self.rows:
            body += tex.join(row.tokens).rstrip(" \n") + " " * (
                row.tokens[-1:] == ["\\ "]
            )
            if row.tag is not None:
                body += rf" \tag{row.star}{{{row.tag}}}"
            if key:
                body += "".join(rf"\label{{{key(name)}}}" for name in row.labels)
        if not self.environment:
            return body.strip()
        return f"\\begin{{{self.environment}}}{body}\n\\end{{{self.environment}}}"


def stacked(tokens: list[str]) -> list[str]:
    """Rows outside any environment are aligned, as Sphinx has them."""
    if tex.outermost(tokens) & {r"\\", "&"}:
        return [r"\begin{aligned}", *tokens, r"\end{aligned}"]
    return tokens


def number(tokens: list[str], counter: Iterator[int], always: bool) -> Display:
    """`always` numbers a display that has no environment and no label."""
    name, numbered, tokens = _unwrap(_join_paragraphs(tokens), always)
    if not name and tokens.count(r"\tag") > 1 and len(tex.rows(tokens)) > 1:
        name = "align"
    if name == "eqnarray":
        name, tokens = "align", [t for row in tex.rows(tokens) for t in _one_tab(row)]
    if name in ("", "equation", "displaymath"):
        name, rows = "", [_read_row(tokens)]
        rows[0].tokens = stacked(rows[0].tokens)
    else:
        rows = [*map(_read_row, [tokens] if name == "multline" else tex.rows(tokens))]
        if len(rows) > 1 and tex.join(rows[-1].tokens).strip() == r"\\":
            rows[-2].labels += rows[-1].labels
            rows[-2].tag = rows[-2].tag or rows[-1].tag
            rows.pop()
    for row in rows:
        if row.tag is None and (row.labels or (numbered and row.counted)):
            row.tag = str(next(counter))
    return Display(name and f"{name}*", rows)


def _join_paragraphs(tokens: list[str]) -> list[str]:
    """TeX allows no blank line. Between formulas Sphinx takes one for a new row."""
    marked = tex.split(re.sub(r"\n\s*\n", "\0", tex.join(tokens).strip()))
    done: list[str] = []
    for place, (token, depth) in enumerate(tex.with_depth(marked)):
        if token == "\0":
            around = {tex.peek(done[::-1]), tex.peek(marked[place + 1 :])}
            if not depth and not around & {r"\\", r"\label", r"\tag"}:
                done.append(r"\\")
        done.append("\n" if token == "\0" else token)
    return done


def _unwrap(tokens: list[str], always: bool) -> tuple[str, bool, list[str]]:
    found = _DISPLAY.fullmatch(tokens[0]) if tokens else None
    name, numbered, body = "", always, tokens
    if found:
        after = tokens[1:]
        body = tex.take_body(after, tokens[0]) + after
        name, numbered = found[1], not found[2] and found[1] != "displaymath"
        if tex.join(_read_row(after).tokens).strip(" \n.,;"):
            body = tokens
    if inner := next(filter(_DISPLAY.fullmatch, body), None):
        raise tex.TexError(
            f"{inner} must be the whole display; inside one, write \\begin{{aligned}}"
        )
    return name, numbered, body


def _one_tab(row: list[str]) -> list[str]:
    """`a &=& b` of eqnarray is `a &= b`."""
    tabs = [i for i, pair in enumerate(tex.with_depth(row)) if pair == ("&", 0)]
    return [token for i, token in enumerate(row) if i not in tabs[1:]]


def _read_row(tokens: list[str]) -> Row:
    row, rest = Row(), list(tokens)
    while rest:
        token = rest.pop(0)
        if token == r"\label":
            row.labels.append(tex.join(tex.take(rest, token)).strip())
        elif token == r"\tag":
            if row.tag is not None:
                raise tex.TexError(r"one formula has two \tag; use \begin{align}")
            row.star = tex.take_star(rest)
            row.tag = tex.join(tex.take(rest, token))
        elif token in (r"\notag", r"\nonumber"):
            row.counted = False
        else:
            row.tokens.append(token)
    row.tokens = tex.split(re.sub(r"\n\s*\n", "\n", tex.join(row.tokens)))
    return row

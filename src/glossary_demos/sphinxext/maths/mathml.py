"""Typesets TeX as MathML, in the form that browsers draw well."""

import html
import re
from xml.etree.ElementTree import Element, fromstring, tostring

from math_core import LatexError, LatexToMathML

from glossary_demos.sphinxext.maths import dialect, tex
from glossary_demos.sphinxext.maths.numbering import Display

_CONVERTER = LatexToMathML(
    macros=dialect.MACROS, fancy_error=False, allow_unreliable_rendering=True
)
_AXIS = 0.258  # the height of a minus sign, in em


def inline(tokens: list[str]) -> str:
    return _write(_convert(tokens, display=False))


def display(formula: Display) -> str:
    """The numbers stand in a column of their own, level with their rows."""
    tokens = []
    for place, row in enumerate(formula.rows):
        tokens += row.tokens
        if row.tag is not None:
            tokens += [f"\\tag{{{place}}}"]
    name = formula.environment
    if all(row.tag is None for row in formula.rows):
        name = {"align*": "aligned", "gather*": "gathered"}.get(name, name)
    else:
        name = name or "equation*"
    if name:
        tokens = [rf"\begin{{{name}}}", *tokens, rf"\end{{{name}}}"]
    root = _convert(tokens, display=True)
    if name.endswith("*"):
        _place_numbers(root, formula)
    return _write(root)


def _place_numbers(root: Element, formula: Display) -> None:
    """The style sheet widens the margins, in the browsers that can do so."""
    root.set("class", "numbered")
    for node in root.findall("mtable") + root.findall("mtable/mtr/mtd"):
        if "%" in node.get("style", ""):
            del node.attrib["style"]
    for cell in root.findall("mtable/mtr/mtd[last()]"):
        if len(cell):
            row = formula.rows[int((cell[0].text or "").strip("()"))]
            words = tex.split(f"{row.tag}" if row.star else f"({row.tag})")
            cell[:] = _convert([r"\text", "{", *words, "}"], display=False)
            cell.set("class", "formula-number")


def _write(root: Element) -> str:
    return tostring(root, encoding="unicode").replace(" />", "/>")


def _convert(tokens: list[str], display: bool) -> Element:
    source = tex.join(dialect.rewrite(tokens))
    try:
        mathml = _CONVERTER.convert_with_local_state(source, displaystyle=display)
    except LatexError as error:
        message = re.sub(r"^\d+: ", "", str(error))
        if "Unknown command" in message:
            message += " Check its spelling, or define it in glossary_macros."
        raise tex.TexError(message) from None
    named = re.compile(r"&(?!amp;|lt;|gt;|quot;)\w+;")  # which XML does not know
    root = fromstring(named.sub(lambda entity: html.unescape(entity[0]), mathml))
    if dialect.MARK in source:
        _apply_notes(root)
    for node in list(root.iter()):
        _mend(node)
    return root


def _apply_notes(root: Element) -> None:
    parents = {child: parent for parent in root.iter() for child in parent}
    for note in list(root.iter("mtext")):
        if not (note.text or "").startswith(dialect.MARK):
            continue
        kind, value = (note.text or "")[1:].split(":")
        row = note
        while row.tag != "mtr":
            row = parents[row]
        parents[note].remove(note)
        if kind == "small":
            parents[row].set("scriptlevel", "1")
        for cell in row if kind == "gap" else ():
            gap = f"padding-bottom:{max(0, 0.2 + float(value)):.2f}em"
            cell.set("style", f"{cell.get('style', '').rstrip(';')};{gap}".lstrip(";"))


def _mend(node: Element) -> None:
    for place, child in enumerate(node):
        if child.get("minsize"):
            node[place] = _with_strut(child)
    accented = node.get("accent") or node.get("accentunder")
    if accented and node[-1].text == "\u0332":  # browsers stretch this rule badly
        node.attrib = {"class": "overline" if node.tag == "mover" else "underline"}
        node.tag = "mrow"
        del node[-1]
    elif node.tag == "mo" and not node.attrib and re.match("[′″‴]", node.text or ""):
        node.set("class", "prime")  # for the style sheet to enlarge
    elif node.tag == "menclose":  # which Chromium does not draw
        node.tag, node.attrib = "mrow", {"class": node.get("notation", "")}
        node[:] = [part for part in node if "menclose" not in part.get("class", "")]


def _with_strut(bracket: Element) -> Element:
    """WebKit sizes and places a `\\bigr)` by its neighbours, so give it one that fits.

    Chromium drops one with a script below the line, unless a letter is beside it.
    """
    half = float(bracket.attrib["minsize"].removesuffix("em")) / 2
    strut = {"height": f"{half + _AXIS:.3f}em", "depth": f"{half - _AXIS:.3f}em"}
    row = Element("mrow")
    row.extend([bracket, Element("mspace", strut), Element("mi")])
    return row

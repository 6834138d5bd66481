"""Pieces of LaTeX as nodes."""

import re

from docutils import nodes
from sphinx.util import texescape

from glossary_demos._entry.names import fold, letter_name


def tex(source: str) -> nodes.raw:
    return nodes.raw("", source, format="latex")


def enclose(node: nodes.Element, environment: str) -> None:
    begin, end = (tex(rf"\{edge}{{{environment}}}") for edge in ("begin", "end"))
    node.parent.replace(node, [begin, node, end])


def escape(text: str) -> str:
    """As Sphinx writes text for an engine that reads Unicode."""
    return texescape.escape(text, "xelatex")


def index_entry(name: str) -> nodes.raw:
    """makeindex sorts bytes, so Ł is filed as l, and β as beta. A field in
    brackets only breaks ties."""
    parts = re.split(r" (?=\(.*\)$)", name, maxsplit=1)
    key = " ".join("".join(map(_in_ascii, fold(part))) for part in parts).strip()
    shown = escape(re.sub(r"(?<=\w\w)'", "’", name)).replace("|", r"\textbar{}")
    shown = shown.replace(r"\{", r"\textbraceleft{}").replace(
        r"\}", r"\textbraceright{}"
    )
    shown = re.sub(r'["@!]', r'"\g<0>', shown)
    return tex(rf"\index{{{escape(key) or '+'}@\spxentry{{{shown}}}}}")


def _in_ascii(character: str) -> str:
    return character if character.isascii() else letter_name(character) or "z"

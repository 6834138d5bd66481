"""Tells TeX of each unusual character, so that it can find a font that has it."""

import re
import unicodedata

from docutils import nodes
from sphinx.application import Sphinx

from glossary_demos._entry.tex import as_script
from glossary_demos.sphinxext.builders.assembly import has_entries
from glossary_demos.sphinxext.latex.markup import escape, tex

_ACCENTS = {
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u0304": "bar",
    "\u0305": "bar",
    "\u0307": "dot",
}
_MARKED = re.compile(rf"(\w[{''.join(_ACCENTS)}])")


def _declaration(character: str) -> str:
    """No text font has all of ⁻¹² and ᵀ, so each is set as a raised plain one."""
    from pylatexenc.latexencode import unicode_to_latex

    if script := as_script(character):
        return rf"\glossaryscript{{{ord(character):04X}}}{script[0]}{{{script[1]}}}"
    command = unicode_to_latex(
        character, unknown_char_policy="ignore", unknown_char_warning=False
    )
    symbol = re.fullmatch(r"\\ensuremath\{\\([a-zA-Z]+)\}", command)
    facts = f"{ord(character):04X}", character, command, symbol[1] if symbol else ""
    return r"\glossarycharacter" + "".join(f"{{{fact}}}" for fact in facts)


def _declare(app: Sphinx, crash: Exception | None) -> None:
    if crash or app.builder.format != "latex":
        return
    names = [document[1] for document in app.config.latex_documents]
    paths = (app.outdir / name for name in [*names, "glossaryimprint.def"])
    text = "".join(path.read_text("utf-8") for path in paths if path.exists())
    used = {*text, *unicodedata.normalize("NFKC", "".join(set(text)))}
    lines = [f"{_declaration(c)}\n" for c in sorted(used) if c > "\xa0"]
    (app.outdir / "glossarycharacters.def").write_bytes("".join(lines).encode())


def _accented(pair: str) -> nodes.raw:
    accent, letter = _ACCENTS[pair[1]], escape(pair[0])
    return tex(
        rf"\texorpdfstring{{\(\{accent}{{\text{{{letter}}}}}\)}}{{{escape(pair)}}}"
    )


def _place_accents(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """In the text font, the hat of θ̂ would sink into its letter."""
    if app.builder.format != "latex" or not has_entries(app):
        return
    verbatim = nodes.FixedTextElement, nodes.literal, nodes.math, nodes.raw
    for text in list(doctree.findall(nodes.Text)):
        if _MARKED.search(text) and not isinstance(text.parent, verbatim):
            parts = _MARKED.split(unicodedata.normalize("NFC", text))
            text.parent.replace(
                text,
                [
                    _accented(part) if place % 2 else nodes.Text(part)
                    for place, part in enumerate(parts)
                ],
            )


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _place_accents, priority=800)
    app.connect("build-finished", _declare)

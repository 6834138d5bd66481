"""Fits code to a narrow screen: a cell folds, and a long line wraps."""

import re
from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.writers.html5 import HTML5Translator

from glossary_demos.sphinxext.config import THEME, is_entry, is_site
from glossary_demos.sphinxext.domain.catalogue import entry_of
from glossary_demos.sphinxext.html.templating import html, part
from glossary_demos.sphinxext.nodes import is_cell
from glossary_demos.sphinxext.translation import ngettext


class WrappedCode(nodes.General, nodes.Element):
    """Holds a block of code, to be highlighted by the process that writes the page."""


def _fit_code(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    builder = app.builder
    if not isinstance(builder, StandaloneHTMLBuilder) or builder.embedded:
        return
    if app.config.html_theme != THEME and not is_entry(docname):
        return
    entry = entry_of(app.env, docname)
    runs = is_site(builder) and entry and entry.checks
    cells, unfolded = 0, 0
    for block in list(doctree.findall(nodes.literal_block)):
        box, code = block.parent, block.astext()
        in_cell = box.get("nb_element") == "cell_code_source"
        if in_cell or "implementation" in box["classes"]:
            folds = not in_cell or is_cell(box.parent)  # or myst-nb has folded it
            if folds:
                _fold(box, code)
            if runs and (in_cell or "from glossary_demos" in code.partition("\n")[2]):
                shown, follows = folds and not unfolded, in_cell and cells > 0
                values = {"shown": shown, "follows": follows}
                box.append(part(builder, docname, "cell-note.html", **values))
                unfolded += folds
            cells += in_cell
        special = block["ids"] or block.get("linenos") or block.get("highlight_args")
        if block.rawsource == code and not special:
            box.replace(block, wrapper := WrappedCode())
            wrapper.append(block)


def _fold(box: nodes.Element, code: str) -> None:
    count = len(code.splitlines())
    summary = ngettext("Code, %(num)s line", "Code, %(num)s lines", count)
    fold = html(f'<details class="fold"><summary>{summary}</summary></details>')
    box.parent.insert(box.parent.index(box), fold)


def _visit_wrapped(translator: HTML5Translator, node: WrappedCode) -> None:
    """The block as Sphinx writes it, but with an element for each line."""
    block: Any = node[0]
    language = block.get("language", "default")
    marked_up = translator.highlighter.highlight_block(
        block.rawsource,
        language,
        translator.config.highlight_options.get(language, {}),
        force=block.get("force", False),
        location=block,
    )
    start, _, rest = marked_up.partition("<pre>")
    body, _, end = rest.rpartition("</pre>")
    classes = [f"highlight-{language}", "notranslate", "wrapped", *block["classes"]]
    lines = re.sub(r".*\n", lambda line: _line(line[0]), body)
    names = escape(" ".join(classes))
    box = f'<div class="{names}">{start}<pre>{lines}</pre>{end}</div>\n'
    translator.body.append(box)
    raise nodes.SkipNode


def _line(marked_up: str) -> str:
    text = re.sub("<[^>]*>", "", marked_up)
    indent = min(len(text) - len(text.lstrip(" ")), 16)
    style = f' style="--indent:{indent}"' if indent else ""
    return f'<span class="line"{style}>{marked_up}</span>'


def setup(app: Sphinx) -> None:
    app.add_node(WrappedCode, html=(_visit_wrapped, None))
    app.connect("doctree-resolved", _fit_code, priority=900)

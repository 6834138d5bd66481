"""Puts the MathML on the page, unless the author has chosen another renderer."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from glossary_demos.sphinxext.config import RENDERER, set_defaults

_OTHERS = {
    "sphinx.ext.imgmath": "imgmath",
    "sphinxcontrib.jsmath": "jsmath",
    "sphinxcontrib.katex": "katex",
    "sphinx.ext.mathjax": "mathjax",
}


def _visit_inline(translator: HTML5Translator, node: nodes.math) -> None:
    translator.body.append(node["mathml"])
    raise nodes.SkipNode


def _visit_block(translator: HTML5Translator, node: nodes.math_block) -> None:
    name = "span" if isinstance(node.parent, nodes.TextElement) else "div"
    # A wide formula scrolls, so the keyboard must be able to reach it.
    html = translator.starttag(node, name, CLASS="formula", tabindex="0")
    if node.get("number"):
        number = get_node_equation_number(translator, node)
        html += f'<span class="formula-number">({number})</span>'
    translator.body.append(f"{html}{node['mathml']}</{name}>\n")
    raise nodes.SkipNode


def _keep_punctuation(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """A browser would start a line with the comma that follows a formula."""
    if app.builder.format != "html" or app.config.html_math_renderer != RENDERER:
        return
    for formula in list(doctree.findall(nodes.math)):
        siblings = formula.parent.children
        place = formula.parent.index(formula)
        after = "".join(
            n for n in siblings[place + 1 : place + 2] if isinstance(n, str)
        )
        if marks := re.match(r"[,.;:!?)]+", after):
            parent, rest = formula.parent, nodes.Text(after[marks.end() :])
            unit = nodes.inline(
                "", "", formula, nodes.Text(marks[0]), classes=["unbroken"]
            )
            parent[place : place + 2] = [unit, rest]


def _configure(app: Sphinx, config: Config) -> None:
    chosen = [_OTHERS[name] for name in _OTHERS if name in config.extensions]
    chosen += [
        "mathjax"
        for name, option in config.values.items()
        if name.startswith("mathjax")
        and not callable(option.default)
        and config[name] != option.default
    ]
    set_defaults(config, html_math_renderer=[*chosen, RENDERER][0])
    if config.html_math_renderer == RENDERER:
        set_defaults(config, myst_update_mathjax=False)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _configure)
    app.connect("doctree-resolved", _keep_punctuation, priority=950)
    app.add_html_math_renderer(RENDERER, (_visit_inline, None), (_visit_block, None))

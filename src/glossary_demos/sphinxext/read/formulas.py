"""Typesets each page's formulas as it is read. Bad TeX fails the build.

Each maths node gains "mathml" and "tex". Its text and "tex" need no macros, and
hold the formula's number. The text also holds the labels, for LaTeX.
"""

import re
from html import escape
from itertools import count
from typing import Any

from docutils import nodes
from markdown_it import MarkdownIt
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging

from glossary_demos.sphinxext.borrow import credit, shelf
from glossary_demos.sphinxext.config import RENDERER, is_entry, set_defaults
from glossary_demos.sphinxext.maths import (
    delimiters,
    macros,
    mathml,
    numbering,
    portable,
    references,
    tex,
    unicode,
)
from glossary_demos.sphinxext.nodes import is_term_link
from glossary_demos.sphinxext.read.failures import fail, line_of

_logger = logging.getLogger(__name__)
_REFERENCE = re.compile(r"\\(eq)?ref\s*\{([^{}]+)\}")
_NUMBERS_ITSELF = re.compile(
    r"\\(label|tag)\b|\\begin\{(equation|(fl)?align(at)?|gather|multline|eqnarray)\}"
)
_PER_CENT = re.compile(r"\d%")
_TEXT_COMMAND = re.compile(r"\\(cite[pt]?|emph|text(bf|it|tt)|footnote)\{")
_PARSER = MarkdownIt().use(delimiters.plugin)


def _formulas(root: nodes.Node) -> list[nodes.Element]:
    found = root.findall(lambda node: isinstance(node, nodes.math | nodes.math_block))
    return [n for n in found if isinstance(n, nodes.Element) and "tex" not in n]


def _site_macros(config: Config) -> dict[str, macros.Macro]:
    """Ours, over any that the author gave MathJax."""
    settings = dict(macros.COMMON)
    for name in "mathjax2_config", "mathjax3_config", "mathjax4_config":
        options = getattr(config, name, None) or {}
        settings |= options.get("TeX", {}).get("Macros", {})
        settings |= options.get("tex", {}).get("macros", {})
    return macros.read(settings | config.glossary_macros)


class _Page:
    def __init__(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        self.app, self.doctree, self.docname = app, doctree, docname
        self.macros = _site_macros(app.config)
        if credit.is_ours(app.env, docname):
            self.macros |= macros.read(macros.COMMON | shelf.about()["macros"])
        self.counter = count(1)
        self.ours = is_entry(docname) or app.config.html_math_renderer == RENDERER
        self.strict = is_entry(docname) or any(doctree.findall(addnodes.glossary))
        self.lines = {node: line_of(node) for node in _formulas(doctree)}
        # Sphinx can go on numbering a page that has only the labels that it knows.
        self.renumbered = self.ours and (
            is_entry(docname)
            or any(_NUMBERS_ITSELF.search(node.astext()) for node in self.lines)
        )

    def report(self, line: int | None, message: str) -> None:
        """Only the dictionary's own pages can fail a project that we are a guest in."""
        if self.ours and self.strict:
            fail(self.docname, line, message)
        elif self.ours:
            place = self.docname, line
            _logger.warning(
                "%s", message, location=place, type="glossary", subtype="tex"
            )

    def typeset(self) -> None:
        """All are numbered first, because a formula can refer to a later one."""
        read = {}
        for node in self.lines:
            try:
                if not self.ours:
                    self._expand_own(node)
                read[node] = self._read(node)
            except tex.TexError as error:
                self._refuse(node, error)
        for node, formula in read.items():
            try:
                self._write(node, formula)
            except tex.TexError as error:
                self._refuse(node, error)

    def _refuse(self, node: nodes.Element, error: tex.TexError) -> None:
        source = node["tex"] = node.astext().strip()
        node["mathml"] = (
            f"<math><merror><mtext>{escape(source)}</mtext></merror></math>"
        )
        shown = " ".join(source.split())
        self.report(self.lines[node], f"bad TeX in ${shown}$: {error}")

    def _read(self, node: nodes.Element) -> numbering.Display | list[str]:
        source = node.astext().strip()
        if _PER_CENT.search(source) or (
            isinstance(node, nodes.math) and re.search(r"(?<!\\)%.*\Z", source)
        ):
            raise tex.TexError(r"% would hide the rest of the line; write \%")
        tokens = macros.expand(tex.split(source), self.macros)
        if isinstance(node, nodes.math):
            return tokens
        always = self.renumbered and self.app.config.math_number_all
        if self.renumbered and node.get("label"):
            # MyST makes up a label for an environment, as does math_number_all.
            if "amsmath" in node["classes"] or node["label"].startswith(
                f"{self.docname}:"
            ):
                self._drop_anchor(node)
            else:
                tokens += [r"\label", "{", *node["label"], "}"]
            node["label"] = node["number"] = None
        formula = numbering.number(tokens, self.counter, always)
        for row in formula.rows if self.renumbered else ():
            for label in row.labels:
                self._note(node, label, row.tag or "")
        return formula

    def _drop_anchor(self, node: nodes.Element) -> None:
        anchor = references.anchor(node["label"])
        node["ids"] = [name for name in node["ids"] if name != anchor]
        for target in list(node.parent.findall(nodes.target)):
            if target.get("refid") == anchor:
                target.parent.remove(target)

    def _note(self, node: nodes.Element, label: str, tag: str) -> None:
        numbers, anchor = (
            references.numbers(self.app.env, self.docname),
            references.anchor(label),
        )
        if anchor in map(references.anchor, numbers):
            raise tex.TexError(
                f"the page has a label like {label!r} already; rename one"
            )
        numbers[label] = unicode.from_mathml(
            mathml.inline([r"\text", "{", *tex.split(tag), "}"])
        )
        if anchor not in node["ids"]:
            node["ids"].append(anchor)

    def _write(
        self, node: nodes.Element, formula: numbering.Display | list[str]
    ) -> None:
        if isinstance(formula, numbering.Display):
            text = self._write_display(node, formula)
        elif self.ours and (found := _REFERENCE.fullmatch(tex.join(formula))):
            link = references.link(found[2], self.docname, parentheses=bool(found[1]))
            link.source, link.line = node.source, node.line
            node.parent.replace(node, link)
            return
        else:
            tokens = numbering.stacked(self._cite(formula))
            node["mathml"] = mathml.inline(tokens)
            text = node["tex"] = re.sub(r"\n\s*\n", "\n", tex.join(tokens))
        if self.ours:
            node[:] = [nodes.Text(portable.respell(text))]
            if not text.strip():  # it only defined macros
                node.parent.remove(node)

    def _expand_own(self, node: nodes.Element) -> None:
        """The author's renderer gets what the author wrote, but for our macros."""
        own = macros.read(self.app.config.glossary_macros)
        if own.keys() & (tokens := tex.split(node.astext())):
            node[:] = [nodes.Text(tex.join(macros.expand(tokens, own)))]

    def _write_display(self, node: nodes.Element, formula: numbering.Display) -> str:
        for row in formula.rows:
            row.tokens = self._cite(row.tokens)
        node["mathml"], node["tex"] = mathml.display(formula), formula.write()
        if not self.ours:
            return formula.write()
        text = formula.write(
            lambda name: f"equation:{self.docname}:{references.anchor(name)}"
        )
        whole = bool(formula.environment) or formula.rows[0].tag is not None
        # Sphinx puts any other display in a split, and a split cannot hold a split.
        whole |= r"\begin{split}" in text and not node.get("label")
        node["no-wrap"] = node["nowrap"] = whole
        if whole and not formula.environment:
            return f"\\begin{{equation*}}\n{text}\n\\end{{equation*}}"
        return text

    def _cite(self, tokens: list[str]) -> list[str]:
        """Inside a formula, a reference becomes its number."""

        def number(found: re.Match[str]) -> str:
            numbers = references.numbers(self.app.env, self.docname)
            if found[2] not in numbers:
                raise tex.TexError(
                    f"no equation of this page has \\label{{{found[2]}}}"
                )
            text = f"({numbers[found[2]]})" if found[1] else numbers[found[2]]
            return rf"\text{{{text}}}"

        return tex.split(_REFERENCE.sub(number, tex.join(tokens)))

    def check_delimiters(self) -> None:
        """MyST alone parses an ordinary page. Report where it reads less than we do."""
        for paragraph in self.doctree.findall(nodes.paragraph):
            source = paragraph.rawsource
            if not re.search(r"\$|\\[(\[]|\\begin", source):
                continue
            tokens = _PARSER.parseInline(source)[0].children or []
            meant = {t.content.strip() for t in tokens if t.tag == "math"}
            taken = {node.astext() for node in _formulas(paragraph)}
            misread = {t.strip() for t in taken if f"${t}$" in source} - meant
            if misread or meant - {text.strip() for text in taken}:
                self.report(
                    paragraph.line,
                    "outside an entry, write maths as $x$, or between $$ with a blank "
                    "line before and after, and write a dollar sign as \\$",
                )

    def check_prose(self) -> None:
        """LaTeX's commands for text would be printed as they are."""
        for paragraph in self.doctree.findall(nodes.paragraph):
            words = "".join(
                part for part in paragraph.children if isinstance(part, str)
            )
            if found := _TEXT_COMMAND.search(words):
                advice = "write Markdown, such as *this*, **this** or {cite}`key`"
                self.report(line_of(paragraph), f"\\{found[1]} is TeX; {advice}")

    def name_terms(self) -> None:
        """A `{term}` with a formula names what `text.as_name` makes of a title."""
        for link in self.doctree.findall(addnodes.pending_xref):
            if is_term_link(link) and "$" in link.rawsource + link["reftarget"]:
                link["reftarget"] = self._plain(link["reftarget"])
                for text in list(link.findall(nodes.Text)):
                    text.parent.replace(text, nodes.Text(self._plain(text.astext())))

    def _plain(self, text: str) -> str:
        def convert(found: re.Match[str]) -> str:
            tokens = macros.expand(tex.split(found[1]), self.macros)
            return unicode.from_mathml(mathml.inline(tokens))

        try:
            return re.sub(r"\$([^$]+)\$", convert, text)
        except tex.TexError as error:
            self.report(None, f"bad TeX in {text}: {error}")
            return text


def _typeset(app: Sphinx, doctree: nodes.document) -> None:
    page = _Page(app, doctree, app.env.docname)
    markdown = app.env.doc2path(page.docname).suffix != ".rst"
    if markdown and not app.env.current_document.get("glossary_finds_formulas"):
        page.check_delimiters()
    if is_entry(page.docname):
        page.check_prose()
    page.typeset()
    page.name_terms()


def _typeset_late(app: Sphinx) -> type[SphinxPostTransform]:
    class TypesetLate(SphinxPostTransform):
        """For formulas that other extensions add after reading."""

        default_priority = 400

        def run(self, **kwargs: Any) -> None:
            if _formulas(self.document):
                _Page(app, self.document, self.env.docname).typeset()

    return TypesetLate


def _configure(app: Sphinx, config: Config) -> None:
    set_defaults(config, nb_render_plugin="glossary")
    try:
        _site_macros(config)
    except tex.TexError as error:
        raise SystemExit(f"conf.py: {error}") from None


def setup(app: Sphinx) -> None:
    app.add_config_value("glossary_macros", {}, "env", [dict])
    app.connect("config-inited", _configure)
    app.connect("doctree-read", _typeset, priority=300)
    app.add_post_transform(_typeset_late(app))

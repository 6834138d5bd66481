"""The myst-nb renderer: an entry's prose and its cells' outputs hold formulas alike."""

import re
from dataclasses import replace
from typing import Any

from docutils import nodes
from myst_nb.core.render import MimeData, NbElementRenderer

from glossary_demos.sphinxext.config import is_entry
from glossary_demos.sphinxext.maths import delimiters


class Renderer(NbElementRenderer):
    def __init__(self, renderer: Any, logger: Any) -> None:
        super().__init__(renderer, logger)
        env = renderer.md.options["document"].settings.env
        self.in_entry = is_entry(env.docname)
        if self.in_entry:
            renderer.md.use(delimiters.plugin)
            env.current_document["glossary_finds_formulas"] = True

    def write_file(
        self, path: list[str], content: bytes, *args: Any, **kwargs: Any
    ) -> str:
        """Keep no copy of an entry's notebook: the store has its run."""
        if self.in_entry and path[-1].endswith(".ipynb"):
            return ""
        return super().write_file(path, content, *args, **kwargs)

    def render_markdown(self, data: MimeData) -> list[nodes.Element]:
        if self.in_entry:
            settings = {self.config.cell_metadata_key: {"markdown_format": "myst"}}
            data = replace(data, cell_metadata=data.cell_metadata | settings)
        return super().render_markdown(data)

    def render_text_latex(self, data: MimeData) -> list[nodes.Element]:
        """IPython's `Latex` holds one formula, or text with formulas in it."""
        if not self.in_entry:
            return super().render_text_latex(data)
        text = data.string.strip()
        found = delimiters.find(text, 0)
        if found and found.end == len(text):
            text = found.tex
        elif re.search(r"\$|\\[(\[]", re.sub(r"\\[\\$]", "", text)):
            return self.render_markdown(data)
        node = nodes.math_block(text, text, number=None, classes=["output"])
        node.source, node.line = self.source, data.line
        return [node]

"""`{answer}`, a folded answer, and `{implementation}`, a function of the package.

The directives of sphinx-exercise, if an author uses them, are guarded here too.
"""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from glossary_demos._execution.dependencies import PACKAGE, digest
from glossary_demos.sphinxext.domain.catalogue import catalogue
from glossary_demos.sphinxext.nodes import answer
from glossary_demos.sphinxext.read.excerpts import excerpt
from glossary_demos.sphinxext.read.failures import fail


class Answer(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        return [answer(self.parse_content_to_nodes())]


class Implementation(SphinxDirective):
    """Shows `module.function` as code that runs. It is read, and not imported."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        module, _, name = self.arguments[0].rpartition(".")
        path = Path(PACKAGE, *module.split(".")).with_suffix(".py")
        catalogue(self.env).current.sources[str(path)] = digest(path)
        source = path.read_text(encoding="utf-8") if path.is_file() else ""
        code = excerpt(source, f"{PACKAGE.name}.{module}", name)
        if code is None:
            message = f"{PACKAGE.name} has no function {self.arguments[0]}"
            fail(self.env.docname, self.lineno, message)
            return []
        block = nodes.literal_block(code, code, language="python")
        return [nodes.container("", block, classes=["implementation"])]


def _refuse_split_exercise(app: Sphinx, doctree: nodes.document) -> None:
    """sphinx-exercise leaves an end that it cannot pair, and Sphinx then crashes."""
    for node in list(doctree.findall(nodes.Element)):
        if node.tagname in ("exercise_end_node", "solution_end_node"):
            advice = "put it before the start, or write it in bold"
            message = f"an exercise or a solution cannot hold a heading; {advice}"
            fail(app.env.docname, node.parent.line, message)
            node.parent.remove(node)


def setup(app: Sphinx) -> None:
    app.add_directive("answer", Answer)
    app.add_directive("implementation", Implementation)
    app.connect("doctree-read", _refuse_split_exercise)

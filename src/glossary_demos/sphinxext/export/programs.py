"""An entry as a script and as a notebook, each with its share of the package."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import metadata
from inspect import getsource
from pathlib import PurePosixPath

from docutils import nodes

from glossary_demos._entry.notebook import code_cell, markdown_cell, notebook
from glossary_demos._execution.dependencies import PACKAGE
from glossary_demos.sphinxext.domain.catalogue import Entry
from glossary_demos.sphinxext.export import bootstrap
from glossary_demos.sphinxext.export.markdown import Markdown
from glossary_demos.sphinxext.nodes import is_cell

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_FUTURE = re.compile("^(?=from __future__ )", re.MULTILINE)  # the set-up has it, on top
_FORK = """import multiprocessing
multiprocessing.set_start_method("fork", True)  # a spawned worker would rerun it all
"""
_FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}


@cache
def _own_needs() -> dict[str, str]:
    about = metadata.metadata("glossary-demos")
    needs = [f"python{about['Requires-Python']}", *about.get_all("Requires-Dist", [])]
    return dict(need.split(">=") for need in needs if ";" not in need)


def requirements(entry: Entry) -> dict[str, str]:
    """The least version of Python and of each library: ours, or else the build's."""
    own = _own_needs()
    return {"python": own["python"]} | {
        name: own.get(name, ".".join(version.split(".")[:2]))
        for name, version in entry.libraries.items()
    }


class Export:
    """The page as alternating prose (Markdown) and code."""

    def __init__(
        self,
        entry: Entry,
        doctree: nodes.document,
        markdown: Markdown,
        address: Callable[[str], str],
    ) -> None:
        """`address` gives the URL of a file of the site."""
        self.cells: list[tuple[bool, str]] = []
        code = iter(entry.code)
        for node in _blocks(doctree):
            if is_cell(node):
                self.cells.append((True, next(code)))
            elif text := markdown.block(node):
                if self.cells and not self.cells[-1][0] and text[0] != "#":
                    text = f"{self.cells.pop()[1]}\n\n{text}"
                self.cells.append((False, text))
        self.needs = requirements(entry)
        data = {name: address(place) for name, place in entry.published.items()}
        folder = PurePosixPath("terms", entry.key).parent
        shared = sorted({*_always(), *entry.modules})
        self.setup = (
            f"from __future__ import annotations\n\n{_set_up_text()}\n"
            f"_session = _set_up({self.needs!r}, {{\n{''.join(map(_item, shared))}}}, "
            f"{data!r}, {str(folder)!r})"
        )

    def script(self, credit: str) -> str:
        libraries = [f"{n}>={v}" for n, v in self.needs.items() if n != "python"]
        head = (
            f'/// script\nrequires-python = ">={self.needs["python"]}"\n'
            f"dependencies = {json.dumps(libraries)}\n///\n\n{credit}"
        )
        setup = f"{_comment(head)}\n{self.setup}\n_session.stop_at_failure = False\n"
        if "ipython" in self.needs:
            setup += "from IPython.display import display\n"
        code = "\n".join(text for is_code, text in self.cells if is_code)
        if re.search(r"\b(multiprocessing|ProcessPoolExecutor)\b", code):
            setup += _FORK
        start = setup.count("\n") + 3
        parts = [f"# The entry starts on line {start}, after the set-up.\n{setup}"]
        for is_code, text in self.cells:
            marked = f"# %% [markdown]\n{_comment(text)}\n"
            parts.append(f"# %%\n{_FUTURE.sub('# ', text)}\n" if is_code else marked)
        return "\n".join([*parts, "# %%\n_session.finish()\n"])

    def notebook(self, credit: str) -> str:
        cells = [(code_cell if c else markdown_cell)(text) for c, text in self.cells]
        setup = f"# @title Set-up: run this first\n{self.setup}"
        cells.insert(1, code_cell(setup, (), **_FOLDED))
        whole = notebook([*cells, markdown_cell(credit)], {"kernelspec": _KERNEL})
        return json.dumps(whole, ensure_ascii=False, indent=0) + "\n"


@cache
def _always() -> list[str]:
    """The files that checks, figures and tables need."""
    display = (f"display/{path.name}" for path in PACKAGE.glob("display/*.py"))
    shared = (f"_entry/{name}.py" for name in ("__init__", "findings", "payloads"))
    return ["__init__.py", *shared, *display]


@cache
def _set_up_text() -> str:
    return getsource(bootstrap._set_up)


def _item(name: str) -> str:
    """A file of the package on one line, so that the entry stays near the top."""
    return f"{name!r}: {(PACKAGE / name).read_text('utf-8')!r},\n"


def _blocks(parent: nodes.Element) -> Iterator[nodes.Element]:
    for child in parent.children:
        if isinstance(child, nodes.section) or child.next_node(is_cell):
            assert isinstance(child, nodes.Element)
            yield from _blocks(child)
        elif isinstance(child, nodes.Element):
            yield child


def _comment(text: str) -> str:
    return "\n".join(f"# {line}".rstrip() for line in text.splitlines())

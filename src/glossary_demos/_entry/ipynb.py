"""A Jupyter notebook as an entry. Only its sources are read, never its outputs.

As in myst-nb, line 30002 of a notebook is line 2 of its third cell.
"""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from glossary_demos._entry.limits import NOTEBOOK_CHARACTERS
from glossary_demos._entry.page import Page, Problem, backticks, read_page

_CELL = 10_000


def read_entry(text: str, path: Path) -> Page:
    """Either kind of file."""
    return _read_notebook(text) if path.suffix == ".ipynb" else read_page(text, path)


def place(line: int) -> str:
    """A line of a notebook in words, to start a message."""
    return "cell {}, line {}: ".format(*divmod(line, _CELL)) * (line >= _CELL)


def _read_notebook(text: str) -> Page:
    if len(text) > NOTEBOOK_CHARACTERS:
        limit = f"the notebook is over {NOTEBOOK_CHARACTERS:,} characters long"
        return Page(problems=[Problem(1, f"{limit}; clear its outputs")])
    rows: list[tuple[int, str]] = []
    try:
        for number, cell in enumerate(json.loads(text)["cells"], 1):
            head, body, foot = _as_myst(cell, is_first=not rows)
            rows += [(number * _CELL + 1, line) for line in head]
            rows += enumerate([*body, *foot], number * _CELL + 1)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = f"this is no notebook of format 4 ({error}); save it from Jupyter"
        return Page(problems=[Problem(getattr(error, "lineno", 1), cause)])
    page = read_page("\n".join(line for _, line in rows))
    lines = [1, *(line for line, _ in rows)]
    page.cells = [replace(cell, line=lines[cell.line]) for cell in page.cells]
    page.problems = [Problem(lines[line], message) for line, message in page.problems]
    page.problems += [
        Problem(line, "save this pasted picture as a file, and write ![text](file)")
        for line, row in rows
        if "](attachment:" in row
    ]
    return page


def _as_myst(cell: Any, is_first: bool) -> tuple[list[str], list[str], list[str]]:
    """The lines before a cell's source, those of the source, and those after."""
    source, settings = "".join(cell["source"]), cell.get("metadata", {})
    body = re.split(r"\r\n?|\n", source)
    if not source.strip():
        return [], [], []
    if cell["cell_type"] == "markdown" or (is_first and source.startswith("---")):
        return [], body, ["", "+++", ""]
    options = {key: settings[key] for key in settings.keys() & {"tags", "mystnb"}}
    fence = backticks(source, 3)
    head = [f":{key}: {json.dumps(value)}" for key, value in options.items()]
    return [f"{fence}{{{cell['cell_type']}-cell}}", *head, ""], body, [fence]

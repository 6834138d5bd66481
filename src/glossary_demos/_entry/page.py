"""An entry's text, split into front matter, prose and code."""

import ast
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from myst_nb.core.read import MystMetadataParsingError, read_myst_markdown_notebook
from myst_parser.config.main import MdParserConfig

from glossary_demos._entry import magics, options
from glossary_demos._entry.limits import MAX_CHARACTERS

CHECK_CALL = re.compile(r"\bcheck(\.\w+)?\((?!s\))")
# A comment, or code that shows the role, is matched first so as to be passed over.
_EVAL = re.compile(
    r"^%[^\n]*|^```[a-z]+\n.*?^```|``[^\n]+?``|\{eval\}(`+)(.+?)\1", re.DOTALL | re.M
)
_EMPTY_FRONT_MATTER = re.compile(r"\A---+[ \t]*\n([ \t]*(#.*)?\n)*---+[ \t]*\n")
_INLINE_CODE = re.compile(r"(?<!`)(``?)(?!`).+?(?<!`)\1(?!`)")
_TABLE = re.compile(
    r"^(?=.*\|).*\n(?=.*\|)([ \t|]*:?-[-:| \t]*)(\n.*\|.*)*$", re.MULTILINE
)


class Problem(NamedTuple):
    """A reason not to publish a page."""

    line: int
    message: str


@dataclass(frozen=True)
class Cell:
    """Code or prose, and the line of the file on which it starts."""

    line: int
    source: str
    is_code: bool
    tags: list[str]
    timed: str = ""
    """The code with its `%time` magics, if it has any. `source` is plain Python."""
    loaded: str = ""
    """The file that the code is from, if the cell has `:load:`."""

    def tree(self) -> ast.Module:
        """A cell of code, parsed, with the page's line numbers."""
        return ast.parse("\n" * (self.line - 1) + self.source)

    def problem(self, line: int, message: str) -> Problem:
        """A fault on a line of this cell, as the page's."""
        if self.loaded:
            return Problem(self.line, f"{self.loaded}, line {line}: {message}")
        return Problem(self.line + line - 1, message)

    def expressions(self) -> Iterator[tuple[int, str]]:
        """The line and the text of each `{eval}` role in a cell of prose."""
        for match in _EVAL.finditer(self.source):
            if match[2]:
                yield _line(match, self.line), " ".join(match[2].split())


@dataclass
class Page:
    """Only the code of a page is ever run, so its settings cannot affect a run."""

    front_matter: dict[str, Any] = field(default_factory=dict)
    cells: list[Cell] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_code]


def read_page(text: str, path: Path | None = None) -> Page:
    """Split `text`, and list what would keep any of its code from running."""
    if len(text) > MAX_CHARACTERS:
        return _refused(1, f"the page is over {MAX_CHARACTERS:,} characters long")
    if not text.strip():
        return _refused(1, "the page is empty")
    if odd := re.search("[\0\v\f\x1c-\x1e\x85\u2028\u2029]", text):
        return _refused(_line(odd), f"remove the invisible character {odd[0]!r}")
    text = unicodedata.normalize("NFC", text)  # é is one character, however saved
    text = re.sub(r"\A(\s*\n)(---+[ \t]*\n)", r"\2\1", text)  # keeps each key's line
    if fault := _front_matter_fault(text):
        return _refused(*fault)
    lines = text.split("\n")
    text = _EMPTY_FRONT_MATTER.sub(lambda block: "\n" * block[0].count("\n"), text)
    for load in re.finditer(r"^:load:\s*[\"']?(.*?)[\"']?\s*$", text, re.MULTILINE):
        if not (path and (path.parent / load[1]).is_file()):
            advice = "give its path from the entry's folder"
            return _refused(_line(load), f"there is no {load[1]} to load; {advice}")
    try:
        config = MdParserConfig(enable_extensions={"colon_fence", "dollarmath"})
        notebook = read_myst_markdown_notebook(
            text, config, add_source_map=True, path=path
        )
    except MystMetadataParsingError as error:
        place = re.search(r"at line (\d+)", str(error))
        return _refused(int(place[1]) if place else 1, " ".join(str(error).split()))
    except Exception as error:  # myst-nb passes on whatever odd settings provoke
        if option := re.search(r"^:tags:(?!\s*\[).*", text, re.MULTILINE):
            message = f"a cell cannot have {option[0]!r}; {options.LIST_OF_TAGS}"
            return _refused(_line(option), message)
        cause = str(error).partition("\n")[0]
        return _refused(1, f"cannot read the front matter or a cell's options: {cause}")

    starts = notebook.metadata.pop("source_map")
    page = Page(dict(notebook.metadata))
    for key in sorted(page.front_matter.keys() & {"execution", "mystnb"}):
        message = (
            f"remove {key!r}: an entry cannot change how it is run; "
            "for a longer time limit, set glossary_timeout in conf.py"
        )
        page.problems.append(Problem(front_matter_line(text, key), message))
    for start, cell in zip(starts, notebook.cells, strict=True):
        source = re.sub(r"\A\ufeff?(\s*\n)?", "", cell.source).rstrip()
        if cell.cell_type != "markdown":
            faults = options.faults(lines[start - 1], cell.metadata)
            page.problems += [Problem(start, fault) for fault in faults]
        if not source:
            continue
        loaded = cell.metadata.get("load", "")
        line = start if loaded else _locate(lines, source, start)
        is_code, tags = cell.cell_type == "code", options.tags_of(cell.metadata)
        _add(page, Cell(line, source, is_code, tags, loaded=loaded))
    return page


def _add(page: Page, cell: Cell) -> None:
    if not cell.is_code:
        page.problems += [*_prose_problems(cell), *_table_problems(cell)]
    else:
        try:
            source, timed = magics.translate(cell.source)
            cell = replace(cell, source=source, timed=timed)
        except magics.CodeError as error:
            page.problems.append(cell.problem(*error.args))
    page.cells.append(cell)


def _front_matter_fault(text: str) -> Problem | None:
    """What YAML and MyST would pass over in silence."""
    block = re.match(r"---+[ \t]*\n(.*?)^---", text, re.DOTALL | re.MULTILINE)
    if text.startswith("---") and not block:
        return Problem(1, "the front matter is not closed; end it with a line of ---")
    seen = set()
    for key in re.finditer(r"^(\w+)\s*:", block[0] if block else "", re.MULTILINE):
        if key[1] in seen:
            return Problem(_line(key), f"{key[1]!r} is given twice")
        seen.add(key[1])
    return None


def front_matter_line(text: str, key: str) -> int:
    match = re.search(rf"^{re.escape(key)}\s*:", text, re.MULTILINE)
    return _line(match) if match else 1


def _line(match: re.Match[str], first: int = 1) -> int:
    """The line of a match, in a text that starts on line `first`."""
    return first + match.string.count("\n", 0, match.start())


def _refused(line: int, message: str) -> Page:
    return Page(problems=[Problem(line, message)])


def _locate(lines: list[str], source: str, start: int) -> int:
    """myst-nb drops options and blank lines; find where the rest begins."""
    first = source.partition("\n")[0].strip()
    found = (i for i in range(start, len(lines)) if lines[i].strip() == first)
    return next(found, start) + 1


def _prose_problems(cell: Cell) -> Iterator[Problem]:
    for line, text in enumerate(cell.source.split("\n"), cell.line):
        bare = _INLINE_CODE.sub("", text)
        if "{code-cell}" in bare or CHECK_CALL.search(bare):
            yield Problem(
                line,
                "this code would never run: put it in a ```{code-cell} fence "
                "that is neither indented nor nested; within an exercise or a "
                "solution, between {exercise-start} and {exercise-end} or the like",
            )
            return


def _table_problems(cell: Cell) -> Iterator[Problem]:
    """Markdown splits a row before it reads maths, and drops the cells in excess."""

    def width(row: str) -> int:
        return len(re.findall(r"(?<!\\)\|", row.strip().strip("|")))

    for table in _TABLE.finditer(cell.source):
        for line, row in enumerate(table[0].split("\n"), _line(table, cell.line)):
            if width(row) > width(table[1]):
                advice = r"write | as \mid, \lvert or \rvert in maths, and else as \|"
                yield Problem(line, f"this row has too many cells; {advice}")


def backticks(code: str, least: int) -> str:
    """Enough of them to enclose this code."""
    return "`" * max(least, *(len(run) + 1 for run in re.findall("`*", code)))

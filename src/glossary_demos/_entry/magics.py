"""IPython's magics: which of them a cell may use, and the plain Python behind them."""

import ast
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress

_MAGIC = re.compile(r"(\s*)([\w, ]+=\s*)?(%%?\w+|!|\?)\s*(.*)")
_IDLE = re.compile(
    r"%(matplotlib|config\s+InlineBackend|(re)?load_ext\s+autoreload|autoreload)\b"
)
_OPTIONS = re.compile(r"(-[nrp]\s*\d+\s+|-[tcqo]\s+)*")
_INSTALL = "install the package where the site is built, and remove this line"
_PLAIN = "write plain Python, %time, %%time or %timeit"
_ADVICE = {
    "%pip": _INSTALL,
    "%conda": _INSTALL,
    "%%capture": "it would hide warnings; tag the cell hide-output instead",
    "%run": "import the file, or give the cell ':load: FILE'",
    "%load": "give the cell ':load: FILE'",
    "!": "its failure would go unseen; write subprocess.run([...], check=True)",
}


class CodeError(Exception):
    """Its arguments are a line of the cell, and what is wrong there."""


def translate(source: str) -> tuple[str, str]:
    """The cell as plain Python, and as written if it is timed. Lines keep their places.

    A magic that only sets up a notebook becomes a comment in both.
    """
    if not _syntax_error(source):
        return source, ""
    plain, written = source.split("\n"), source.split("\n")
    for at in _statement_starts(plain):
        while magic := _MAGIC.fullmatch(plain[at]):
            indent, target, name, rest = magic.groups("")
            if _IDLE.match(plain[at].lstrip()):
                plain[at] = written[at] = f"{indent}# {name} {rest}".rstrip()
            elif (at, name, rest) == (0, "%%time", "") or name in ("%who", "%whos"):
                plain[at] = f"{indent}# {name}"
            elif name in ("%time", "%timeit") and "check" in re.findall(r"\w+", rest):
                advice = f"give the check a line of its own, without {name}"
                raise CodeError(at + 1, advice)
            elif name == "%time" or (name == "%timeit" and not target):
                plain[at] = indent + target + _OPTIONS.sub("", rest, count=1)
            else:
                name = "%pip" if re.match(r"(pip|conda)3? ", rest) else name
                refusal = f"a cell cannot run {magic[0].strip()!r}"
                raise CodeError(at + 1, f"{refusal}: {_ADVICE.get(name, _PLAIN)}")
    if error := _syntax_error("\n".join(plain)):
        raise CodeError(min(error.lineno or 1, len(plain)), f"SyntaxError: {error.msg}")
    return "\n".join(plain), "" if written == plain else "\n".join(written)


def _statement_starts(lines: list[str]) -> Iterator[int]:
    """The index of each line that continues no string, bracket or backslash.

    The caller may rewrite that line: it is read only afterwards.
    """
    yield 0
    tokens = tokenize.generate_tokens((f"{line}\n" for line in lines).__next__)
    in_statement = False
    with suppress(tokenize.TokenError, SyntaxError):  # parsing will say more
        for kind, _, (row, _), *_ in tokens:
            if kind not in (tokenize.NL, tokenize.COMMENT):
                in_statement = kind != tokenize.NEWLINE
            if not in_statement and kind != tokenize.COMMENT and row < len(lines):
                yield row


def _syntax_error(source: str) -> SyntaxError | None:
    try:
        ast.parse(source)
    except SyntaxError as error:
        return error
    return None

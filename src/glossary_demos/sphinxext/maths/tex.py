"""TeX as a list of tokens, which `join` turns back into the same text."""

import re
from collections.abc import Iterable, Iterator

_TOKEN = re.compile(
    r"\\(?:begin|end)\s*\{[^{}]*\}|\\[a-zA-Z]+|\\.|%[^\n]*\n?|#\d|.", re.DOTALL
)
_WORD = re.compile(r"\\[a-zA-Z]+")


class TexError(Exception):
    """A formula that cannot be shown as its author meant it."""


def split(tex: str) -> list[str]:
    """Commands, `\\begin{name}`, `\\end{name}` and characters, without comments."""
    tokens = []
    for token in _TOKEN.findall(tex):
        if token.startswith((r"\begin", r"\end")):
            token = "".join(token.split())
        if token[0] != "%":
            tokens.append("\\ " if token == "\\\n" else token)
    return tokens


def join(tokens: Iterable[str]) -> str:
    parts = [""]
    for token in tokens:
        if token[0].isalpha() and _WORD.fullmatch(parts[-1]):
            parts.append(" ")
        parts.append(token)
    return "".join(parts)


def with_depth(tokens: list[str]) -> Iterator[tuple[str, int]]:
    """Each token, and the number of groups and environments around it."""
    depth = 0
    for token in tokens:
        depth -= token in ("}", r"\right") or token.startswith(r"\end{")
        yield token, depth
        depth += token in ("{", r"\left") or token.startswith(r"\begin{")


def outermost(tokens: list[str]) -> set[str]:
    return {token for token, depth in with_depth(tokens) if not depth}


def rows(tokens: list[str]) -> list[list[str]]:
    """Cut before each outermost `\\\\`."""
    found: list[list[str]] = [[]]
    for token, depth in with_depth(tokens):
        if token == r"\\" and not depth:
            found.append([])
        found[-1].append(token)
    return found


def take_body(tokens: list[str], begin: str) -> list[str]:
    """Remove the rest of an environment from the front, and return its content."""
    end, depth = begin.replace("begin", "end", 1), 0
    for place, token in enumerate(tokens):
        if token == end and not depth:
            body = tokens[:place]
            del tokens[: place + 1]
            return body
        depth += (token == begin) - (token == end)
    raise TexError(f"{begin} lacks its {end}; leave no blank line between them")


def peek(tokens: list[str]) -> str:
    """The first token that is not a space."""
    return next((token for token in tokens if not token.isspace()), "")


def take(tokens: list[str], command: str) -> list[str]:
    """Remove one argument of `command` from the front, and return it without braces."""
    if peek(tokens) in ("", "}"):
        raise TexError(f"{command} lacks an argument")
    if peek(tokens) == "{":
        return _take_until(tokens, "}", command)
    end = tokens.index(peek(tokens))
    argument = tokens[end]
    del tokens[: end + 1]
    return [argument]


def take_option(tokens: list[str], command: str) -> list[str] | None:
    """Remove an argument in square brackets from the front, if there is one."""
    return _take_until(tokens, "]", command) if peek(tokens) == "[" else None


def take_star(tokens: list[str]) -> str:
    return tokens.pop(0) if tokens[:1] == ["*"] else ""


def _take_until(tokens: list[str], closing: str, command: str) -> list[str]:
    start, depth = tokens.index(peek(tokens)) + 1, 0
    for end in range(start, len(tokens)):
        if tokens[end] == closing and not depth:
            argument = tokens[start:end]
            del tokens[: end + 1]
            return argument
        depth += (tokens[end] == "{") - (tokens[end] == "}")
    raise TexError(f"the argument of {command} lacks its closing {closing}")

"""Expands the site's macros, so that a formula means the same in every output."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from glossary_demos.sphinxext.maths import tex

_MOST_EXPANSIONS = 2000
_TAKES_ARGUMENT = re.compile(
    r"[_^]|\\(math(?!op|rel|bin)\w+|bm|boldsymbol|sqrt|[dt]?(frac|binom)"
    r"|(wide)?(hat|tilde)|bar|vec|d*dot|check|breve|acute|grave|(over|under)(line|brace))"
)
_SYMBOL = re.compile(r"\\(math(bf|bb|cal|sf|rm|it|frak|scr)|bm|boldsymbol)\{[^{}]*\}")
_DEFINERS = [
    r"\newcommand",
    r"\renewcommand",
    r"\providecommand",
    r"\def",
    r"\DeclareMathOperator",
]

# What MathJax, KaTeX or a common package knows, in terms that all of them know.
COMMON = {
    **{letter: rf"\mathbb{{{letter}}}" for letter in "NRZ"},
    "argmax": r"\operatorname*{arg\,max}",
    "argmin": r"\operatorname*{arg\,min}",
    "bm": r"\boldsymbol",
    "bold": r"\mathbf",
    "bra": r"\langle #1|",
    "braket": r"\langle #1\rangle",
    "cr": r"\\",
    "ensuremath": "{#1}",
    "exist": r"\exists",
    "gt": ">",
    "hbox": r"\text",
    "hdots": r"\dots",
    "ket": r"|#1\rangle",
    "lang": r"\langle",
    "lt": "<",
    "mathbbm": r"\mathbb",
    "mathds": r"\mathbb",
    "mbox": r"\text",
    "nicefrac": "{}^{#1}/_{#2}",
    "omicron": "o",
    "rang": r"\rangle",
    "set": r"\{#1\}",
    "symbf": r"\boldsymbol",
    "xspace": "",
}


class Macro(NamedTuple):
    body: str
    arguments: int
    default: str | None = None
    """The value of the first argument, which is then optional."""


class _Original(str):
    """A macro's name in its own body, which means TeX's command of that name."""


def read(settings: Mapping[str, Any]) -> dict[str, Macro]:
    """Each is a body, or as in MathJax `[body, arguments]` or `[..., default]`."""
    macros = {}
    for name, value in settings.items():
        match value:
            case str():
                macro = Macro(value, _highest_argument(value))
            case [str(body), int(count)] if count >= _highest_argument(body):
                macro = Macro(body, count)
            case [str(body), int(count), str(default)] if count >= max(
                1, _highest_argument(body)
            ):
                macro = Macro(body, count, default)
            case _:
                example = r'r"\lVert #1 \rVert"'
                raise tex.TexError(f"the macro {name!r} must be TeX, such as {example}")
        macros["\\" + str(name).removeprefix("\\")] = macro
    return macros


def _highest_argument(body: str) -> int:
    return max((int(t[1]) for t in tex.split(body) if t[0] == "#" and t[1:]), default=0)


def expand(tokens: list[str], macros: dict[str, Macro]) -> list[str]:
    """What the formula itself defines is added to `macros`."""
    done: list[str] = []
    rest, expansions = list(tokens), 0
    while rest:
        token = rest.pop(0)
        if token in _DEFINERS:
            _define(token, rest, macros)
            continue
        if token not in macros or isinstance(token, _Original):
            done.append(token)
            continue
        if (expansions := expansions + 1) > _MOST_EXPANSIONS:
            raise tex.TexError(f"the macro {token} uses itself without end")
        body = _body(token, macros[token], rest)
        rest[:0] = ["{", *body, "}"] if _needs_braces(done, body, rest) else body
    return done


def _define(definer: str, rest: list[str], macros: dict[str, Macro]) -> None:
    star = tex.take_star(rest)
    name = tex.join(tex.take(rest, definer)).strip()
    count = tex.join(tex.take_option(rest, definer) or "0")
    default = tex.take_option(rest, definer)
    while definer == r"\def" and tex.peek(rest).startswith("#"):
        count = tex.take(rest, definer)[0][1:]
    body = tex.join(tex.take(rest, definer))
    if not count.isdigit() or int(count) < _highest_argument(body):
        raise tex.TexError(f"{name} must say how many arguments it takes, as in [1]")
    if definer == r"\DeclareMathOperator":
        body = rf"\operatorname{star}{{{body}}}"
    if definer != r"\providecommand" or name not in macros:
        optional = None if default is None else tex.join(default)
        macros[name] = Macro(body, int(count), optional)


def _body(name: str, macro: Macro, rest: list[str]) -> list[str]:
    values = []
    if macro.default is not None:
        option = tex.take_option(rest, name)
        values.append(tex.split(macro.default) if option is None else option)
    values += [tex.take(rest, name) for _ in range(macro.arguments - len(values))]
    arguments = {f"#{number}": value for number, value in enumerate(values, 1)}
    arguments[name] = [_Original(name)]
    return [new for old in tex.split(macro.body) for new in arguments.get(old, [old])]


def _needs_braces(before: list[str], body: list[str], after: list[str]) -> bool:
    """Braces keep `\\hat\\w` whole, but spoil an operator's spacing and limits."""
    if len(body) < 2:
        return False
    previous, following = tex.peek(before[::-1]), tex.peek(after)
    return bool(
        _TAKES_ARGUMENT.fullmatch(previous)
        or (previous == "}" and _SYMBOL.fullmatch(tex.join(body)))
        or (following in ("^", "_") and following in tex.outermost(body))
    )

r"""The definitions as `\newglossaryentry` commands, for LaTeX's `glossaries`."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from glossary_demos._entry.names import letter_name, plural
from glossary_demos._entry.tex import as_script, escape
from glossary_demos.sphinxext.domain.catalogue import Document, Index, Term, slugs
from glossary_demos.sphinxext.maths import macros, portable

_HEAD = r"""% Load amsmath, amssymb and glossaries, then \input this file.
% The definitions need no macros. The site's are offered where a name is free.
"""


@cache
def _character(found: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    if script := as_script(found):
        return f"{script[0]}{{{_words(script[1])}}}"
    return f"{{{unicode_to_latex(found, unknown_char_warning=False)}}}"


def _words(text: str) -> str:
    """TeX for any engine and font encoding."""
    return re.sub(r'[^\0-~]|[<>|"]', lambda c: _character(c[0]), escape(text))


def labels(index: Index) -> dict[str, str]:
    """For each term's qualified name, a label of ASCII letters, digits and hyphens."""
    names = [term.qualified() for term in index.terms]
    return slugs(names, spell=lambda n: re.sub(r"[^\0-~]", _plain_letter, n))


def _plain_letter(found: re.Match[str]) -> str:
    """What is no letter, such as a dash, parts words."""
    letter = letter_name(found[0]) or f"u{ord(found[0]):x}"
    return letter if found[0].isalpha() else " "


def _definition(term: Term, label: str, is_english: bool) -> str:
    parts = enumerate(term.parts)
    text = "".join(f"${portable.respell(p)}$" if n % 2 else _words(p) for n, p in parts)
    name, text = _words(term.name), text.removesuffix(".")  # the style adds a stop
    fields = f"name={{{_words(term.qualified())}}}, text={{{name}}}, sort={{{label}}}"
    fields += f", plural={{{_words(plural(term.name))}}}" * is_english
    return f"\\newglossaryentry{{{label}}}{{{fields},\n  description={{{text}}}}}\n"


def preamble(settings: Mapping[str, object]) -> str:
    lines = []
    for name, (body, count, default) in macros.read(settings).items():
        options = f"[{count}]" * bool(count) + f"[{default}]" * (default is not None)
        lines.append(f"\\providecommand{{{name}}}{options}{{{body}}}\n")
    late = "".join(lines)  # so that the document's own come first
    return f"{_HEAD}\\AtBeginDocument{{%\n{late}}}\n"


def definitions(
    pages: Iterable[tuple[Document, str]], labels: Mapping[str, str], language: str
) -> str:
    """Those of these pages, each of which comes with its credit."""
    lines, last = [], ""
    for document, credit in pages:
        lines += [f"\n% {' '.join(credit.split())}\n"] * (credit != last)
        lines += [
            _definition(t, labels[t.qualified()], language.startswith("en"))
            for t in document.terms
        ]
        last = credit
    return "".join(lines)

"""A magic is one only where a statement begins."""

import pytest

from glossary_demos._entry import magics

LOOKALIKES = [
    '"""\n%time a\n!b\n"""',
    "z = (3\n\n# the rest\n%who)",
    "z = 3 \\\n%who",
]


@pytest.mark.parametrize("python", LOOKALIKES)
def test_only_the_magics_are_rewritten(python):
    source = f"%time a = 1\n{python}\nif a:\n    # so\n    b = %time f(1,\n 2)"
    plain = f"a = 1\n{python}\nif a:\n    # so\n    b = f(1,\n 2)"
    assert magics.translate(source) == (plain, source)


def test_a_cell_is_parsed_twice_however_many_magics_it_has(monkeypatch):
    parsed, parse = [], magics._syntax_error
    monkeypatch.setattr(magics, "_syntax_error", lambda s: parse(parsed.append(s) or s))
    assert magics.translate("%time x = 1\n" * 50)[0] == "x = 1\n" * 50
    assert len(parsed) == 2


@pytest.mark.parametrize(
    ("last", "message"),
    [("x = (", "SyntaxError"), ("x = 'a", "SyntaxError"), ("!echo it's", "cannot run")],
)
def test_an_error_after_a_magic_keeps_its_line(last, message):
    with pytest.raises(magics.CodeError, match=rf"\(3, .*{message}"):
        magics.translate(f"%who\n\n{last}")

"""What `{implementation}` shows runs as copied, and agrees with the real function."""

import ast
import re
import sys
from copy import deepcopy
from functools import cache
from importlib import import_module
from inspect import BoundArguments, signature

import numpy as np
import pytest

from glossary_demos._entry.page import read_page
from glossary_demos._execution.dependencies import PACKAGE
from glossary_demos.deep.autodiff import Tensor
from glossary_demos.display.output import session
from glossary_demos.sphinxext.read.excerpts import excerpt
from tests.project import ROOT
from tools.audit.package import numerics

PAGES = {path: path.read_text("utf-8") for path in sorted(ROOT.glob("docs/terms/*.md"))}
SHOWN = [
    (path, name)
    for path, text in PAGES.items()
    for name in re.findall(r"^[`:]{3,}\{implementation\} (\S+)", text, re.M)
]


@cache
def copied(target):
    """The real function, the text on the page, and the function that it defines."""
    module, _, name = f"{PACKAGE.name}.{target}".rpartition(".")
    real = import_module(module)
    code = excerpt(real.__loader__.get_source(module), module, name)
    scope = {}
    exec(code, scope)
    return getattr(real, name), code, scope[name]


class Called(BaseException):
    pass


def first_call(path, function):
    """The arguments that the page's cells first give to `function`, if they call it."""

    def watch(frame, event, _):
        if event == "call" and frame.f_code is function.__code__:
            raise Called({n: frame.f_locals[n] for n in signature(function).parameters})

    scope = {"__name__": "__main__"}
    sys.setprofile(watch)
    try:
        for cell in read_page(PAGES[path]).code:
            exec(cell.source, scope)
    except Called as call:
        return call.args[0]
    finally:
        sys.setprofile(None)


def result(function, arguments):
    call = BoundArguments(signature(function), deepcopy(arguments))
    return without_tensors(function(*call.args, **call.kwargs))


def without_tensors(value):
    if isinstance(value, dict):
        return without_tensors([*value.items()])
    if isinstance(value, list | tuple):
        return [*map(without_tensors, value)]
    return value.value if isinstance(value, Tensor) else value


def as_lists(arguments, function):
    hints = function.__annotations__
    return {
        name: value.tolist()
        if isinstance(value, np.ndarray) and hints[name] == np.typing.ArrayLike
        else value
        for name, value in arguments.items()
    }


@pytest.mark.parametrize(("path", "target"), SHOWN, ids=[name for _, name in SHOWN])
def test_a_copy_agrees_with_the_real_function(monkeypatch, path, target):
    for name, value in {"draws": False, "show": lambda *_: None, "checks": []}.items():
        monkeypatch.setattr(session, name, value)
    real, code, copy = copied(target)
    assert not re.search(r"validate|ArrayLike|\bArray\b|\"\"\"", code)
    arguments = first_call(path, real)
    if arguments is None:
        pytest.skip("the page's cells never call it")
    for given in arguments, as_lists(arguments, real):
        np.testing.assert_equal(result(copy, given), result(real, given))


def test_any_function_of_the_numerics_can_be_shown():
    targets = [
        f"{module}.{node.name}"
        for module, path in numerics().items()
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.FunctionDef)
    ]
    assert len(targets) > 80
    for target in targets:
        real, code, copy = copied(target)
        assert [*signature(copy).parameters] == [*signature(real).parameters]
        used = {n.id for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Name)}
        assert "validate" not in used, target


SOURCE = '''
import math
from functools import cache
from glossary_demos import validate

_SCALE: float = 2.0

def _unit(values: ArrayLike, name: str) -> Array:
    p = validate.finite(values, name)
    validate.require(p.max() <= 1, name)
    return p

def _refuse(k: int) -> None:
    validate.count(k, "k")

@cache
def f(x: tuple[float, ...], *, k: int | None = None) -> float:
    """Twice the root of Σ x."""
    if k is not None:
        validate.count(k, "k")
    _refuse(1)
    total: float = ("é" and _unit(x, "x")).sum()  # ≥ 0
    return _SCALE * math.sqrt(total)
'''
EXPECTED = """# shortened from m
import math
import numpy as np
from functools import cache

_SCALE = 2.0

def _refuse(k):
    pass

@cache
def f(x, *, k=None):
    _refuse(1)
    total = ("é" and np.asarray(x, float)).sum()  # ≥ 0
    return _SCALE * math.sqrt(total)"""


def test_comments_decorators_and_constants_stay():
    assert excerpt(SOURCE, "m", "f") == EXPECTED
    assert excerpt(SOURCE, "m", "_SCALE") is None

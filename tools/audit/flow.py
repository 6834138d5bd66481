"""Which of a page's statements depend on which, judged by the names they use."""

import ast
import dis
from collections import defaultdict
from functools import cache
from types import CodeType

_ALTERING = {"add", "append", "extend", "insert", "pop", "remove", "sort", "update"}


@cache
def _instructions(code):
    return [(i.opname, i.argval) for i in dis.get_instructions(code)]


def _names(code, *operations):
    found = {name for operation, name in _instructions(code) if operation in operations}
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return found.union(*(_names(each, *operations) for each in inner))


def _root(node):
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return getattr(node, "id", None)


def _altered(step):
    """Names whose values `step` may change in place."""
    for node in ast.walk(step):
        match node:
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                yield _root(node)
            case ast.Call(ast.Attribute(value, attr)) if attr in _ALTERING:
                if _root(value) != "np":
                    yield _root(value)
            case ast.Expr(ast.Call(func, [first, *_])):
                if _root(func) == "np" or getattr(func, "attr", "") == "shuffle":
                    yield _root(first)


class Flow:
    """Drawing from one of the `generators` changes it for the steps that follow."""

    def __init__(self, steps, codes, generators=frozenset()):
        self.reads, self.writes, self.replaces = [], [], []
        later_reads, later_writes = defaultdict(set), defaultdict(set)
        for step, code in zip(steps, codes, strict=True):
            bound = _names(code, "STORE_NAME")
            reads = _names(code, "LOAD_NAME", "LOAD_GLOBAL")
            writes = {*_altered(step)} | _names(code, "STORE_GLOBAL")
            # A function reads and writes when it is called, under whatever name.
            inherited = set().union(*(later_reads[name] for name in reads))
            while (
                more := set().union(*map(later_reads.__getitem__, inherited))
                - inherited
            ):
                inherited |= more
            defines = any(
                isinstance(node, ast.FunctionDef | ast.Lambda)
                for node in ast.walk(step)
            )
            if defines:
                for name in bound | writes:
                    later_reads[name] |= _names(code, "LOAD_GLOBAL")
                    later_writes[name] |= writes
            reads |= inherited
            writes = writes.union(*(later_writes[name] for name in reads))
            self.reads.append(reads)
            self.writes.append(bound | ((writes | generators) & reads))
            always = ast.Assign | ast.FunctionDef | ast.Import | ast.ImportFrom
            self.replaces.append(bound if isinstance(step, always) else set())

    def behind(self, roots):
        """The steps `roots`, and all that they depend on."""
        needed, live = set(), set()
        for i in reversed(range(max(roots, default=-1) + 1)):
            if i in roots or self.writes[i] & live:
                needed.add(i)
                live = (live - self.replaces[i]) | self.reads[i]
        return needed

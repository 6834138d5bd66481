"""The errors that we plant in a page's own code."""

import ast
from copy import copy
from functools import partial
from typing import NamedTuple

import numpy as np

_OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.GtE, ast.LtE],
    ast.LtE: [ast.Gt, ast.Lt],
    ast.Gt: [ast.LtE, ast.GtE],
    ast.GtE: [ast.Lt, ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
_PAIRS = (
    "min max, argmin argmax, minimum maximum, any all, floor ceil, sum mean, var std, "
    "sin cos, exp log, zeros ones, zeros_like ones_like, cumsum cumprod, triu tril"
)
_OPPOSITE = dict(pair.split() for pair in _PAIRS.split(", "))
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}
_UNWRAPPED = {"abs", "sqrt", "sort", "sorted", "sign", "square", "clip", "tanh"}
_TERMS = ast.Add | ast.Sub | ast.Mult | ast.Div | ast.BitAnd | ast.BitOr


class Inapplicable(Exception):
    """The edit makes no sense for this value, as shuffling one number."""


def _on_numbers(spoil):
    def spoiled(value):
        if isinstance(value, list | tuple):
            return type(value)(spoiled(np.asarray(value)))
        if not isinstance(value, np.ndarray | np.generic | int | float):
            raise Inapplicable
        if np.asarray(value).dtype.kind not in "biufc":
            raise Inapplicable
        return spoil(value)

    return spoiled


def _is_boolean(value):
    return np.asarray(value).dtype == bool


@_on_numbers
def shuffled(value):
    if np.ndim(value) == 0 or len(value) < 2:
        raise Inapplicable
    order = np.random.default_rng(0).permutation(len(value))
    return value[order if (np.diff(order) < 0).any() else order[::-1]]


@_on_numbers
def constant(value):
    """An array's first entry everywhere, and 0 for one number."""
    return np.full_like(value, value.flat[0]) if np.ndim(value) else type(value)(0)


@_on_numbers
def negated(value):
    return np.logical_not(value) if _is_boolean(value) else -value


@_on_numbers
def doubled(value):
    if _is_boolean(value):
        raise Inapplicable
    return 2 * value


SPOILERS = {
    f"_{f}": globals()[f] for f in ("shuffled", "doubled", "constant", "negated")
}
"""From the least to the most likely to matter."""


class Edit(NamedTuple):
    """`new` is a node, or for a statement several. `shown` is the code around it."""

    old: ast.AST
    new: object
    shown: ast.AST

    def applied(self, tree):
        """A copy of `tree` with the edit made."""
        if tree is self.old:
            return self.new
        if isinstance(tree, list):
            made = map(self.applied, tree)
            return [x for m in made for x in (m if isinstance(m, list) else [m])]
        if not isinstance(tree, ast.AST):
            return tree
        return _with(tree, **{k: self.applied(v) for k, v in ast.iter_fields(tree)})

    @property
    def spoils(self):
        """The name whose whole value it spoils, if it is such an edit."""
        return self.new[-1].targets[0].id if isinstance(self.new, list) else None

    @property
    def force(self):
        """Its rank among the `SPOILERS`, or -1 for a smaller edit."""
        return [*SPOILERS].index(self.new[-1].value.func.id) if self.spoils else -1

    def __str__(self):
        if self.spoils:
            spoiled = self.new[-1].value
            before, after = ast.unparse(spoiled.args[0]), ast.unparse(spoiled)
        else:
            before, after = map(ast.unparse, [self.shown, self.applied(self.shown)])
        for name in SPOILERS:
            after = after.replace(f"{name}(", f"{name[1:]}(")
        return difference(before, after)


def _shared(first, second):
    return [*map(str.__eq__, first, second), False].index(False)


def difference(before, after, context=24):
    """`before -> after`, with no more of what they share than `context` each side."""
    head = _shared(before, after)
    tail = _shared(before[head:][::-1], after[head:][::-1])
    head, tail = (n - context if n > context + 4 else 0 for n in (head, tail))
    return " -> ".join(
        "…" * bool(head) + text[head : len(text) - tail] + "…" * bool(tail)
        for text in (before, after)
    )


def _with(node, **fields):
    node = copy(node)
    vars(node).update(fields)
    return node


def _other_numbers(number):
    """Modestly and greatly smaller and larger."""
    if number == 0:
        return [number + 1]
    if isinstance(number, float):
        return [float(f"{number * factor:.6g}") for factor in (0.8, 1.25, 0.1, 10)]
    step = max(1, round(number / 5))
    return sorted({number - step, number + step, number // 10, number * 10})


def _spoil(name, value):
    return ast.Call(ast.Name(name, ast.Load()), [value], [])


def _replacements(node):
    changed = partial(_with, node)
    match node:
        case ast.Constant(bool()):
            yield changed(value=not node.value)
        case ast.Constant(int() | float()):
            yield from (changed(value=n) for n in _other_numbers(node.value))
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(op=op()) for op in _OPERATORS.get(type(node.op), []))
            if isinstance(node, ast.BoolOp):
                yield from node.values
            elif isinstance(node, ast.AugAssign):
                yield ast.Pass()
            elif isinstance(node.op, _TERMS):
                yield from (node.left, node.right)
        case ast.Compare(ops=[first, *rest]):
            for op in _OPERATORS.get(type(first), []):
                yield changed(ops=[op(), *rest])
        case ast.UnaryOp():
            yield node.operand
        case ast.IfExp():
            yield changed(body=node.orelse, orelse=node.body)
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            if name in _OPPOSITE:
                field = "id" if isinstance(node.func, ast.Name) else "attr"
                yield changed(func=_with(node.func, **{field: _OPPOSITE[name]}))
            if name in _UNWRAPPED and node.args:
                yield node.args[0]
        case ast.Return(value) | ast.Lambda(body=value) if value:
            field = "value" if isinstance(node, ast.Return) else "body"
            if not isinstance(value, ast.Dict | ast.Tuple):
                yield from (changed(**{field: _spoil(s, value)}) for s in SPOILERS)
        case ast.Assign([target], value):
            literals = getattr(value, "elts", [value])
            if all(isinstance(each, ast.Constant) for each in literals):
                return  # each is changed as a constant
            for name in getattr(target, "elts", [target]):
                if isinstance(name, ast.Name) and name.id != "_":
                    read = ast.Name(name.id, ast.Load())
                    for spoiler in SPOILERS:
                        yield [
                            node,
                            ast.Assign(
                                [name],
                                _spoil(spoiler, read),
                                lineno=node.lineno,
                                end_lineno=node.end_lineno,
                            ),
                        ]


def edits(node, is_spared, around=None):
    """Every edit of `node`, but for the parts that `is_spared` picks."""
    if is_spared(node) or isinstance(node, ast.JoinedStr | ast.Raise | ast.Assert):
        return
    if not (isinstance(node, ast.Assign) and is_spared(node.value)):
        is_small = isinstance(node, ast.Constant | ast.UnaryOp)
        for new in _replacements(node):
            yield Edit(node, new, around if is_small and around else node)
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return):
        around = node
    elif isinstance(node, ast.stmt):
        around = None
    elif isinstance(node, ast.Call | ast.BinOp | ast.Compare | ast.Subscript):
        around = node
    for child in ast.iter_child_nodes(node):
        yield from edits(child, is_spared, around)

"""Runs mutants of one entry, each in a fork made just before it first matters."""

import ast
import math
import os
import pickle
import resource
import signal
import sys
import zlib
from collections import defaultdict
from functools import cached_property, partial, partialmethod
from itertools import chain, zip_longest
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

import glossary_demos
from glossary_demos._entry.program import lines_of
from glossary_demos.display.checks import check
from glossary_demos.display.inert import Inert
from glossary_demos.display.output import check_line, session
from tools.audit import package
from tools.audit.edits import SPOILERS, Edit, edits
from tools.audit.flow import Flow
from tools.audit.replay import is_seeding

KILLED, SURVIVED, IDLE, CRASHED = "killed", "survived", "idle", "crashed"
_DRAWING = ("new_figure", "publish_figure", "publish_table")


class Mutant(NamedTuple):
    """An edit of the page or a mutant of the package, and the steps that run it."""

    change: Edit | package.Mutant
    steps: frozenset

    @property
    def in_cells(self):
        return isinstance(self.change, Edit)


class Result(NamedTuple):
    outcome: str
    red: frozenset = frozenset()
    spoilt: frozenset = frozenset()
    """Checks that went red before a crash, which does not count."""
    crash: str = ""


def in_fork(work, seconds=0):
    """What `work` returns; None if it raises, dies or needs over `seconds` of CPU."""
    reader, writer = os.pipe()
    if (pid := os.fork()) == 0:
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds)
            resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
            for stream in 1, 2:
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            answer = pickle.dumps(work())
            signal.setitimer(signal.ITIMER_PROF, 0)
            with os.fdopen(writer, "wb") as pipe:
                pipe.write(answer)
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        answer = pipe.read()
    os.waitpid(pid, 0)
    return pickle.loads(answer) if answer else None


def _digest(values, digest):
    for value in map(np.asarray, values):
        data = (
            repr(value.tolist()).encode() if value.dtype == object else value.tobytes()
        )
        digest = zlib.crc32(data, digest)
    return digest


class Witness:
    """Stands in for `check`, and notes what each check receives and whether it fails.

    A check is known by its line and by the rank of its claim among that line's, since
    a mutant may change a number in the claim.
    """

    def __init__(self):
        self.claims = defaultdict(dict)
        self.operands, self.options = defaultdict(int), defaultdict(int)
        self.steps, self.step = defaultdict(set), 0
        self.failed, self.refused = {}, False

    def _judge(self, method, claim, *operands, **options):
        try:
            getattr(check, method)(claim, *operands, **options)
        except Exception:
            self.refused = True  # even if the page catches it
            raise
        made = session.checks[-1]
        ranks = self.claims[made.line]
        key = made.line, ranks.setdefault(made.claim, len(ranks))
        slack = [options.pop(name, 0) for name in ("tol", "unlike")]
        operands += tuple(v for k, v in options.items() if k not in ("what", "sample"))
        self.operands[key] = _digest(operands, self.operands[key])
        self.options[key] = _digest(slack, self.options[key])
        self.steps[key].add(self.step)
        if not made.passed:
            self.failed[key] = made

    __call__ = partialmethod(_judge, "__call__")

    def __getattr__(self, method):
        return partial(self._judge, method)


class Trials:
    def __init__(self, entry):
        self.entry = entry
        self.own, self.drawn = Witness(), set()
        draw = Inert.__call__
        aliases = [name for name, method in vars(Inert).items() if method is draw]

        def noted(*args, **options):
            caller = sys._getframe(1)
            self.drawn.add((caller.f_code, caller.f_lasti))
            return draw(*args, **options)

        with (
            entry.scope() as scope,
            patch.object(glossary_demos, "check", self.own),
            patch.multiple(Inert, **dict.fromkeys(aliases, noted)),
        ):
            for self.own.step, code in enumerate(entry.codes):
                exec(code, scope)
        for made in self.own.failed.values():
            raise ValueError(f"line {made.line}, with no mutant: {check_line(made)}")
        self.values = scope["_values"]
        self.claims = {
            (line, rank): claim
            for line, ranks in self.own.claims.items()
            for claim, rank in ranks.items()
        }
        flow = Flow(entry.steps, entry.codes)
        self.behind = {
            key: flow.behind(steps if entry.flow_is_known else range(max(steps) + 1))
            for key, steps in self.own.steps.items()
        }

    @cached_property
    def calls(self):
        """For each function of the numerics, the steps that call it."""
        modules = {str(path): name for name, path in package.numerics().items()}
        calls, before = defaultdict(set), sys.gettrace()

        def trace(step, frame, *_):
            if module := modules.get(frame.f_code.co_filename):
                calls[module, frame.f_code.co_name].add(step)

        with self.entry.scope() as scope:
            try:
                for step, code in enumerate(self.entry.codes):
                    sys.settrace(partial(trace, step))
                    exec(code, scope)
            finally:
                sys.settrace(before)
        return calls

    def of_cells(self):
        ends = {[*code.co_positions()][at // 2][1::2] for code, at in self.drawn}
        spared = set(self.entry.check_calls)
        for node in (n for step in self.entry.steps for n in ast.walk(step)):
            if isinstance(node, ast.Call):
                name = ast.unparse(node.func).rpartition(".")[2]
                draws = (
                    name in _DRAWING or (node.end_lineno, node.end_col_offset) in ends
                )
                if draws or is_seeding(node) or name == "_eval":
                    spared.add(node)
                elif name == "publish_slider":
                    spared.update(
                        k for k in node.keywords if k.arg not in ("frame", "values")
                    )
        return [
            Mutant(edit, frozenset([i]))
            for i, step in enumerate(self.entry.steps)
            for edit in edits(step, spared.__contains__)
        ]

    def of_package(self, further=False):
        return [
            Mutant(mutant, frozenset(steps))
            for (module, function), steps in sorted(self.calls.items())
            for mutant in (
                package.further_mutants(module, function)
                if further
                else package.mutants_of(module)
            )
            if mutant.function == function
        ]

    def seconds(self, mutant):
        return sum(self.entry.seconds[min(mutant.steps) :])

    def reached(self, mutant, checks):
        """Those of `checks` that depend on the mutant, other than by a shift of the
        random numbers."""
        return {key for key in checks if mutant.steps & self.behind[key]}

    def likeliest(self, key, mutants):
        """The numbers of the mutants that reach a check, in the order to try them.

        First come those that spoil a value that it compares, and then the nearest.
        Every third is taken in the given order, since the cause may lie far away.
        """
        line, behind = key[0], self.behind[key]
        compared = {
            node.id
            for call in self.entry.check_calls
            if line in lines_of(call)
            for operand in call.args[1:]
            for node in ast.walk(operand)
            if isinstance(node, ast.Name)
        }

        def promise(number):
            edit, steps = mutants[number]
            if not isinstance(edit, Edit):  # a value that becomes None seldom runs
                return False, max(steps & behind), -math.inf, "None" not in edit.change
            lines = line - edit.old.lineno
            direct = edit.spoils in compared and lines >= 0
            return direct, max(steps & behind), -abs(lines), edit.force

        near = [n for n, mutant in enumerate(mutants) if mutant.steps & behind]
        ranked = sorted(near, key=promise, reverse=True)
        mixed = zip_longest(ranked[::2], ranked[1::2], near)
        return [n for n in dict.fromkeys(chain(*mixed)) if n is not None]

    def run(self, mutants, aims=None):
        """A result for each mutant. Given for each the checks that it `aims` at, drop
        it, with no outcome, once it can turn none of them red that is still green."""
        if not mutants:
            return []
        results = in_fork(partial(self._walk, mutants, aims))
        if results is None:
            raise ValueError("the page does not run the same way twice")
        return results

    def _walk(self, mutants, aims):
        results, witness, red = [Result(None)] * len(mutants), Witness(), set()
        starting = defaultdict(list)
        for number, mutant in enumerate(mutants):
            starting[min(mutant.steps)].append((number, mutant))
        glossary_demos.check = witness
        with self.entry.scope() as scope:
            scope.update(SPOILERS)
            for i in range(max(starting) + 1):
                if i:
                    exec(self.entry.codes[i - 1], scope)
                for number, mutant in starting[i]:
                    green = aims and aims[number] - red
                    if green or not aims:
                        work = partial(self._finish, mutant, scope, witness, green)
                        result = in_fork(work, 0.2 + 4 * self.seconds(mutant))
                        results[number] = result or Result(CRASHED)
                        red |= results[number].red
        return results

    def _finish(self, mutant, scope, witness, aims):
        first, codes = min(mutant.steps), [*self.entry.codes]
        if mutant.in_cells:
            mutated = mutant.change.applied([self.entry.steps[first]])
            codes[first] = self.entry.compile(mutated)
        else:
            mutant.change.plant()
        last = max(max(self.own.steps[key]) for key in aims) if aims else None
        for i in range(first, len(codes)):
            try:
                exec(codes[i], scope)
            except Exception as error:
                where = f"{type(error).__name__} at line {self.entry.steps[i].lineno}"
                return Result(CRASHED, spoilt=frozenset(witness.failed), crash=where)
            if i == last and not aims & witness.failed.keys():
                return Result(None)
        if witness.refused:
            return Result(CRASHED)
        if witness.failed:
            # Failing only because its tolerance or rival moved says nothing of a claim.
            own = self.own.operands
            red = {
                k for k in witness.failed if k in own and witness.operands[k] != own[k]
            }
            return Result(KILLED, frozenset(self.reached(mutant, red)))
        now = witness.operands, witness.options, scope["_values"]
        same = now == (self.own.operands, self.own.options, self.values)
        return Result(IDLE if same else SURVIVED)

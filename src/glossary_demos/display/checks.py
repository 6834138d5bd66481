"""`check`: state a claim, and show the evidence for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from glossary_demos._entry.findings import Finding
from glossary_demos._entry.payloads import Check
from glossary_demos.display import operands
from glossary_demos.display.numbers import for_people
from glossary_demos.display.operands import Array
from glossary_demos.display.output import CheckFailed, calling_line, one_line, session

__all__ = ["CheckFailed", "Checker", "check"]


class Checker:
    """The type of `check`. Call it with a condition, or use one of its methods.

    `sample=True` marks a fact about this data set rather than a general claim.
    An array passes if every entry does. It is compared with one number or with an
    array of the same shape, never by broadcasting, and by label if both have
    labels. Tolerances are absolute. `what` names the measured quantity in words.
    """

    def __call__(self, claim: str, condition: Any, *, sample: bool = False) -> None:
        """Check a Boolean, or a non-empty vector of Booleans."""
        with _judging(claim):
            verdicts = operands.array(condition, "the condition", "b", "True or False")
            if verdicts.ndim > 1:
                raise ValueError(
                    f"the condition has shape {verdicts.shape}, which is what "
                    "comparing by broadcasting gives; use check.close for matrices"
                )
        cases = verdicts.size if verdicts.ndim else 0
        finding = Finding(cases=cases, true_cases=int(verdicts.sum()))
        _record(claim, verdicts.all(), finding, sample)

    def close(
        self,
        claim: str,
        measured: ArrayLike,
        expected: ArrayLike,
        *,
        tol: ArrayLike = 1e-12,
        unlike: ArrayLike | None = None,
        sample: bool = False,
        what: str = "",
    ) -> None:
        """Check that `measured` is within `tol` of `expected`.

        `unlike` is what a plausible wrong formula gives. The check fails if the
        tolerance is too loose to rule that out.
        """
        with _judging(claim):
            passed, finding = _close(measured, expected, tol, unlike)
        _record(claim, passed, finding, sample, what)

    def mean(
        self,
        claim: str,
        draws: ArrayLike,
        expected: ArrayLike,
        *,
        unlike: ArrayLike | None = None,
        sample: bool = False,
        what: str = "",
    ) -> None:
        """Check that independent `draws` (rows) have the expectation `expected`.

        The tolerance is 5 standard errors of their mean. It refuses draws whose
        standard error cannot be trusted: under 30, or so skewed or heavy-tailed that
        a few of them decide it.
        """
        with _judging(claim):
            values = np.atleast_1d(operands.numbers(draws, "the draws")).astype(float)
            mean, tol = _mean_and_tolerance(values)
            row = next(iter(getattr(draws, "iloc", [None])))  # a table's labels
            expected = operands.aligned(expected, row, "the expected value")
            unlike = operands.aligned(unlike, row, "the rival value")
            passed, finding = _close(mean, expected, tol, unlike)
            finding = replace(finding, draws=len(values))
            above = values - np.asarray(expected, dtype=float)
            one_sided = (above > 0).all(axis=0) | (above < 0).all(axis=0)
            if passed and (one_sided & (tol > 2 * _rounding(mean))).any():
                passed, finding = False, replace(finding, one_sided=True)
        _record(claim, passed, finding, sample, what)

    def at_most(
        self,
        claim: str,
        measured: ArrayLike,
        bound: ArrayLike,
        *,
        tol: ArrayLike = 0,
        sample: bool = False,
        what: str = "",
    ) -> None:
        """Check that `measured` ≤ `bound` + `tol`."""
        _bounded(claim, measured, "≤", bound, tol, sample, what)

    def at_least(
        self,
        claim: str,
        measured: ArrayLike,
        bound: ArrayLike,
        *,
        tol: ArrayLike = 0,
        sample: bool = False,
        what: str = "",
    ) -> None:
        """Check that `measured` ≥ `bound` − `tol`."""
        _bounded(claim, measured, "≥", bound, tol, sample, what)

    def below(
        self,
        claim: str,
        measured: ArrayLike,
        bound: ArrayLike,
        *,
        sample: bool = False,
        what: str = "",
    ) -> None:
        """Check that `measured` < `bound`."""
        _bounded(claim, measured, "<", bound, 0, sample, what)

    def above(
        self,
        claim: str,
        measured: ArrayLike,
        bound: ArrayLike,
        *,
        sample: bool = False,
        what: str = "",
    ) -> None:
        """Check that `measured` > `bound`."""
        _bounded(claim, measured, ">", bound, 0, sample, what)


check = Checker()

_RELATIONS: dict[str, Callable[[Array, Array], Any]] = {
    "≤": np.less_equal,
    "<": np.less,
    "≥": np.greater_equal,
    ">": np.greater,
}


def _mean_and_tolerance(values: Array) -> tuple[Array, Array]:
    count = len(values)
    if count < 30:
        raise ValueError(f"{count} draws are too few; give at least 30")
    mean = values[0] + (values - values[0]).mean(axis=0)  # exact if all are equal
    largest = np.abs(values - mean).max(axis=0)
    squares = ((values - mean) / np.where(largest > 0, largest, 1)) ** 2
    # The variance rests on about count / kurtosis of the draws. Ten must carry it,
    # or else the kurtosis must be within what an exponential's draws show.
    total, fourth = squares.sum(axis=0), (squares**2).sum(axis=0)
    few = total**2 < min(10, count / 20) * fourth
    if (few & (largest > _rounding(mean))).any():
        raise ValueError(
            f"a few of the {count:,} draws make up most of their variance, so its "
            "standard error cannot be trusted; draw more, or check a bounded quantity"
        )
    error = largest * np.sqrt(total / (count - 1) / count)
    return mean, np.maximum(5 * error, _rounding(mean))


def _rounding(values: Array) -> Any:
    return 8 * np.finfo(float).eps * np.abs(values)


def _close(
    measured: ArrayLike, expected: ArrayLike, tol: ArrayLike, unlike: ArrayLike | None
) -> tuple[bool, Finding]:
    got, want, slack = operands.side_by_side(measured, expected, tol, real=False)
    beyond = np.abs(got - want) - slack
    # Among equally bad entries, a large one tells the reader more than a zero.
    worst = np.where(beyond == beyond.max(), np.abs(want), -1).argmax()
    passed = beyond[worst] <= 0
    finding = _finding(got, "=", want, slack, worst, differ=not passed)
    if unlike is not None:
        got, rival, slack = operands.side_by_side(measured, unlike, tol, real=False)
        excess = np.abs(got - rival) - slack
        at = worst if excess[worst] > 0 else excess.argmax()
        finding = replace(
            finding,
            rival=for_people(rival[at], digits=4),
            rival_fits=not excess.max() > 0,
            rival_is_elsewhere=bool(at != worst),
        )
    return passed and not finding.rival_fits, finding


def _bounded(
    claim: str,
    measured: ArrayLike,
    relation: str,
    bound: ArrayLike,
    tol: ArrayLike,
    sample: bool,
    what: str,
) -> None:
    with _judging(claim):
        got, limit, slack = operands.side_by_side(measured, bound, tol)
    side = 1 if relation in "≤<" else -1
    worst = (side * (got - limit) - slack).argmax()
    passed = _RELATIONS[relation](got, limit + side * slack).all()
    differ = not passed or relation in "<>"
    finding = _finding(got, relation, limit, slack, worst, differ=differ)
    _record(claim, passed, finding, sample, what)


def _finding(
    got: Array, relation: str, target: Array, slack: Array, at: np.intp, *, differ: bool
) -> Finding:
    """Quote one entry. If the two numbers' difference decides it, let that show."""
    for digits in range(4, 18):
        a, b = (for_people(values[at], digits=digits) for values in (got, target))
        if not differ or got[at] == target[at] or a != b:
            break
    return Finding(
        cases=got.size if got.size > 1 else 0,
        measured=a,
        relation=relation,
        target=b,
        tolerance=for_people(float(slack[at]), digits=2) if slack[at] else "",
    )


@contextmanager
def _judging(claim: str) -> Iterator[None]:
    """Count an unusable verdict as a failure, even if the caller catches the error."""
    text = one_line(claim, "the claim")
    try:
        yield
    except (TypeError, ValueError) as error:
        with suppress(CheckFailed):
            _record(claim, False, Finding(refusal=str(error)), False)
        raise type(error)(f"cannot check {text!r}: {error}") from None


def _record(
    claim: str, passed: Any, finding: Finding, sample: bool, what: str = ""
) -> None:
    text = one_line(claim, "the claim")
    finding = replace(finding, what=one_line(what, "what")) if what else finding
    session.record(Check(text, bool(passed), finding, bool(sample), calling_line()))

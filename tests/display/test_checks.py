from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest
from pandas import DataFrame, Series

from glossary_demos import check
from glossary_demos.display.checks import CheckFailed
from glossary_demos.display.output import session

COIN = np.resize([0, 1], 100)  # mean 0.5, standard error 0.0503
THIRD = Fraction(1, 3)
TABLE = DataFrame({"a": COIN, "b": COIN + 10})


@pytest.mark.parametrize(
    ("call", "evidence"),
    [
        (lambda: check("c", np.True_), ""),
        (lambda: check("c", [True, True]), " (true in 2 of 2 cases)"),
        (lambda: check("c", True, sample=True), " (this sample only)"),
        (
            lambda: check.close("c", 1.05, 1, tol=0.1),
            " (measured 1.05, expected 1 ± 0.1)",
        ),
        (lambda: check.close("c", 2, 2, tol=0), " (measured 2, expected 2 exactly)"),
        (
            lambda: check.at_most("c", [1, 3], 3),
            " (measured 3, required ≤ 3; worst of 2)",
        ),
        (
            lambda: check.close("c", 1j**3, -1j, tol=0),
            " (measured 0 − 1i, expected 0 − 1i exactly)",
        ),
        (
            lambda: check.close("c", THIRD + THIRD, Fraction(2, 3), tol=0),
            " (measured 2/3, expected 2/3 exactly)",
        ),
        (
            lambda: check.close(
                "c", Series({"a": 1, "b": 2}), Series({"b": 2, "a": 1})
            ),
            " (measured 2, expected 2 ± 10⁻¹²; worst of 2)",
        ),
        (
            lambda: check.below("c", 1, 2, what="the error"),
            " (the error: measured 1, required < 2)",
        ),
        (lambda: check.above("c", 1.00001, 1), " (measured 1.00001, required > 1)"),
        (
            lambda: check.at_least("c", 0.9, 1, tol=0.2),
            " (measured 0.9, required ≥ 1, tolerance 0.2)",
        ),
        (
            lambda: check.mean("c", COIN, 0.74, unlike=0.2),
            " (measured 0.5, expected 0.74 ± 0.25 (5 standard errors, 100 draws);"
            " rules out 0.2)",
        ),
    ],
)
def test_a_pass_is_one_line(capsys, call, evidence):
    call()
    assert capsys.readouterr().out == f"[ok] c{evidence}\n"


@pytest.mark.parametrize(
    "call",
    [
        lambda: check("c", False),
        lambda: check("c", [True, False]),
        lambda: check.close("c", 1 + 1e-11, 1),
        lambda: check.close("c", [1, 2.5], [1, 2], tol=[1, 0.1]),
        lambda: check.close("c", 1, 1, tol=0.5, unlike=1.2),
        lambda: check.at_most("c", [0, 1.1], 1, tol=0.05),
        lambda: check.at_least("c", [2, 0.9], 1, tol=0.05),
        lambda: check.below("c", 1, 1),
        lambda: check.above("c", 1, 1),
        lambda: check.mean("c", COIN, 0.76),
        lambda: check.mean("c", [0.1] * 100, 0.1 + 1e-13),
        lambda: check.mean("c", [1] * 24 + [100] * 6, -5),
        lambda: check.close("c", 2**60, 2**60 + 1),
        lambda: check.close("c", 1 + 1j, 1 - 1j),
        lambda: check.close("c", THIRD, THIRD + Fraction(1, 10**30), tol=0),
        lambda: check.close("c", Series({"a": 1, "b": 2}), Series({"b": 1, "a": 2})),
        lambda: check.at_most("c", Series({"a": 1, "b": 3}), Series({"b": 2, "a": 4})),
        lambda: check.close("c", TABLE, TABLE.set_axis(["b", "a"], axis=1)),
        lambda: check.mean("c", TABLE, Series({"b": 0.5, "a": 10.5})),
        lambda: check.mean("c", COIN, 0.5, unlike=0.6),
    ],
)
def test_a_false_claim_prints_and_raises(capsys, call):
    with pytest.raises(CheckFailed):
        call()
    assert capsys.readouterr().out.startswith("[FAIL] c")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: check("c", np.array([], bool)), "empty"),
        (lambda: check("c", np.nan), "NaN"),
        (lambda: check("c", None), "not NoneType"),
        (lambda: check("c", "False"), "not str"),
        (lambda: check("c", 1), "not int"),
        (lambda: check("c", (x > 0 for x in [-1])), "not generator"),
        (lambda: check("c", np.ones((3, 1)) == np.ones(3)), "broadcasting"),
        (lambda: check("c", np.ma.array([False], mask=[True])), "masked"),
        (lambda: check.close("c", [], []), "empty"),
        (lambda: check.close("c", [1, np.nan], 1), "NaN"),
        (lambda: check.close("c", "1", 1), "not str"),
        (lambda: check.close("c", np.ones((3, 1)), np.ones(3)), "broadcasting"),
        (lambda: check.close("c", 1, [1, 1]), "broadcasting"),
        (lambda: check.close("c", 1, 2, tol=np.inf), "infinity"),
        (lambda: check.close("c", Series({"a": 1}), Series({"b": 1})), "other labels"),
        (lambda: check.close("c", [Fraction(1), np.nan], 1), "NaN"),
        (lambda: check.below("c", 1j, 1), "real numbers"),
        (lambda: check.mean("c", np.arange(1000) == 0, 0.004), "cannot be trusted"),
        (lambda: check.at_most("c", 1, 2, tol=-1), "negative"),
        (lambda: check.below("c", 1, None), "not NoneType"),
        (lambda: check.mean("c", [0, 1], 0.5), "too few"),
    ],
)
def test_only_a_real_verdict_is_accepted(call, cause):
    with pytest.raises((TypeError, ValueError), match=f"cannot check 'c'.*{cause}"):
        call()
    assert [result.passed for result in session.checks] == [False]


@pytest.mark.parametrize("draws", [[0.1] * 100, [[0.1]] * 999, [0.3 - 0.2] * 30])
def test_equal_draws_have_their_value_as_mean(draws):
    check.mean("c", draws, 0.1)
    assert session.checks[0].passed


@pytest.mark.parametrize(
    ("law", "arguments", "mean", "fewest", "most"),
    [
        ("lognormal", (0, 4, 1000), -100, 0, 0),
        ("lognormal", (0, 4, 30), -100, 0, 0),
        ("pareto", (0.8, 1000), 5, 0, 10),
        ("normal", (0, 1, 30), 0, 200, 200),
        ("exponential", (1, 2000), 1, 200, 200),
        ("binomial", (1, 0.05, 1000), 0.05, 200, 200),
    ],
)
def test_only_a_sound_standard_error_is_used(law, arguments, mean, fewest, most):
    draw = getattr(np.random.default_rng(0), law)
    for _ in range(200):
        with suppress(ValueError, CheckFailed):
            check.mean("c", draw(*arguments), mean)
    assert fewest <= sum(result.passed for result in session.checks) <= most


@pytest.mark.parametrize(
    ("call", "ending"),
    [
        (
            lambda: check.close("c", [1, 5], [1, 5], tol=0.5, unlike=[1.4, 5.1]),
            "worst of 2; too loose to rule out 1.4 for another entry",
        ),
        (
            lambda: check.mean("c", [1] * 24 + [100] * 6, -5),
            "30 draws); every draw is on one side of it",
        ),
    ],
)
def test_a_failure_within_the_tolerance_says_why(call, ending):
    with pytest.raises(CheckFailed):
        call()
    assert session.checks[0].evidence.endswith(ending)


def test_swapped_arguments_are_refused():
    with pytest.raises(TypeError, match="the claim must be"):
        check(True, "c")

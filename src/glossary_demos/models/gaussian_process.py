"""Gaussian processes with mean 0, on a finite list of points."""

import numpy as np
from numpy.typing import ArrayLike

from glossary_demos import validate
from glossary_demos.maths.probability import normal_cdf, normal_pdf
from glossary_demos.validate import Array


def posterior(
    K: ArrayLike, seen: ArrayLike, y: ArrayLike, sigma: float
) -> tuple[Array, Array]:
    """The mean and covariance of f ~ N(0, K), given y = f[seen] + noise.

    The noise is Gaussian, with standard deviation sigma. Each column of a
    matrix y is a data set, and gets its own column of means.
    """
    K, seen = validate.finite(K, "K", 2), np.asarray(seen)
    validate.require(len(K) == len(K.T), "K must be square")
    validate.require(seen.dtype.kind in "iu", "seen must hold indices")
    validate.require(0 <= sigma < np.inf, "sigma must be at least 0")
    rows, y = validate.repeated_dataset(K[seen], y)
    C = rows[:, seen] + sigma**2 * np.eye(len(seen))
    weights = np.linalg.solve(C, rows).T
    return weights @ y, K - weights @ rows


def expected_improvement(mean: ArrayLike, sd: ArrayLike, best: float) -> Array:
    """E[max(f - best, 0)] for each f ~ N(mean, sd²). An sd may be 0."""
    gap = validate.finite(mean, "mean") - validate.finite(best, "best")
    sd = validate.shaped(sd, "sd", gap.shape)
    validate.require(sd.min() >= 0, "sd must be at least 0")
    z = gap / np.maximum(sd, 1e-100)
    return np.asarray(gap * normal_cdf(z) + sd * normal_pdf(z))

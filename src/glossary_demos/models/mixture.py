"""Gaussian mixtures, and the two steps of expectation maximization."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from glossary_demos import validate
from glossary_demos.maths import probability
from glossary_demos.validate import Array


class Mixture(NamedTuple):
    """k Gaussians: mixing weights (k,), means (k, d) and covariances (k, d, d)."""

    shares: Array
    means: Array
    covariances: Array


def log_joint(X: ArrayLike, model: Mixture) -> Array:
    """Entry (r, c) is log(share of c × density of c at row r), of shape (m, k).

    The shares are positive and sum to 1, and the covariances positive definite.
    """
    shares = validate.finite(model.shares, "shares", 1)
    validate.require(
        shares.min() > 0 and np.isclose(shares.sum(), 1),
        "shares must be positive and sum to 1",
    )
    validate.require(
        len(shares) == len(model.means) == len(model.covariances),
        "each component needs one share, one mean and one covariance matrix",
    )
    log_densities = [
        probability.gaussian_log_density(X, model.means[c], model.covariances[c])
        for c in range(len(shares))
    ]
    return np.asarray(np.log(shares) + np.column_stack(log_densities))


def log_density(X: ArrayLike, model: Mixture) -> Array:
    """The log density of the mixture at each row. Their sum is the log-likelihood."""
    return probability.log_sum_exp(log_joint(X, model))


def e_step(X: ArrayLike, model: Mixture) -> Array:
    """The m × k responsibilities: each component's probability, given the row."""
    return probability.softmax(log_joint(X, model))


def m_step(X: ArrayLike, q: ArrayLike) -> Mixture:
    """The mixing weights, means and covariances of X, for m × k responsibilities q.

    Nothing is added to the covariances, so a collapsed component's is singular.
    """
    X, q = validate.finite(X, "X", 2), validate.finite(q, "q", 2)
    validate.distributions(q, "q")
    validate.require(len(q) == len(X), "q must have one row for each row of X")
    counts = q.sum(axis=0)
    validate.require(counts.all(), "a component has no points")
    means = q.T @ X / counts[:, None]
    covariances = []
    for c, mean in enumerate(means):
        centred = X - mean
        covariances.append((q[:, c] * centred.T) @ centred / counts[c])
    return Mixture(counts / len(X), means, np.array(covariances))

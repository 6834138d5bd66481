"""Softmax regression, for the labels 0, 1, ..., K - 1.

The model has its own intercepts, so X needs no constant feature.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from glossary_demos import features, validate
from glossary_demos.maths.probability import softmax
from glossary_demos.validate import Array


class SoftmaxModel(NamedTuple):
    """Weights W of shape (d, K), a column for each class, and K intercepts b."""

    W: Array
    b: Array


def logits(X: ArrayLike, model: SoftmaxModel) -> Array:
    """The m × K scores XW + b."""
    X, W = validate.finite(X, "X", 2), validate.finite(model.W, "W", 2)
    validate.require(len(W) == X.shape[1], "W needs a row for each column of X")
    return np.asarray(X @ W + validate.shaped(model.b, "b", W.shape[1:]))


def probabilities(X: ArrayLike, model: SoftmaxModel) -> Array:
    """The m × K class probabilities: the softmax of each row of logits."""
    return softmax(logits(X, model))


def predict(X: ArrayLike, model: SoftmaxModel) -> Array:
    """The most probable class for each row of X; the first, if several tie."""
    return np.asarray(logits(X, model).argmax(axis=1))


def fit(X: ArrayLike, y: ArrayLike, alpha: float, steps: int = 300) -> SoftmaxModel:
    """Minimize the average cross-entropy plus alpha ‖W‖². b is not penalized.

    Every class from 0 to the largest label must occur. This takes `steps` gradient
    steps from zero, with restarted Nesterov momentum, and never tests convergence.
    The default suits features of size about 1 and an alpha of 0.001 or more.
    """
    X, y = validate.dataset(X, y)
    validate.positive(alpha, "alpha")
    validate.count(steps, "steps")
    classes = np.unique(y)
    validate.require(
        len(classes) > 1 and (classes == np.arange(len(classes))).all(),
        f"y must hold each of the labels 0, 1, ..., K - 1, not {classes[:5]}",
    )
    targets = features.one_hot(y, len(classes))
    mean = X.mean(axis=0)  # centering speeds the descent, and changes only b
    Z = features.with_offset(X - mean)
    decay = np.append(np.full(len(mean), 2 * alpha), 0)[:, None]
    smoothness = np.linalg.eigvalsh(Z.T @ Z / len(Z))[-1] / 2 + 2 * alpha
    V = ahead = np.zeros((Z.shape[1], len(classes)))  # W, with b as a last row
    run = 0  # steps since the momentum last carried V uphill
    for _ in range(steps):
        gradient = Z.T @ (softmax(Z @ ahead) - targets) / len(Z) + decay * ahead
        V, before = ahead - gradient / smoothness, V
        run = 0 if np.sum(gradient * (V - before)) > 0 else run + 1
        ahead = V + run / (run + 3) * (V - before)
    return SoftmaxModel(V[:-1], V[-1] - mean @ V[:-1])

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.mixture import GaussianMixture

from glossary_demos.models import mixture

X = np.random.default_rng(0).normal(size=(60, 3))
MODEL = mixture.Mixture(
    np.array([0.3, 0.7]), X[:2], np.array([np.eye(3) + 0.5, np.diag([1, 2, 3])])
)


def test_densities_and_responsibilities_match_scipy():
    joint = np.column_stack(
        [
            share * stats.multivariate_normal(mean, covariance).pdf(X)
            for share, mean, covariance in zip(*MODEL, strict=True)
        ]
    )
    assert_allclose(mixture.log_joint(X, MODEL), np.log(joint))
    assert_allclose(mixture.log_density(X, MODEL), np.log(joint.sum(axis=1)))
    assert_allclose(mixture.e_step(X, MODEL), joint / joint.sum(axis=1)[:, None])


def test_a_point_whose_density_underflows_still_has_responsibilities():
    far = [[0, 0, 1e4]]
    assert_array_equal(mixture.e_step(far, MODEL), [[0, 1]])
    assert np.isfinite(mixture.log_density(far, MODEL)).all()


def test_hard_responsibilities_give_each_group_its_own_moments():
    model = mixture.m_step([[0], [4], [9]], [[1, 0], [1, 0], [0, 1]])
    assert_allclose(model.shares, [2 / 3, 1 / 3])
    assert_allclose(model.means, [[2], [9]])
    assert_allclose(model.covariances, [[[4]], [[0]]])


def test_a_round_matches_scikit_learn():
    oracle = GaussianMixture(
        2,
        tol=1e9,
        reg_covar=0,
        weights_init=MODEL.shares,
        means_init=MODEL.means,
        precisions_init=np.linalg.inv(MODEL.covariances),
    ).fit(X)
    model = MODEL
    for _ in range(oracle.n_iter_):
        model = mixture.m_step(X, mixture.e_step(X, model))
    assert_allclose(model.shares, oracle.weights_)
    assert_allclose(model.means, oracle.means_)
    assert_allclose(model.covariances, oracle.covariances_)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"shares": [0, 1]}, "positive"),
        ({"shares": [0.5, 0.6]}, "sum to 1"),
        ({"shares": [[0.5, 0.5]]}, "axes"),
        ({"shares": [1]}, "each component"),
        ({"covariances": [np.eye(3)]}, "each component"),
        ({"covariances": np.zeros((2, 3, 3))}, "positive definite"),
    ],
)
def test_bad_model(change, message):
    with pytest.raises(ValueError, match=message):
        mixture.e_step(X, MODEL._replace(**change))


@pytest.mark.parametrize(
    ("q", "message"),
    [
        ([[0.5, 0.5]], "one row for each"),
        ([[1.5, -0.5], [0, 1]], "probabilities"),
        ([[1, 1], [0, 1]], "probabilities"),
        ([[1, 0], [1, 0]], "no points"),
        ([1, 1], "axes"),
    ],
)
def test_bad_responsibilities(q, message):
    with pytest.raises(ValueError, match=message):
        mixture.m_step([[0], [1]], q)

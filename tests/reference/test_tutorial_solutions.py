"""The two references, against the tutorials' printed results and scikit-learn."""

import runpy

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.neighbors import NearestCentroid

from grader.authoring import datasets
from grader.loading import handouts
from tests.support import ROOT

SimpleKMeans = runpy.run_path(ROOT / "reference/kmeans/solution.py")["SimpleKMeans"]
Classifier = runpy.run_path(ROOT / "reference/nearest-centroid/solution.py")["NearestCentroidClassifier"]


def stacked():
    np.random.seed(42)
    return np.vstack([np.random.randn(50, 2) + centre for centre in ([2, 2], [-2, -2], [2, -2])])


def test_kmeans_gives_the_tutorials_result():
    X = stacked()
    labels, centroids = SimpleKMeans().fit(X)
    np.testing.assert_allclose(centroids, [[2.238, -2.063], [1.877, 1.927], [-2.039, -1.881]], atol=5e-4)
    assert ((X - centroids[labels]) ** 2).sum() == pytest.approx(259.965, abs=5e-4)


@pytest.mark.parametrize("X", [stacked(), load_iris().data, np.random.default_rng(0).normal(size=(300, 5))])
@pytest.mark.parametrize("seed", range(3))
def test_kmeans_agrees_with_scikit_learn_from_the_same_start(X, seed):
    np.random.seed(seed)
    oracle = KMeans(3, init=X[np.random.choice(len(X), 3, replace=False)], n_init=1, tol=0).fit(X)
    np.random.seed(seed)
    labels, centroids = SimpleKMeans().fit(X)
    np.testing.assert_array_equal(labels, oracle.labels_)
    np.testing.assert_allclose(centroids, oracle.cluster_centers_)


def test_the_classifier_gives_the_tutorials_result():
    model = Classifier().fit([[1, 2], [2, 1], [3, 3], [6, 5]], [0, 0, 1, 1])
    assert model.predict([[2, 2], [5, 4]]).tolist() == [0, 1]


def test_the_classifier_agrees_with_scikit_learn():
    iris = load_iris()
    names = iris.target_names[iris.target]
    queries = iris.data + np.random.default_rng(0).normal(size=iris.data.shape)
    expected = NearestCentroid().fit(iris.data, names).predict(queries)
    np.testing.assert_array_equal(Classifier().fit(iris.data, names).predict(queries), expected)


def test_our_iris_is_the_published_one():
    np.testing.assert_allclose(datasets.iris()[0], 10 * load_iris().data)


@pytest.mark.parametrize("exercise_id", ["kmeans", "nearest-centroid"])
def test_the_reference_scores_100_with_no_advice_and_the_starter_0(grade, course, exercise_id):
    exercise = course.exercise(exercise_id)
    report = grade(handouts.solution(course, exercise), exercise_id)
    assert (report.score, report.exercises[0].max_score, report.exercises[0].advice) == (100, 100, ())
    assert [grade(handouts.starter(exercise, language), exercise_id).score for language in ("en", "zh")] == [0, 0]

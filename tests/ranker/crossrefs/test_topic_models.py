import numpy as np
import pytest
import scipy
from scipy.spatial.distance import cdist

from versewise.ranker.crossrefs import anchors
from versewise.ranker.crossrefs.distances import DISTANCES, topic_matches, topic_word_matches, word_matches
from versewise.ranker.crossrefs.topics import Assignments, fit_topics, infer
from versewise.scripture.errors import InputError

TOPICS, WORDS = 8, 120


@pytest.fixture(scope="module")
def planted():
    """Word k belongs to topic k alone. The other words are shared."""
    chance = np.random.default_rng(0)
    topics = np.hstack([0.15 * np.eye(TOPICS), 0.85 * chance.dirichlet([0.3] * (WORDS - TOPICS), TOPICS)])
    topics[:, TOPICS:] = 0.8 * topics[:, TOPICS:] + 0.2 * topics[:, TOPICS:].mean(axis=0)
    mixtures = chance.dirichlet([0.1] * TOPICS, 3000)
    counts = chance.multinomial(100, mixtures @ topics)
    return topics, mixtures, scipy.sparse.csr_array(counts.astype(np.float32))


def test_gram_schmidt_finds_the_planted_anchors(planted):
    points = anchors.conditional(anchors.cooccurrence(planted[2]))
    assert sorted(anchors.gram_schmidt_anchors(points, TOPICS)) == list(range(TOPICS))


def test_the_anchor_method_recovers_planted_topics_and_mixtures(planted):
    topics, mixtures, counts = planted
    found = fit_topics(counts, "anchor", TOPICS)
    distances = cdist(topics, found.toarray().T, "cityblock")
    match = distances.argmin(axis=1)
    assert sorted(match) == list(range(TOPICS))
    assert distances.min(axis=1).max() < 0.15 < 0.8 < np.sort(distances)[:, 1].min()
    assert np.abs(infer(counts, found, 0.1).mixtures.toarray()[:, match] - mixtures).sum(axis=1).mean() < 0.25


@pytest.mark.parametrize("model", ["tandem", "lda"])
def test_the_other_models_bring_passages_of_one_topic_together(planted, model):
    _, mixtures, counts = planted
    counts, main = counts[:600], mixtures[:600].argmax(axis=1)
    found = infer(counts, fit_topics(counts, model, 3 * TOPICS), 0.1).mixtures
    scores = DISTANCES["cosine"](found)(np.arange(600), np.arange(600)) - 2 * np.eye(600)
    assert (main[scores.argmax(axis=1)] == main).mean() > 0.7  # by chance, an eighth


def test_pivoted_cholesky_chooses_as_gram_schmidt_does():
    points = np.random.default_rng(1).random((40, 30))
    chosen = [np.linalg.norm(points, axis=1).argmax()]
    left = points - points[chosen[0]]
    for _ in range(11):
        chosen.append(np.linalg.norm(left, axis=1).argmax())
        axis = left[chosen[-1]] / np.linalg.norm(left[chosen[-1]])
        left = left - np.outer(left @ axis, axis)
    assert anchors.gram_schmidt_anchors(points, 12).tolist() == chosen


def test_recovery_agrees_with_an_exact_solver():
    chance = np.random.default_rng(2)
    corners, points = chance.dirichlet([0.2] * 50, 12), chance.dirichlet([0.5] * 50, 20)
    # A heavy row of ones makes the weights sum to 1.
    exact = [scipy.optimize.nnls(np.vstack([corners.T, [100] * 12]), [*point, 100])[0] for point in points]
    assert anchors.nearest_mixtures(corners @ corners.T, points @ corners.T) == pytest.approx(np.array(exact), abs=1e-3)


def test_a_tandem_anchor_is_the_harmonic_mean_of_its_words():
    joint = np.random.default_rng(3).random((6, 6))
    expected = scipy.stats.hmean(joint[[0, 2, 5]])
    found = anchors.tandem_anchors(joint, scipy.sparse.csr_array([[1.0, 0, 2, 0, 0, 1]]))
    assert found[0] == pytest.approx(expected / expected.sum())


@pytest.mark.parametrize(("name", "most"), [("cosine", 1), ("euclidean", 2**0.5), ("cityblock", 2), ("chebyshev", 1)])
def test_distances_agree_with_scipy(name, most):
    mixtures = np.random.default_rng(4).dirichlet([0.15] * 12, 60).astype(np.float32)
    mixtures[mixtures < 0.02] = 0
    mixtures /= mixtures.sum(axis=1, keepdims=True)
    rows, columns = np.arange(20), np.arange(25, 60, 2)
    found = DISTANCES[name](scipy.sparse.csr_array(mixtures))(rows, columns)
    assert found == pytest.approx(1 - cdist(mixtures[rows], mixtures[columns], name) / most, abs=1e-3)


def test_the_baselines_count_matches():
    counts = scipy.sparse.csr_array(np.array([[3, 1, 1, 0], [1, 1, 1, 1]], dtype=np.float32))
    rows, terms, topics = np.array([[0, 0, 0, 1, 1, 1, 1], [0, 1, 2, 0, 1, 2, 3], [7, 8, 8, 7, 9, 9, 8]])
    assigned = Assignments(counts, rows, terms, topics)
    every = (word_matches(counts), topic_matches(assigned), topic_word_matches(assigned))
    assert [scores(np.array([0]), np.array([1])).item() for scores in every] == [3, 2, 1]


def test_too_many_topics_are_refused(planted):
    with pytest.raises(InputError, match=r"too small for 3,000 topics.*--topics 12"):
        fit_topics(planted[2], "anchor", 3000)

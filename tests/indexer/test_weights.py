"""The thesis's weights and views, against examples worked by hand."""

import numpy as np
import pytest
from scipy import sparse

from versewise.api.building import build_store
from versewise.indexer.contexts import contexts_of
from versewise.indexer.corpus import Sources
from versewise.indexer.thesis import transform
from versewise.indexer.vectors import unit_rows
from versewise.indexer.weights import citation_matrix, spread_matrix, thesis_share, thesis_weights, tight_weights
from versewise.scripture.canon import Canon
from versewise.scripture.documents import Block, Citation, Document
from versewise.scripture.translations import Translation

CANON = Canon(["John.1.1", "John.1.2", "John.1.3", "John.1.4"])
TALK = Document(
    "talk",
    title="apple",
    kicker="berry",
    blocks=(
        Block("cherry", citations=(Citation("", "John.1.3"),)),
        Block("damson", is_heading=True),
        Block("elder", citations=(Citation("", "John.1.1-John.1.2"),)),
        Block("fig"),
        Block("grape"),
    ),
)


def weights(document, spread):
    contexts = contexts_of(document, CANON)
    return (citation_matrix(contexts, len(CANON), thesis_share).T @ spread_matrix([contexts], spread)).toarray()


def test_the_thesis_weights():
    # The range stands in a section of four, at distances 1, 0, 1, 2. Nearness is then 2, 3, 2, 1, of 8 in all.
    # That section has half; the title, the kicker and the first paragraph share the other half. Two verses split it.
    of_the_range = np.array([1 / 6, 1 / 6, 1 / 6, 2 / 16, 3 / 16, 2 / 16, 1 / 16]) / 2
    # The first paragraph is a section alone, and the other six contexts share half.
    alone = [1 / 12, 1 / 12, 1 / 2, 1 / 12, 1 / 12, 1 / 12, 1 / 12]
    np.testing.assert_allclose(weights(TALK, thesis_weights), [of_the_range, of_the_range, alone, [0] * 7], rtol=1e-6)


def test_a_document_without_headings_is_one_section():
    talk = Document("talk", title="a", blocks=(Block("b"), Block("c", citations=(Citation("", "John.1.1"),))))
    np.testing.assert_allclose(weights(talk, thesis_weights)[0], [1 / 6, 2 / 6, 3 / 6], rtol=1e-6)


def test_tight_weights_stay_in_the_section():
    np.testing.assert_allclose(weights(TALK, tight_weights)[0], np.array([0, 0, 0, 0.3, 1, 0.3, 0.15]) / 2, rtol=1e-6)


def test_lumped_and_transformed_rows():
    verses = dict(zip(CANON.ids, ["word", "light", "life", "life"], strict=True))
    store = build_store("hand", Sources([Translation("t", verses)], [TALK]), None)

    def scores(view):
        return store.search(store.profile.thesis_vectors("elder", None)).score({view: np.arange(4)})[view]

    # Each context is one word of its own, so a row is its weights at unit length.
    wc = unit_rows(weights(TALK, thesis_weights))[:, 4]
    assert scores("tfidf-c") == pytest.approx([7**-0.5] * 3 + [0], abs=0.002)
    assert scores("tfidf-wc") == pytest.approx(wc, abs=0.002)
    # Nobody cites the last verse. It reads like the third, and so takes that one's contexts.
    assert scores("tfidf-twc") == pytest.approx([*wc[:3], wc[2]], abs=0.01)
    assert store.profile.popularity.tolist() == [0.5, 0.5, 1, 0]


def test_the_low_rank_transformation_equals_the_formula():
    own, lumped = (sparse.random_array((60, n), density=0.2, rng=n, dtype=np.float32).tocsr() for n in (40, 400))
    rows, basis = transform(own, lumped)
    np.testing.assert_allclose(rows @ basis.T, unit_rows((own @ own.T @ lumped).toarray()), atol=1e-3)

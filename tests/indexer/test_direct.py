"""What a query uses, against the libraries that define it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer
from rank_bm25 import BM25Okapi
from sklearn.feature_extraction.text import TfidfVectorizer

from versewise.api.building import build_store
from versewise.indexer.analysis import pair_keys, phrase_keys
from versewise.indexer.corpus import Sources
from versewise.indexer.vectors import best_rows
from versewise.indexer.words import IRREGULAR
from versewise.ranker.query import make_query, read_draft
from versewise.scripture.translations import Translation

from archive_fixture import verses_of

QUERIES = ["blessed are the meek, the meek and the poor", "he said the Lord cometh", "a lamp on a hill"]


@pytest.fixture(scope="module")
def store():
    return build_store("direct", Sources([Translation("kjv", verses_of("kjv"))]), None)


def scores(store, view, text):
    query = make_query(read_draft(text, store.profile), None, store.profile)
    vectors = {**query.vectors, **store.profile.thesis_vectors(text, None)}
    return store.search(vectors).score({view: np.arange(len(store.profile.canon))})[view]


def stemmer(analyzer, irregular):
    stem = PorterStemmer().stem
    return lambda text: [stem(irregular.get(word, word)) for word in analyzer.content_words(text)]


@pytest.mark.parametrize("query", QUERIES)
def test_bm25_equals_rank_bm25(store, query):
    stems = stemmer(store.profile.analyzer, IRREGULAR)
    expected = BM25Okapi([stems(text) for text in verses_of("kjv").values()]).get_scores(stems(query))
    assert expected.max() > 0
    np.testing.assert_allclose(scores(store, "bm25", query), expected, rtol=1e-5)


@pytest.mark.parametrize("query", QUERIES[:2])
def test_tfidf_equals_scikit_learn(store, query):
    views = [
        ("tfidf", store.profile.analyzer, IRREGULAR, 0.07),
        ("tfidf-direct", store.profile.thesis_analyzer, {}, 1e-5),
    ]
    for view, analyzer, irregular, rounding in views:
        model = TfidfVectorizer(analyzer=stemmer(analyzer, irregular), sublinear_tf=view == "tfidf")
        expected = (model.fit_transform(verses_of("kjv").values()) @ model.transform([query]).T).toarray().ravel()
        np.testing.assert_allclose(scores(store, view, query), expected, rtol=rounding)


def test_the_stored_table_equals_porter(bible):
    analyzer, stem = bible.store.profile.analyzer, PorterStemmer().stem
    words = list(analyzer.table)[::20]
    assert [analyzer.terms[analyzer.term(word)] for word in words] == [stem(IRREGULAR.get(w, w)) for w in words]


@pytest.mark.parametrize(
    "same", ["loveth loves lovest loving", "LORD Yahweh Jehovah Lord’s", "spake speaks", "neighbour neighbors"]
)
def test_old_and_new_words_meet(bible, same):
    terms = bible.store.profile.analyzer.term_numbers(same)
    assert (len(terms), len(set(terms))) == (len(same.split()), 1)


def test_archaic_pronouns_meet_in_phrases(store):
    words = store.profile.analyzer.words
    assert words("thou art he that hath thy reward") == words("You are he that has your reward")


def test_an_unseen_form_falls_back_on_a_seen_one(store):
    analyzer = store.profile.analyzer
    assert "lamping" not in analyzer.table
    assert analyzer.term("lamping") == analyzer.term("lamps") is not None
    assert analyzer.term("xqzv") is None


def test_the_hashes_that_stored_libraries_depend_on():
    assert pair_keys(np.array([3, 5])).tolist() == [1116064844]
    assert phrase_keys(["in", "the", "beginning"]).tolist() == [1836690553]


@given(st.lists(st.integers(-2, 4), max_size=200), st.integers(1, 30))
def test_best_rows_equals_a_full_sort(values, count):
    expected = [row for row in sorted(range(len(values)), key=lambda row: -values[row]) if values[row] > 0]
    assert best_rows(np.array(values, dtype=np.float32), count).tolist() == expected[:count]

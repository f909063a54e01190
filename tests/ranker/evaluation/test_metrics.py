import ir_measures
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from versewise.ranker.evaluation.metrics import NONE, Gold, Judged, Metric
from versewise.ranker.evaluation.protocols import Case
from versewise.ranker.evaluation.statistics import Resampler

VERSES = 30
PEERS = {"MRR": "RR", "MRR@3": "RR@3", "nDCG@5": "nDCG@5", "nDCG@20": "nDCG@20", "P@5": "P@5", "R@20": "R@20"}
PEERS |= {"Hit@10": "Success@10", "P@20": "P@20", "R@5": "R@5"}
VERSE = st.integers(0, VERSES - 1)
QUERY = st.tuples(
    st.dictionaries(VERSE, st.integers(1, 9), min_size=1), st.lists(VERSE, unique=True, min_size=1, max_size=20)
)


def judged(queries, among=None):
    cases = [
        Case("", n, "", np.array(sorted(g)), np.array([g[v] for v in sorted(g)])) for n, (g, _) in enumerate(queries)
    ]
    rankings = np.array([ranking + [NONE] * (20 - len(ranking)) for _, ranking in queries])
    return Judged(rankings, Gold(cases, np.ones(VERSES, bool) if among is None else among))


@given(st.lists(QUERY, min_size=1, max_size=5))
def test_the_standard_metrics_equal_ir_measures(queries):
    qrels = {str(n): {str(verse): gain for verse, gain in gold.items()} for n, (gold, _) in enumerate(queries)}
    run = {
        str(n): {str(verse): 99.0 - rank for rank, verse in enumerate(ranking)}
        for n, (_, ranking) in enumerate(queries)
    }
    ours = judged(queries)
    for name, peer in PEERS.items():
        (expected,) = ir_measures.calc_aggregate([ir_measures.parse_measure(peer)], qrels, run).values()
        assert ours.per_query(Metric.parse(name)).mean() == pytest.approx(expected), name
    precision, recall = (ours.per_query(Metric.parse(name)) for name in ("P@5", "R@5"))
    assert ours.per_query(Metric.parse("F@5")) == pytest.approx(2 * precision * recall / (precision + recall + 1e-12))


def test_coverage_and_ndcg_coverage_by_hand():
    queries = [({1: 1}, [1, 2]), ({1: 1, 3: 2}, [2, 1]), ({4: 1}, [1, 5])]
    ours = judged(queries)
    assert [ours.of_the_run(Metric.parse(name)) for name in ("#Cov@2", "Cov@2", "#PCov@2", "#Cov@1")] == [3, 0.1, 1, 2]
    # Verse 1 is shown three times, and is gold twice. Verse 3 is gold once.
    first = (1 / (1 + 2)) / (1 / (1 + np.log2(3)))
    second = (1 / (np.log2(3) + 2)) / (2 / (1 + 1) + 1 / (np.log2(3) + np.log2(3)))
    assert ours.per_query(Metric.parse("nDCGC@2")) == pytest.approx([first, second, 0])
    assert judged(queries, np.arange(VERSES) > 1).per_query(Metric.parse("MRR")).tolist() == [0, 0]


def test_the_document_is_the_unit():
    values = np.random.default_rng(0).normal(0.3, 1, 30)
    by_query, repeated = Resampler(np.arange(30)), Resampler(np.repeat(np.arange(30), 50))
    assert repeated.interval(np.repeat(values, 50)) == pytest.approx(by_query.interval(values))
    low, high = by_query.interval(values)
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 30**0.5, rel=0.1)
    assert by_query.compare(values, values).p == 1
    assert by_query.compare(values + 0.1, values).p < 0.001

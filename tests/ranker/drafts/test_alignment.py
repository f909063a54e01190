import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from versewise.ranker.drafts.alignment import WORD, Table

WORDS = st.lists(st.integers(0, 3), min_size=1, max_size=7)


def slow_score(ours, theirs, local):
    """Tries every gap of every length."""
    rows = [[0] * (len(theirs) + 1)]
    for word in ours:
        row = [rows[-1][0] - 200]
        for n, other in enumerate(theirs, 1):
            row[-1] = max(row[-1], 0) if local else row[-1]
            gaps = (row[k] - 220 - 25 * (n - k) for k in range(n))
            row.append(max(rows[-1][n - 1] + (WORD if word == other else -180), rows[-1][n] - 200, *gaps))
        rows.append([max(score, 0) for score in row] if local else row)
    return max(map(max, rows)) if local else max(rows[-1])


@given(WORDS, WORDS, WORDS, st.booleans())
def test_each_window_scores_as_it_does_alone_and_slowly(ours, one, other, local):
    scripture, windows = np.array(one + other), [(0, len(one)), (len(one), len(one) + len(other))]
    table = Table(np.array(ours), np.full(len(ours), WORD), np.zeros(len(ours), bool), scripture, windows, local)
    assert table.scores.tolist() == [slow_score(ours, theirs, local) for theirs in (one, other)]
    for n, (first, stop) in enumerate(windows):
        traced = table.trace(n)
        assert np.array(ours)[traced.words].tolist() == scripture[traced.places].tolist()
        assert all(first <= place < stop for place in traced.places)


def test_an_ellipsis_spans_what_a_silent_gap_does_not():
    scripture, ours = np.arange(100), np.array([0, 1, 2, 90, 91])

    def places(breaks):
        return Table(ours, np.full(5, WORD), np.array(breaks, bool), scripture, [(0, 100)], True).trace(0).places

    assert places([0, 0, 0, 1, 0]).tolist() == [0, 1, 2, 90, 91]
    assert places([0, 0, 0, 0, 0]).tolist() == [0, 1, 2]

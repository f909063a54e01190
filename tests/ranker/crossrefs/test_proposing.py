import itertools

import numpy as np
import pytest

from versewise.indexer.vectors import unit_rows
from versewise.ranker.crossrefs import pairs as pairs_module
from versewise.ranker.crossrefs.graph import Graph
from versewise.ranker.crossrefs.likeness import spread_out
from versewise.ranker.crossrefs.methods import Method, propose
from versewise.ranker.crossrefs.pairs import Pairs, Scope
from versewise.ranker.crossrefs.tables import Links
from versewise.ranker.crossrefs.wording import Wording
from versewise.ranker.crossrefs.work import Volume, Work
from versewise.scripture.canon import Canon
from versewise.scripture.progress import silent


def work_of(texts, length=10):
    return Work([Volume("book", Canon(f"Book.{n // length + 1}.{n % length + 1}" for n in range(len(texts))), texts)])


def nonsense(count):
    chance = np.random.default_rng(0)
    words = ["".join(letters) for letters in itertools.product("bcdfgklmnp", "aiou", "bdgkmpt", "aou")]
    return [" ".join(chance.choice(words, 12)) for _ in range(count)]


def links_of(pairs):
    return Links(*np.array(pairs).T, np.ones(len(pairs)), np.ones(len(pairs)))


def listed(pairs):
    return list(zip(pairs.left.tolist(), pairs.right.tolist(), strict=True))


@pytest.mark.parametrize(
    "sides", [(range(90), range(90)), (range(40, 90), range(40)), (range(0, 90, 2), range(20, 70))]
)
def test_the_search_by_blocks_finds_what_the_whole_matrix_has(monkeypatch, sides):
    monkeypatch.setattr(pairs_module, "_BLOCK_CELLS", 700)
    whole = np.random.default_rng(1).integers(0, 12, (90, 90)).astype(np.float32)  # with many ties
    whole += whole.T
    scope = Scope(work_of([""] * 90), *(np.isin(np.arange(90), side) for side in sides))
    allowed = {(min(a, b), max(a, b)) for a, b in itertools.product(*sides) if a // 10 != b // 10 and whole[a, b]}
    ranked = sorted(allowed, key=lambda pair: (-whole[pair], pair))

    def scores(rows, columns):
        return whole[np.ix_(rows, columns)]

    assert listed(scope.best(scores, 25, "", silent)) == ranked[:25]
    nearest = {pair for row in range(90) for pair in [pair for pair in ranked if row in pair][:3]}
    assert listed(scope.nearest(scores, 3, "", silent)) == sorted(nearest)


def test_a_rare_echo_outranks_a_formula_that_is_repeated_exactly():
    texts = nonsense(300)
    for row in range(0, 300, 10):
        texts[row] = "And the steward spoke to the household of the king, saying"
    texts[15], texts[255] = "The swallow builds her nest on the altar", "On that altar a swallow built her nest"
    work = work_of(texts)
    assert listed(propose(Scope.whole(work), Wording(texts), Method(), 1)) == [(15, 255)]
    assert listed(propose(Scope.whole(work), Wording(texts), Method("word-match"), 1)) == [(0, 10)]


def test_neighbours_decide_between_equal_matches():
    texts = nonsense(200)
    texts[15] = texts[85] = texts[155] = "They crossed the river at dawn with their cattle"
    texts[84], texts[154] = "Pharaoh pursued them in chariots", "Chariots of Pharaoh were in pursuit"
    assert listed(propose(Scope.whole(work_of(texts)), Wording(texts), Method(), 1)) == [(85, 155)]


def test_sentence_vectors_find_a_pair_without_a_shared_word():
    texts = [f"word{n} other{n}" for n in range(100)]
    vectors = unit_rows(np.random.default_rng(2).normal(size=(100, 64)))
    vectors[77] = vectors[12]
    assert listed(propose(Scope.whole(work_of(texts)), Wording(texts), Method(), 1, vectors)) == [(12, 77)]


def test_no_passage_has_more_than_five_of_the_first_three_hundred_pairs():
    hub = Pairs(np.zeros(50, int), np.arange(1, 51), np.linspace(3, 2, 50, dtype=np.float32))
    others = Pairs(np.arange(100, 500), np.arange(500, 900), np.linspace(1, 0, 400, dtype=np.float32))
    spread = spread_out(hub.joined(others), 900)
    assert listed(spread[:5]) == listed(hub[:5])
    assert (spread.left[:300] == 0).sum() == 5
    assert len(spread) == 450
    assert (np.diff(spread.scores) <= 0).all()


def test_a_work_of_one_long_chapter_is_paired_at_a_distance():
    work = work_of([""] * 400, length=400)
    assert work.apart(np.array([100, 100, 100, 100]), np.array([101, 119, 120, 80])).tolist() == [0, 0, 1, 1]


def test_known_links_teach_what_the_text_cannot():
    """Passages whose rows agree modulo 61 belong together, and share no more words than any others."""
    texts = nonsense(600)
    true = [(a, b) for a, b in itertools.combinations(range(600), 2) if (b - a) % 61 == 0]
    hidden = {(a, b) for a, b in true if (a // 10 + 2 * (b // 10)) % 5 == 0}
    arguments = (Scope.whole(work_of(texts)), Wording(texts), Method(), 300)
    known = links_of([pair for pair in true if pair not in hidden])
    learned = listed(propose(*arguments, known=known))
    assert len(hidden.intersection(learned)) > 280 > 20 > len(hidden.intersection(listed(propose(*arguments))))
    assert set(learned).isdisjoint(set(true) - hidden)
    assert listed(propose(*arguments, known=known)) == learned


def test_no_feature_reads_the_links_between_a_pairs_own_chapters():
    chance, work = np.random.default_rng(3), work_of([""] * 100)
    elsewhere = [(a, b) for a, b in chance.integers(0, 100, (2000, 2)) if {a // 10, b // 10} != {1, 6}]
    pairs = Pairs(np.array([12, 13]), np.array([65, 66]), np.ones(2))
    alike = Scope.whole(work).nearest(lambda r, c: chance.random((len(r), len(c))), 30, "", silent).matrix(100)
    meaning = unit_rows(chance.normal(size=(100, 8)))
    blind, told = (
        Graph(links_of(elsewhere + more), work).features(pairs, alike, meaning)
        for more in ([], [(12, 65), (66, 12), (14, 65), (13, 61)])
    )
    for name, values in blind.items():
        assert told[name] == pytest.approx(values, abs=1e-3), name
        assert values.any(), name


def test_shared_words_come_rarest_first_as_the_first_passage_spells_them():
    texts = [
        "He that Keepeth Israel shall not slumber",
        "Israel slumbers, and nobody keeps watch",
        "Israel",
        "keep Israel",
    ]
    pair = Pairs(np.array([0, 2]), np.array([1, 0]), np.ones(2))
    assert Wording(texts).shared_words(pair) == [["slumber", "Keepeth", "Israel"], ["Israel"]]

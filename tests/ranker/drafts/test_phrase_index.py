import pytest

from versewise import api
from versewise.ranker.drafts.concordance import open_concordance
from versewise.ranker.drafts.spelling import read_words

from archive_fixture import write_table

OLD = {"Ps.1.1": "He loveth thee, and thou lovest him.", "Ps.1.2": "Fear not; he loveth thee."}
NEW = {"Ps.1.2": "Don’t fear: he loves you."}


def built(folder, old=OLD):
    tables = [write_table(folder / "old.tsv", old), write_table(folder / "new.tsv", NEW)]
    api.build_library("small", tables, encoder="none", home=folder)
    return api.open_library("small", home=folder, encoder="none").store


def places(concordance, words):
    translations, rows = concordance.verse_at(concordance.places_of(concordance.numbers(read_words(words))))
    return list(zip(translations.tolist(), rows.tolist(), strict=True))


@pytest.fixture
def store(tmp_path):
    return built(tmp_path)


def test_it_finds_a_phrase_in_any_spelling(store, tmp_path):
    concordance = open_concordance(store, tmp_path / "cache")
    assert places(concordance, "HE LOVES you") == [(0, 0), (0, 1), (1, 1)]
    assert places(concordance, "do not fear, he loveth thee") == [(1, 1)]
    assert places(concordance, "he hates you") == []


def test_a_damaged_cache_is_built_again_and_an_unwritable_one_is_done_without(store, tmp_path):
    open_concordance(store, tmp_path / "cache")
    (keys,) = (tmp_path / "cache").rglob("keys.npy")
    whole = keys.read_bytes()
    keys.write_bytes(whole[:-9])
    assert places(open_concordance(store, tmp_path / "cache"), "fear not") == [(0, 1)]
    assert keys.read_bytes() == whole
    assert places(open_concordance(store, tmp_path / "old.tsv"), "fear not") == [(0, 1)]


def test_a_new_build_replaces_the_old_ones_cache(store, tmp_path):
    open_concordance(store, tmp_path / "cache")
    concordance = open_concordance(built(tmp_path, OLD | {"Ps.1.1": "Be still."}), tmp_path / "cache")
    assert places(concordance, "be still") == [(0, 0)]
    assert len(list((tmp_path / "cache").rglob("keys.npy"))) == 1

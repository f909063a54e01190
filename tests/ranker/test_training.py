import lightgbm
import numpy as np
import pytest

from versewise import api
from versewise.indexer.builder import Builder
from versewise.indexer.corpus import Sources, read_corpus
from versewise.ranker.examples import ExampleMaker
from versewise.ranker.forest import Forest
from versewise.scripture.documents import read_documents
from versewise.scripture.translations import read_translations

from archive_fixture import JARGON, documents, write_lines


def test_the_stored_trees_score_as_lightgbm_does():
    chance = np.random.default_rng(0)
    values = chance.normal(size=(4000, 6)).round(1).astype(np.float32)
    labels = values[:, 0] * values[:, 1] + chance.normal(size=4000) > 1
    parameters = {
        "objective": "lambdarank",
        "num_leaves": 32,
        "min_data_in_leaf": 5,
        "use_missing": False,
        "verbosity": -1,
    }
    model = lightgbm.train(parameters, lightgbm.Dataset(values, labels, group=[40] * 100), 25)
    forest = Forest.from_lightgbm(model.dump_model(), list("abcdef"))
    np.testing.assert_allclose(forest.scores(values), model.predict(values), atol=1e-5)


def test_a_fold_holds_nothing_of_the_documents_set_aside(sources):
    talks = read_documents([sources / "talks.jsonl"])
    texts = read_translations([sources / "web.tsv"])
    kept = np.arange(len(talks)) % 10 != 0  # those set aside have all the jargon
    corpus = read_corpus(Sources(texts, talks), None)
    fold = Builder("fold", corpus, None).build(kept)
    alone = Builder(
        "alone", read_corpus(Sources(texts, [t for t, k in zip(talks, kept, strict=True) if k]), None), None
    ).build()
    np.testing.assert_array_equal(fold.profile.popularity, alone.profile.popularity)
    assert fold.manifest.sizes == alone.manifest.sizes
    jargon = corpus.analyzer.term_numbers(" ".join(JARGON))
    assert len(jargon) == 3
    assert not any(np.isin(jargon, fold.views[view].keys).any() for view in ("tight", "wc", "votes", "chapter"))

    examples = ExampleMaker(corpus, {}).examples(~kept, np.zeros(0, bool), 500, 0)
    assert {example.kind for example in examples} == {"draft", "quoting", "uncited", "clause", "heading", "remembered"}
    assert not any("Matthew" in example.text and ":" in example.text for example in examples)


@pytest.mark.parametrize("encoder_option", [None, "none"])
def test_a_trained_library_finds_verses_that_share_no_word(talks, encoder_option):
    library = api.open_library("talks", encoder=encoder_option)
    assert "sparse" in library.manifest.rankers
    assert not library.manifest.borrowed_from
    for word, verse in (JARGON | {"insomnia": "Phil.4.6"}).items():
        assert verse in [result.id for result in library.recommend(word, 10, flat=True).results]


def test_only_the_train_split_is_learned(talks):
    assert talks.manifest.sources == {"talks": 160, "topics": 2, "cross-references": 1}


def test_a_few_citations_borrow_a_ranker_and_none_fuse_ranks(tmp_path, sources):
    few = write_lines(tmp_path / "few.jsonl", documents(8))
    built = api.build_library("few", [sources / "web.tsv"], [few], encoder="none", home=tmp_path)
    assert built.borrowed_from == "lds"
    assert api.open_library("few", home=tmp_path).recommend("my mortgage", flat=True).results[0].id == "Matt.6.34"
    assert api.build_library("bare", [sources / "web.tsv"], encoder="none", home=tmp_path).rankers == {}
    found = api.open_library("bare", home=tmp_path).recommend("the lilies of the field", flat=True)
    assert found.results[0].id == "Matt.6.28"


def test_a_library_of_one_verse(tmp_path, maybe_encoder):
    (tmp_path / "one.tsv").write_text("Tob.4.15\tDo to no one what you hate.\n")
    api.build_library("one", [tmp_path / "one.tsv"], home=tmp_path)
    library = api.open_library("one", home=tmp_path)
    assert [result.reference for result in library.recommend("hate", explain=True).results] == ["Tobit 4:15"]
    assert library.show("Tob.4.15")[0].text == "Do to no one what you hate."

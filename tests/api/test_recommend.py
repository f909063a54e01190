from collections import Counter

import numpy as np
import pytest

from versewise import api

WORRY = "I lie awake worrying about money and what will happen to my children."


def verses(found):
    return [verse.id for result in found.results for verse in result.verses]


def test_the_main_job(bible):
    found = bible.recommend(WORRY)
    assert len(found.results) == 10
    assert {"Matt.6.25", "Matt.6.34", "Phil.4.6"} & set(verses(found))
    assert not found.weak
    assert len(set(verses(found))) == len(verses(found))
    assert [r.score for r in found.results] == sorted((r.score for r in found.results), reverse=True)


def test_neighbours_join_unless_flat(bible):
    assert "Philippians 4:6–7" in [result.reference for result in bible.recommend("anxiety and prayer").results]
    flat = bible.recommend("anxiety and prayer", 100, flat=True).results
    assert [len(result.verses) for result in flat] == [1] * 100


def test_the_synoptics_fold_into_one_result(bible):
    first = bible.recommend("easier for a camel to go through the eye of a needle").results[0]
    assert {passage.id.split(".")[0] for passage in (first, *first.parallels)} == {"Matt", "Mark", "Luke"}


def test_isaiah_folds_with_second_nephi(lds):
    first = lds.recommend("they shall beat their swords into plowshares").results[0]
    assert {"Isa", "2Ne"} <= {passage.id.split(".")[0] for passage in (first, *first.parallels)}


def test_what_the_text_cites_is_left_out(bible):
    text = "God works all things together for good"
    assert "Rom.8.28" in verses(bible.recommend(text))
    found = bible.recommend(f"{text} (Rom. 8:28).")
    assert found.cited == ("Rom.8.28",)
    assert "Rom.8.28" not in verses(found)


def test_one_chapter_does_not_fill_the_list(bible):
    found = bible.recommend("David and Goliath")
    assert max(Counter(result.verses[0].id.rpartition(".")[0] for result in found.results).values()) <= 2


def test_filters(bible):
    found = bible.recommend(WORRY, within="Old Testament", without=["Psalms", "Prov"])
    canon = bible.store.profile.canon
    assert len(found.results) == 10
    assert {verse.split(".")[0] for verse in verses(found)} <= set(canon.books[:39]) - {"Ps", "Prov"}
    assert len(bible.recommend("mercy and faith", 5, within="Jude").results) == 5


def test_surprise_moves_to_the_seldom_cited(bible):
    profile = bible.store.profile

    def fame(surprise):
        found = bible.recommend("God comforts those who grieve", surprise=surprise, flat=True)
        return np.median([profile.popularity[profile.canon.row[verse]] for verse in verses(found)])

    assert fame(0) > fame(0.5) > fame(1)


def test_an_explanation_has_words_signals_and_works(bible):
    why = next(
        r for r in bible.recommend("the love of money breeds greed", explain=True).results if "1Tim.6.10" in r.id
    )
    assert "money" in why.explanation.words
    assert "greed" in why.explanation.words + why.explanation.context_words
    assert why.explanation.signals[0].rank <= 3
    assert why.explanation.works[0].title


def test_a_bare_reference_shows_itself_and_what_is_related(bible):
    found = bible.recommend("jn 3:16")
    assert found.passages[0].text.startswith("For God so loved the world")
    assert "John.3.16" not in verses(found)
    assert {"Rom.5.8", "1John.4.9"} & set(verses(found))


@pytest.mark.parametrize("text", ["xqzv blorft wugglim", "Update the printer driver and reboot the router firmware."])
def test_gibberish_and_off_topic_text_are_weak(bible, text):
    found = bible.recommend(text)
    assert found.weak
    assert all(result.weak for result in found.results)


def test_a_verse_that_a_translation_lacks_is_labelled(bible):
    assert bible.show("Matt 17:21", "asv")[0].translation == "web"
    passage = bible.show("Acts 8:36-38")[0]
    assert [verse.translation for verse in passage.verses] == ["web", "kjv", "web"]
    assert "[KJV: And Philip said" in passage.text


def test_alma_under_bible_hints_at_lds(bible):
    assert "--library lds" in bible.recommend("Faith is like a seed (Alma 32:28).").notices[-1]
    with pytest.raises(api.InputError, match="--library lds"):
        bible.recommend("Alma 32:28")


def test_a_quotation_of_stop_words_is_still_found(bible):
    assert "Exod.3.14" in verses(bible.recommend("I am who I am"))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" \n", {}, "empty"),
        ("the and of it", {}, "only stop words"),
        ("Бог есть любовь", {}, "Cyrillic script"),
        ("Ruth 7:2", {}, "has no Ruth 7:2"),
        ("hope", {"translation": "niv"}, "web, kjv, asv"),
        ("hope", {"within": "Hezekiah"}, "no book named"),
        ("hope", {"within": "Alma"}, "--library lds"),
        ("hope", {"method": "magic"}, "no method named"),
        ("hope", {"method": "dense-twc"}, "versewise index"),
        ("hope", {"top": 0}, "1 or more"),
        ("hope", {"surprise": 2}, "0 to 1"),
    ],
)
def test_bad_input_names_the_cause(bible, text, options, message):
    with pytest.raises(api.InputError, match=message):
        bible.recommend(text, **options)


def test_every_method_answers_by_name(talks, encoder):
    firsts = {m: talks.recommend("the lilies of the field, how they grow", 5, method=m, flat=True) for m in api.METHODS}
    assert {len(found.results) for found in firsts.values()} == {5}
    assert {firsts[m].results[0].id for m in ("bm25", "tfidf-direct", "hybrid")} == {"Matt.6.28"}
    assert "Matt.6.28" in verses(firsts["dense-direct"])
    assert len({tuple(verses(found)) for found in firsts.values()}) >= 12

import sqlite3
from contextlib import closing

import pytest
from strongs_fixture import texts_of, write

from versewise.api import open_library
from versewise.api.tagging import tag_translation
from versewise.api.word_study import concordance, drop_tags, interlinear, keep_tags, tag_store, tagged_translations
from versewise.scripture.errors import InputError, LibraryError
from versewise.scripture.translations import Translation

GAP = [" ", []]
GREEK = {
    "John.1.1": [["θεός", "G2316", "N-NSM"], ["ἀγάπη", "G26", "N-NSF"], ["ἐστίν", "G1510", "V-PAI-3S"]],
    "Rom.1.1": [["ἀγάπην", "G26", "N-ASF"]],
    "Rom.1.2": [["ἀγάπη", "G26", "N-NSF"]],
}
ENGLISH = {
    "John.1.1": [["God", ["G2316"]], GAP, ["is", ["G1510"]], GAP, ["love", ["G26"]]],
    "Rom.1.1": [["of charity", ["G26"]], [" of old, of late, of men, of all, of old", []]],
    "Rom.1.2": [["Love", ["G26"]]],
}
GERMAN = {"John.1.1": [["Gott", ["G2316"]], GAP, ["ist", ["G1510"]], GAP, ["Liebe", ["G26"]]]}


@pytest.fixture
def library(home, tmp_path):
    """English tags with their source and a lexicon, and German ones that came with their file."""
    english = write(tmp_path / "english.jsonl", "spans", ENGLISH)
    (lexicon := tmp_path / "lexicon.tsv").write_text(
        "number\tgloss\tlemma\txlit\nG26\tgood will\tἀγάπη\tagápē\n", "utf-8"
    )
    tag_translation(english, write(tmp_path / "s.jsonl", "words", GREEK), [english], library="bible", lexicon=[lexicon])
    keep_tags(home, "bible", [Translation("german", texts_of(GERMAN), spans=GERMAN), Translation("plain", {})])
    yield open_library("bible", encoder="none")
    drop_tags(home, "bible")


def test_a_number_has_its_meaning_renderings_and_parallel_verses(library):
    (entry,) = concordance(library, "g0026", top=2).to_json()["entries"]
    assert (entry["number"], entry["lemma"], entry["meaning"], entry["total"]) == ("G26", "ἀγάπη", "good will", 3)
    assert entry["renderings"] == {
        "english": [{"text": "love", "count": 2}, {"text": "charity", "count": 1}],
        "german": [{"text": "Liebe", "count": 1}],
    }
    assert [(v["reference"], [text["name"] for text in v["translations"]]) for v in entry["verses"]] == [
        ("John 1:1", ["english", "german"]),
        ("Romans 1:1", ["english"]),
    ]
    assert [verse.id for verse in concordance(library, "G26", offset=1, within="Romans").entries[0].verses] == [
        "Rom.1.2"
    ]


@pytest.mark.parametrize("word", ["Charity", "liebe", "αγαπην", "agape"])
def test_a_word_finds_its_number(library, word):
    assert [entry.number for entry in concordance(library, word).entries] == ["G26"]


def test_without_a_definition_the_forms_and_renderings_stand_in(library):
    (entry,) = concordance(library, "G2316").entries
    assert (entry.lemma, entry.meaning) == ("θεός", "God, Gott")


@pytest.mark.parametrize("query", ["%", "", "G9999", "lov"])
def test_what_is_not_there_is_refused(library, query):
    with pytest.raises(InputError, match="Found no"):
        concordance(library, query)


def test_an_interlinear_verse_runs_in_the_sources_order(library):
    (verse,) = interlinear(library, "jn 1:1-2").verses
    assert [(word.form, *word.renderings.values()) for word in verse.words] == [
        ("θεός", "God", "Gott"),
        ("ἀγάπη", "love", "Liebe"),
        ("ἐστίν", "is", "ist"),
    ]
    with pytest.raises(InputError, match=r"No tagged translation has Gen 1:1.*--source wlc"):
        interlinear(library, "Gen 1:1")


def test_more_verses_are_added_and_the_same_are_replaced(library, home):
    more = {"Gen.1.1": [["Gott", ["H430"]]], "John.1.1": [["Minne", ["G26"]]]}
    keep_tags(home, "bible", [Translation("english", texts_of(more), spans=more)])
    assert tagged_translations(library) == ["english", "german"]
    assert {n.text for n in concordance(library, "G26").entries[0].renderings["english"]} == {
        "Minne",
        "charity",
        "Love",
    }


def test_a_newer_damaged_or_absent_store_says_what_to_do(library, home):
    path = tag_store(home, "bible").path
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(LibraryError, match="newer Versewise"):
        concordance(library, "G26")
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(LibraryError, match="damaged"):
        concordance(library, "G26")
    drop_tags(home, "bible")
    with pytest.raises(InputError, match="versewise tag web --source tr --library bible"):
        concordance(library, "G26")

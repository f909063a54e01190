import json

import numpy as np
import pytest

from versewise import api

from archive_fixture import verses_of, write_table
from environment import refused, versewise

SERMONS = {
    "bees.md": "# The hive\n\nA beekeeper tends each hive, and waits all summer for the honeycomb (Matt. 13:30).\n",
    "boats.txt": "Our kayak capsized in the rapids, and we had to trust the guide (Phil 4:13).\n",
}


@pytest.fixture
def sermons(tmp_path):
    (tmp_path / "sermons").mkdir()
    for name, text in SERMONS.items():
        (tmp_path / "sermons" / name).write_text(text)
    return tmp_path / "sermons"


def extend(name, *texts, **options):
    summaries = []
    manifest = api.build_library(name, texts, summarize=summaries.append, **({"base": "talks"} | options))
    return manifest, summaries[0], api.open_library(name)


def first(library, text, count=1):
    return [result.id for result in library.recommend(text, count, flat=True).results]


def test_a_starter_learns_a_writers_habits_and_keeps_its_own(bible, sermons):
    manifest, _, mine = extend("mine", base="bible", writing=[sermons])
    assert (manifest.extends, manifest.starter, manifest.sources["sermons"]) == ("bible", False, 2)
    assert "Matt.13.30" not in first(bible, "the beekeeper and her hive", 10)
    assert "Matt.13.30" in first(mine, "the beekeeper and her hive", 3)
    assert mine.citing_works("Matt 13:30")[0].title == "The hive"
    for text in ("the one where the donkey talks", "forgiving a friend", "all things work together for good"):
        assert first(mine, text, 3) == first(bible, text, 3)


def test_a_second_run_does_only_the_new_work(talks, encoder, sermons, monkeypatch):
    built, summary, _ = extend("again", writing=[sermons])
    assert (summary.documents, summary.citations, summary.unchanged) == (2, 2, False)
    encoded, encode = [], type(encoder).encode
    monkeypatch.setattr(type(encoder), "encode", lambda self, texts: encoded.extend(texts) or encode(self, texts))

    (sermons / "bees (copy).md").write_text(SERMONS["bees.md"])
    (sermons / "old.rtf").write_text(r"{\rtf1 Hello}")
    same, summary, _ = extend("again", writing=[sermons])
    assert (same.build, summary.unchanged, encoded) == (built.build, True, [])
    assert ["copy" in reason for reason in summary.skipped] == [False, True]

    (sermons / "boats.txt").write_text("Our kayak capsized in the rapids, and the guide was near (Phil 4:5).\n")
    _, summary, library = extend("again", writing=[sermons])
    assert [text for text in encoded if text] == ["boats. Our kayak capsized in the rapids, and the guide was near ."]
    assert first(library, "kayak") == ["Phil.4.5"]

    (sermons / "boats.txt").unlink()
    assert extend("again", writing=[sermons])[2].store.profile.analyzer.term("kayak") is None


def test_a_killed_build_keeps_the_old_library_and_its_vectors(talks, encoder, sermons, monkeypatch):
    built, _, _ = extend("killed", writing=[sermons])
    (sermons / "more.txt").write_text("The quilting circle meets to mend what is torn (Phil 2:2).\n")

    def interrupt(step, done, total):
        if step == "Building the views":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        extend("killed", writing=[sermons], progress=interrupt)
    assert api.open_library("killed").manifest.build == built.build
    steps = []
    extend("killed", writing=[sermons], progress=lambda step, done, total: steps.append(step))
    assert "Saving" in steps
    assert not any(step.startswith("Encoding") for step in steps)


def test_a_translation_is_added_with_the_verses_that_are_new(talks, tmp_path):
    verses = verses_of("asv", ("Jonah.", "Phil.")) | {"Phil.4.4": "Be cheerful always, and again, be chuffed."}
    manifest, _, library = extend("wider", write_table(tmp_path / "ours.tsv", verses))
    assert manifest.translations == ["ours", "web", "kjv"]
    assert manifest.sizes["verses"] == talks.manifest.sizes["verses"] + 48
    assert library.show("Phil 4:4")[0].text.endswith("chuffed.")
    assert library.show("Matt 6:34")[0].translation == "web"
    assert first(library, "chuffed") == ["Phil.4.4"]
    assert first(library, "a great fish swallowed Jonah") == ["Jonah.1.17"]
    assert "Matt.6.34" in first(library, "mortgage", 10)

    # Jonah comes first, so every row of the base has moved.
    for method in ("tfidf-wc", "popular"):
        ours, theirs = (each.recommend("my mortgage", method=method, flat=True).results for each in (library, talks))
        assert [result.id for result in ours] == [result.id for result in theirs]
    np.testing.assert_array_equal(library.store.profile.idf[:50], talks.store.profile.idf[:50])


def test_topics_and_cross_references_are_added(talks, tmp_path):
    (tmp_path / "topics.tsv").write_text("topic\tpassage\tscore\nastronomy\tMatt.2.2\t9\n")
    (tmp_path / "links.tsv").write_text("from\tto\tvotes\nMatt.2.2\tPhil.2.15\t90\n")
    manifest, _, library = extend("listed", topics=tmp_path / "topics.tsv", crossrefs=tmp_path / "links.tsv")
    assert manifest.sizes["topics"] == 3
    assert "Matt.2.2" in first(library, "astronomy", 3)
    assert "Phil.4.6" in first(library, "insomnia", 10)
    canon = library.store.profile.canon
    assert library.store.profile.links.matrix[canon.row["Phil.2.15"], canon.row["Matt.2.2"]] > 0


def test_a_library_grows_in_place_and_counts_a_document_once(talks, sermons):
    once, _, _ = extend("grown", writing=[sermons])
    twice, summary, _ = extend("grown", writing=[sermons], base="grown")
    assert (twice.sizes, summary.learned) == (once.sizes, 0)


def test_the_command_ends_with_a_summary(talks, sermons):
    (sermons / "old.doc").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600))
    said = versewise("index", "told", "--from", "talks", "--writing", sermons).stdout
    assert "Built told on talks" in said
    assert "Documents read: 2. Citations found: 2." in said
    assert "Files skipped: 1." in said
    assert "old.doc" in said
    again = json.loads(versewise("index", "told", "--from", "talks", "--writing", sermons, "--json").stdout)
    assert again["summary"]["unchanged"]
    assert "Did you mean talks?" in refused("index", "told", "--from", "tlaks", "--writing", sermons)


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [((), {}, "nothing to add"), (("web",), {}, "already has a translation named web"), ((), {"base": None}, "--from")],
)
def test_bad_input_names_the_cause(talks, texts, options, message):
    with pytest.raises(api.InputError, match=message):
        extend("bad", *texts, **options)

import json
import subprocess
import sys
from importlib.util import find_spec

import pytest
from strongs_fixture import made_up, made_up_files, real, texts_of, write, write_text

from versewise.api.tagging import score_tags, tag_translation
from versewise.scripture.errors import InputError, LibraryError

from environment import ROOT, need, shared

BOOKS = ("John", "1John")


@pytest.fixture
def toy(tmp_path):
    return made_up_files(tmp_path)


def numbers_in(spans):
    return [number for span in spans for number in span.numbers]


def tag_real(folder, name, learn=None, **options):
    """Tags John and 1 John, perhaps learning from the John of `learn`, and scores 1 John."""
    lessons = [write(folder / "learn.jsonl", "spans", real(learn, "John"))] if learn else []
    texts = texts_of(real(name, *(BOOKS if learn in (None, name) and not options else BOOKS[1:])))
    source, out = write(folder / "greek.jsonl", "words", real("greek-tr", *BOOKS)), folder / "out.jsonl"
    done = tag_translation(write_text(folder / "text.tsv", texts), source, lessons, out=out, **options)
    assert texts_of(done.verses) == texts
    assert done.misnumbered == ()
    return done, score_tags(write(folder / "gold.jsonl", "spans", real(name, *BOOKS)), out, ["1John"])


def test_a_language_never_seen_is_tagged_without_tagged_text(toy, tmp_path):
    text, source, gold = toy
    done = tag_translation(text, source, out=tmp_path / "out.jsonl")
    assert score_tags(gold, tmp_path / "out.jsonl").micro.f1 > 0.95
    assert all(len(s.confidence) == len(s.numbers) for spans in done.verses.values() for s in spans)
    assert all(0 < chance <= 1 for spans in done.verses.values() for s in spans for chance in s.confidence)

    surer = tag_translation(text, source, min_confidence=0.99)
    assert texts_of(surer.verses) == texts_of(done.verses)
    assert 0 < surer.to_json()["tags"] < done.to_json()["tags"]


def test_the_kjv_is_tagged_unaided_and_scored_as_the_shared_scorer_does(tmp_path):
    _, scores = tag_real(tmp_path, "kjv")
    assert scores.micro.f1 > 0.85
    files = [shared("tools/score_strongs.py"), tmp_path / "gold.jsonl", tmp_path / "out.jsonl"]
    theirs = json.loads(subprocess.check_output([sys.executable, "-B", *files, "--books", "1John"]))
    ours = [scores.verses, *vars(scores.micro).values(), scores.tagged_words_f1, scores.word_f1]
    assert ours == pytest.approx(list(theirs.values()), abs=1e-4)


def test_learning_follows_luthers_numbers_for_inflected_forms_and_keeps_the_given_tags(tmp_path):
    done, scores = tag_real(tmp_path, "luther1912", learn="luther1912")
    assert scores.word_f1 > 0.85
    assert "G2076" in numbers_in(done.verses["1John.4.8"])  # ἐστίν, which the source numbers G1510
    assert [[span.text, list(span.numbers)] for span in done.verses["John.3.16"]] == real("luther1912", "John")[
        "John.3.16"
    ]


def test_another_translations_phrases_are_followed(toy, tmp_path):
    source, tagged = made_up()
    # This teacher puts a last `zo` into the phrase before it, which the aligner alone does not.
    phrased = {v: [*s[:-2], [s[-2][0] + " zo", s[-2][1]], ["!", []]] for v, s in list(tagged.items())[:150]}
    texts = {verse: text.replace(", zo", " zo") for verse, text in texts_of(tagged).items()}
    done = tag_translation(write_text(toy[0], texts), toy[1], [write(tmp_path / "other.jsonl", "spans", phrased)])
    endings = [done.verses[verse][-2].text for verse in list(source)[150:] if texts[verse].endswith("zo.")]
    assert sum(ending.endswith(" zo") for ending in endings) > 0.9 * len(endings) > 10


@pytest.mark.parametrize(
    ("method", "distance"), [("dictionary", "levenshtein"), ("dictionary", "cosine"), ("crf", "cosine")]
)
def test_the_papers_methods(tmp_path, method, distance):
    need(all(map(find_spec, ("simplemma", "pycrfsuite", "textblob"))), "the extra `paper`")
    _, scores = tag_real(tmp_path, "kjv", learn="kjv", method=method, distance=distance)
    assert scores.micro.f1 > 0.6


def test_missing_and_shifted_verses_are_reported_and_left_untagged(toy):
    texts = texts_of(made_up()[1])
    chapter = [verse for verse in texts if verse.startswith("John.2.")]
    shifted = dict(zip(chapter[10:], [texts[verse] for verse in chapter[11:]], strict=False))
    changed = {verse: text for verse, text in (texts | shifted).items() if verse != "John.2.25"} | {"Jude.1.1": "abc"}
    done = tag_translation(write_text(toy[0], changed), toy[1])
    assert (done.misnumbered, done.not_in_text, done.not_in_source) == (tuple(shifted), ("John.2.25",), ("Jude.1.1",))
    assert {verse for verse, spans in done.verses.items() if not numbers_in(spans)} == {*shifted, "Jude.1.1"}
    assert texts_of(done.verses) == changed


def test_hebrew_verse_numbers_are_changed_only_on_request():
    text, source = (
        shared(f"data/samples/bible/{n}.xml") for n in ("elberfelder-jonah-malachi.zefania", "wlc-jonah.osis")
    )
    done = tag_translation(text, source)
    assert {f"Jonah.2.{verse}" for verse in range(1, 12)} == {v for v in done.misnumbered if v.startswith("Jonah")}
    assert not numbers_in(done.verses["Jonah.2.2"])
    assert "H3124" in numbers_in(tag_translation(text, source, renumber=True).verses["Jonah.1.17"])


def test_bridged_verses_are_tagged_against_both_source_verses(toy, tmp_path):
    texts = [text for verse, text in texts_of(made_up()[1]).items() if verse.startswith("John.1.")]
    verses = [f"\\v 1-2 {texts[0]} {texts[1]}", *(f"\\v {n} {text}" for n, text in enumerate(texts[2:], 3))]
    (tmp_path / "john.usfm").write_text("\n".join(["\\id JHN", "\\c 1", *verses]))
    done = tag_translation(tmp_path / "john.usfm", toy[1])
    assert len({word[1] for word in made_up()[0]["John.1.2"]} & set(numbers_in(done.verses["John.1.1"]))) > 4
    assert "John.1.2" not in done.not_in_text


def test_one_verse_of_one_word_is_enough_to_run(tmp_path):
    source = write(tmp_path / "s.jsonl", "words", {"John.1.1": [["λογος", "G3056"]], "John.1.2": [["ην", "G1510"]]})
    done = tag_translation(write_text(tmp_path / "t.tsv", {"John.1.1": "Word", "John.1.2": "…"}), source)
    assert [numbers_in(spans) for spans in done.verses.values()] == [["G3056"], []]


def test_refusals_name_the_cause_and_touch_nothing(toy, tmp_path):
    text, source, gold = toy
    other, before = write_text(tmp_path / "ot.tsv", {"Gen.1.1": "In the beginning"}), gold.read_bytes()
    for cause, arguments, options in [
        ("share no verse: the text has Genesis, and the source John", (other, source), {}),
        ("share no verse: the text has Ruth, and", ("web", source), {"within": "Ruth"}),
        ("has no Strong's numbers, so it can't be the source", (text, text), {}),
        ("has no Strong's numbers to learn from", (text, source, [text]), {}),
        ("could overwrite the input", (text, source, [gold]), {"out": gold}),
        ("Can't tell the format", (text, source), {"out": tmp_path / "a.doc"}),
        ("no folder", (text, source), {"out": tmp_path / "no/a.jsonl"}),
        ("Did you mean crf", (text, source), {"method": "crff"}),
        ("Add --learn", (text, source), {"method": "crf"}),
    ]:
        with pytest.raises(InputError, match=cause):
            tag_translation(*arguments, **options)
    with pytest.raises(LibraryError, match="Did you mean bible"):
        tag_translation(text, source, library="bibel")
    assert gold.read_bytes() == before


def test_macro_figures_and_mistakes(tmp_path):
    gold = {"John.1.1": [["the Word", ["G3056"]], [" ", []], ["was", ["G1510"]], [" ", []], ["God", ["G2316"]]]}
    ours = {"John.1.1": [["the ", []], ["Word was", ["G3056"]], [" ", []], ["God", ["G2316"]]]}
    scores = score_tags(write(tmp_path / "g.jsonl", "spans", gold), write(tmp_path / "o.jsonl", "spans", ours))
    assert (scores.micro.precision, scores.macro.precision, scores.macro.recall) == pytest.approx((2 / 3, 0.5, 2 / 3))
    assert [(m.word, m.gold, m.predicted, m.count) for m in scores.mistakes] == [("was", "G1510", "G3056", 1)]
    with pytest.raises(InputError, match="differ at John 1:1"):
        score_tags(tmp_path / "g.jsonl", write_text(tmp_path / "t.tsv", {"John.1.1": "other"}))


def test_web_is_the_packaged_text_even_in_the_checkout(toy, monkeypatch):
    monkeypatch.chdir(ROOT)
    source = write(toy[1], "words", {"Jude.1.2": [["ελεος", "G1656"]]})
    assert texts_of(tag_translation("web", source, within="Jude").verses)["Jude.1.2"].startswith("Mercy")

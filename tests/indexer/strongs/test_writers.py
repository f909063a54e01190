import shutil
import subprocess

import pytest

from versewise.indexer.strongs.outputs import Output
from versewise.indexer.strongs.sources import read_source
from versewise.indexer.strongs.tags import WORD, Tag, given_spans, spans_of, text_of
from versewise.scripture.bibles import read_bible
from versewise.scripture.errors import InputError

from environment import need

TAGGED = {
    "Gen.1.1": given_spans([("In the beginning", ["H7225"]), (" <God> & ", []), ("created", ["H853", "H1254"])]),
    "John.3.16": given_spans([("“For ", []), ("God", ["G2316"]), ("’s | ", []), ("ἀγάπη", ["G26"]), (".”", [])]),
    "John.4.1": given_spans([("Nothing is tagged.", [])]),
}


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz", "a.osis.xml", "a.usfm", "books"])
def test_each_format_gives_back_the_text_and_the_tags(tmp_path, name):
    files = Output.checked(tmp_path / name, "usfm" if name == "books" else None, []).write(TAGGED, "mine", None)
    bible = read_bible(tmp_path / name)
    assert bible.verses == {verse: text_of(spans) for verse, spans in TAGGED.items()}
    assert bible.spans == {verse: [span[:2] for span in TAGGED[verse]] for verse in ("Gen.1.1", "John.3.16")}
    assert [file.name for file in files] == (["GEN.usfm", "JHN.usfm"] if name == "books" else [name])


def test_osis2mod_makes_a_module_that_serves_as_a_source(tmp_path):
    need(shutil.which("osis2mod"), "osis2mod, from libsword-utils")
    Output.checked(tmp_path / "a.xml", None, []).write(TAGGED, "mine", "en")
    for folder in "mods.d", "text":
        (tmp_path / folder).mkdir()
    done = subprocess.run(["osis2mod", tmp_path / "text", tmp_path / "a.xml", "-z"], capture_output=True, text=True)
    assert done.returncode == 0
    assert "WARNING" not in done.stdout + done.stderr
    settings = (
        "[Mine]\nDataPath=./text/\nModDrv=zText\nBlockType=BOOK\nCompressType=ZIP\nSourceType=OSIS\nEncoding=UTF-8\n"
    )
    (tmp_path / "mods.d/mine.conf").write_text(settings)
    assert read_bible(tmp_path / "mods.d/mine.conf").verses == {v: text_of(spans) for v, spans in TAGGED.items()}
    assert [word.number for word in read_source(tmp_path / "mods.d/mine.conf")["John.3.16"]] == ["G2316", "G26"]


def test_what_a_format_would_change_is_refused(tmp_path):
    with pytest.raises(InputError, match="John 1:1 has '~', which USFM can't hold"):
        Output.checked(tmp_path / "a.usfm", None, []).check_text({"John.1.1": "a~b"})


@pytest.mark.parametrize(
    ("text", "words"),
    [("आदि में वचन था।", 4), ("太初有道，道与神同在。", 9), ("בְּרֵאשִׁית בָּרָא", 2), (" l’homme, d-x ", 4), ("…", 0)],
)
def test_words_are_found_in_any_script_and_spans_join_to_the_text(text, words):
    assert len(WORD.findall(text)) == words
    assert text_of(spans_of(text, [[Tag("G1", 1, n // 2)] * (n % 3 > 0) for n in range(words)])) == text

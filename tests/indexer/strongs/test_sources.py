import pytest
from strongs_fixture import real, write

from versewise.indexer.strongs.editions import EDITIONS, read_sources
from versewise.indexer.strongs.sources import read_source
from versewise.scripture.books import BOOKS
from versewise.scripture.errors import DownloadError, InputError
from versewise.scripture.progress import silent

from environment import files_of, serving, shared

TR = "byztxt/greektext-textus-receptus/7fd4d02c3e5adebd379ebfbc824040820dde10fc/parsed"


def test_robinsons_files_give_scriveners_reading_in_greek_letters(tmp_path):
    (tmp_path / "PHM.UTR").write_text(
        "1:7 | carin 5485 {N-ASF} | caran 5479 {N-ASF} | gar 1063\n {CONJ} ecomen 2192 5719 {V-PAI-1P}\n"
        "1:25 (1:26) cariv 5485 {N-NSF} | [prov 4314 {PREP} filhmona] 5371 {N-ASM} | |\n"
    )
    assert read_source(tmp_path) == {
        "Phlm.1.7": [("χαραν", "G5479", "N-ASF"), ("γαρ", "G1063", "CONJ"), ("εχομεν", "G2192", "V-PAI-1P")],
        "Phlm.1.25": [("χαρις", "G5485", "N-NSF")],
    }


def test_the_hebrew_bible_comes_with_morphology_and_the_kjvs_numbers():
    ours, theirs = read_source(shared("data/samples/bible/wlc-jonah.osis.xml")), real("hebrew", "Jonah")
    assert ours.keys() == theirs.keys()
    assert [word[1:] for word in ours["Jonah.1.17"]] == [tuple(word[1:]) for word in theirs["Jonah.1.17"]]
    assert all([word.number for word in ours[verse]] == [word[1] for word in theirs[verse]] for verse in ours)


def test_a_tagged_translation_serves_as_a_source(tmp_path):
    path = tmp_path / "john.usfm"
    path.write_text('\\id JHN\n\\c 11\n\\v 35 \\w Jesus|strong="G3588,G2424"\\w* then \\w wept|strong="G1145"\\w*.\n')
    assert [word.number for word in read_source(path)["John.11.35"]] == ["G3588", "G2424", "G1145"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "John.1.1", "words": [["εν", "G1722"]]}', "comes twice"),
        ('{"id": "John", "words": []}', "not a verse"),
        ('{"id": "John.1.2", "words": [["εν", "in"]]}', "not a Strong's number"),
        ('{"id": "John.1.2", "words": [7]}', "not lists of strings"),
        ('{"id": "John.1.2", "wor', "not JSON"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (tmp_path / "s.jsonl").write_text(f'{{"id": "John.1.1", "words": [["εν", "G1722", "PREP"]]}}\n{line}\n', "utf-8")
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        read_source(tmp_path / "s.jsonl")


def test_an_edition_downloads_once_and_a_cut_file_is_not_kept(tmp_path, monkeypatch):
    (served := tmp_path / "served" / TR).mkdir(parents=True)
    for book, name in EDITIONS["tr"].items():
        verses = [(c, v) for c, length in enumerate(BOOKS[book].chapter_lengths, 1) for v in range(1, length + 1)]
        (served / name).write_text("".join(f"{c}:{v} amhn 281 {{HEB}}\n" for c, v in verses))
    whole = (served / "MR.UTR").read_text()
    (served / "MR.UTR").write_text(whole[:2000])
    with serving(files_of(tmp_path / "served")) as url:
        monkeypatch.setenv("VERSEWISE_EDITIONS_URL", url)
        with pytest.raises(DownloadError, match=r"MR\.UTR came damaged"):
            read_sources(["tr"], ["John"], tmp_path / "kept", silent)
        (served / "MR.UTR").write_text(whole)
        source = read_sources(["tr", "wlc"], ["John"], tmp_path / "kept", silent)
    assert len(source) == 7957
    assert read_sources(["tr"], ["John"], tmp_path / "kept", silent) == source


def test_a_word_may_lack_a_number_or_its_morphology(tmp_path):
    path = write(tmp_path / "s.jsonl", "words", {"John.1.1": [["α", "G0", "N"], ["β", None], ["γ", "g0026"]]})
    assert read_source(path) == {"John.1.1": [("α", "", "N"), ("β", "", ""), ("γ", "G26", "")]}

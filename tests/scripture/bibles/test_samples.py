"""The real files in shared/data: every one is read, and files that hold one text agree."""

import re
from functools import cache

import pytest

from versewise.scripture.bibles import read_bible
from versewise.scripture.canon import standard_canon

from environment import shared

MARKUP = re.compile(r"[\\<>|/¶\0\n]|strong=|  |^ | $")


@cache
def sample(name):
    return read_bible(shared(f"data/samples/bible/{name}"))


def test_every_sample_has_the_verses_that_its_readme_gives():
    listed = re.findall(
        r"^\| `(\S+)` .* \| ([\d,]+) \|$", shared("data/samples/bible/README.md").read_text("utf-8"), re.M
    )
    assert len(listed) == 20
    # WEB Romans marks 16:25 and leaves it empty; its 14:24 then takes that place.
    moved_in = {"web-romans.usfm": 1, "web-romans.usx": 1}
    for name, count in listed:
        bible = sample(name)
        assert len(bible.verses) + len(bible.empty) + moved_in.get(name, 0) == int(count.replace(",", "")), name
        assert bible.verses.keys() <= standard_canon().row.keys(), name
        assert [text for text in bible.verses.values() if MARKUP.search(text)] == [], name
        assert all("".join(text for text, _ in spans) == bible.verses[verse] for verse, spans in bible.spans.items())


@pytest.mark.parametrize("twin", ["web-romans", "rv-1peter", "cuv-esther"])
def test_usfm_and_usx_twins_agree(twin):
    assert sample(f"{twin}.usfm") == sample(f"{twin}.usx")


def test_psalm_titles_stay_out_whether_before_verse_one_or_inside_it():
    before, inside = sample("bsb-psalms.SFM").verses, sample("bsb-psalms.usfm").verses
    assert before["Ps.3.1"] == "O LORD, how my foes have increased! How many rise up against me!"
    assert before["Ps.3.2"].endswith("Selah")
    assert [verse for verse in before if re.findall(r"\w+", before[verse]) != re.findall(r"\w+", inside[verse])] == []


def test_hebrew_numbering_becomes_the_kjvs():
    german, hebrew = sample("elberfelder-jonah-malachi.zefania.xml"), sample("wlc-jonah.osis.xml")
    assert "großen Fisch" in german.verses["Jonah.1.17"]
    assert "Elia" in german.verses["Mal.4.5"]
    assert "Jonah, Malachi" in german.notes[0]
    assert hebrew.spans["Jonah.1.17"][0][1] == ("H4487",)
    assert "Jonah.2.11" in read_bible(shared("data/samples/bible/wlc-jonah.osis.xml"), renumber=False).verses
    assert sample("web-romans.usfm").verses["Rom.16.25"].startswith("Now to him who is able")


def test_bridges_names_and_strongs_numbers():
    bridges = {"Esth.1.14": "Esth.1.13", "Esth.8.12": "Esth.8.11"}
    assert sample("cuv-esther.usfm").bridges == sample("cuv-esther-jonah.usfx.xml").bridges == bridges
    assert sample("cuv-esther.usfm").book_names == {"Esth": ("以斯帖记",)}
    assert sample("rv-1peter.usfm").spans["1Pet.1.1"][:2] == [("Peter", ("G4074",)), (", ", ())]
    tagged = sample("kjv-jonah-jude.zefania.xml").spans
    assert ("presence", ("H4480", "H6440")) in tagged["Jonah.1.3"]
    assert tagged["Jude.1.1"][0] == ("Jude", ("G2455",))


def test_gutenberg_books_become_paragraphs_by_chapter():
    emma = read_bible(shared("data/texts/austen-emma.txt.gz")).verses
    assert emma["Emma.1.1"].startswith("Emma Woodhouse, handsome, clever, and rich, with a comfortable home and happy")
    assert list(emma)[-1] == "Emma.55.12"
    assert not any("Gutenberg" in text for text in emma.values())
    republic = read_bible(shared("data/texts/plato-republic.txt.gz")).verses
    assert republic["Republic.1.1"].startswith("I went down yesterday to the Piraeus")
    assert republic["Republic.0.1"].startswith("The Republic of Plato is the longest")

"""One small text in every format and container."""

import gzip
import io
import json
import struct
import zipfile
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from versewise.scripture.bibles import read_bible
from versewise.scripture.books import BIBLE_BOOKS, BOOKS
from versewise.scripture.canon import Canon
from versewise.scripture.errors import InputError
from versewise.scripture.references import find_passages
from versewise.scripture.translations import read_translations

ONE, TWO = "Où is the “light”, he said.", "It was good."
VERSES = {"Gen.1.1": ONE, "Gen.1.2": TWO}
USFM = f"\\id GEN\n\\h Genesis\n\\c 1\n\\p\n\\v 1 {ONE}\n\\v 2 {TWO}\n"
FORMS = {
    "usfm": "\\id GEN\n\\ip An introduction\n\\c 1\n\\s1 A heading\n\\v 1 Où is\\f + \\ft A \\+bd note\\+bd*\\f*the\n"
    '\\q2 “\\w light|lemma="x"\\w*”, \\add he\\add*~said.\n\\s More\n\\p \\v 2a It was \\v 2b good.\\x - \\xt Ps 1\\x*',
    "usx": f'<usx><book code="GEN"/><chapter number="1"/><para style="p"><verse number="1"/>{ONE}</para>'
    f'<para style="s">A heading</para><para style="q1"><verse number="2"/>It<note>no</note></para>'
    '<para style="q2">was good.</para></usx>',
    "usfx": f'<usfx><book id="GEN"><c id="1"/><s>A heading</s><p><v id="1"/>{ONE}<f>no</f><ve/></p>'
    f'<p sfm="ms">Another</p><q><v id="2"/>{TWO}<ve/></q></book></usfx>',
    "osis": f'<?xml version="1.0" encoding="UTF-8"?><osis xmlns="urn:x"><verse osisID="Gen.1.1"><title>No</title>{ONE}'
    '</verse>between<verse sID="a" osisID="Gen.1.2"/><l>It was</l><l>good.</l><verse eID="a"/>after</osis>',
    "zefania": f'<XMLBIBLE><BIBLEBOOK bnumber="1"><CHAPTER cnumber="1"><CAPTION>No</CAPTION><VERS vnumber="1">{ONE}'
    '</VERS><VERS vnumber="2">It<BR/>was <NOTE>no</NOTE> good.</VERS></CHAPTER></BIBLEBOOK></XMLBIBLE>',
    "opensong": f'<bible><b n="Genesis"><c n="1"><v n="1">{ONE}</v><v n="2">{TWO}</v></c></b></bible>',
    "columns": f'Book,Chapter,Verse,Text\nGenesis,1,1,"{ONE}"\nGenesis,1,2,It <i>was</i> good.\n',
    "shuffled columns": f"My Bible\n\nTEXT;vers;Kapitel;Buch\n{ONE};1;1;1. Mose\n;;;\n{TWO};2;1;1. Mose\n",
    "numbers without a header": f'1001001,1,1,1,"{ONE}"\n1001002,1,1,2,{TWO}\n',
    "bars": f"Gen|1|1|{ONE}\nGen|1|2|{TWO}\n",
    "a named text column": f"KJV\nVerse\tKing James Bible\nGenesis\xa01:1\t{ONE}\nGenesis 1:2\tIt\xa0was good.\n",
    "a verse a line": f"The Holy Bible\nGEN 1:1 {ONE}\n\nGEN 1:2 {TWO}\n",
    "lines under a book": f"## Genesis\n[1:1] {ONE}\n# A heading\n[1:2] {TWO}\n",
    "lines under a chapter": f"Genesis 1\n1 {ONE}\n2 {TWO}\n",
    "json lines": "\n".join(json.dumps({"id": verse, "text": text}) for verse, text in VERSES.items()),
    "json by id": json.dumps({"Genesis 1:1": ONE, "Genesis 1:2": TWO}),
    "json by number": json.dumps({"Genesis": {"1": {"1": ONE, "2": TWO}}}),
    "json lists": json.dumps([{"abbrev": "gn", "name": "Gênesis", "chapters": [[ONE, TWO]]}]),
    "json rows": json.dumps(
        {"rows": [{"book": 1, "chapter": 1, "verse": n, "text": t} for n, t in ((1, ONE), (2, TWO))]}
    ),
}


def read(folder, content, name="file"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_bible(folder / name)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def table(book, lengths):
    """A book whose chapters have these lengths, and whose every verse says its own number."""
    return "".join(f"{book}.{c}.{v}\t{c}:{v}\n" for c, length in lengths.items() for v in range(1, length + 1))


@pytest.mark.parametrize("form", FORMS)
def test_each_format_is_told_from_its_content_however_it_was_saved(tmp_path, form):
    text = FORMS[form].replace("\n", "\r\n")
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"):
        assert read(tmp_path, text.encode(encoding)).verses == VERSES, encoding
    assert read(tmp_path, gzip.compress(text.encode())).verses == VERSES
    assert read(tmp_path, zipped({"in/a": text, "__MACOSX/in/._a": "\0"})).verses == VERSES


def test_a_folder_is_read_past_its_litter_its_copies_and_a_bad_file(tmp_path):
    files = {
        "1.usfm": USFM,
        "1 copy.usfm": USFM,
        "2.usfm": "\\id TOB\n\\c 1\n\\v 1 Tobit.",
        "0.usfm": "\\id FRT\n\\p Hi",
    }
    files |= {"3.usfm": "\\id EXO\n\\c 1\n\\v x", "README.txt": "About this text.", ".DS_Store": "\0", "~$a.docx": "\0"}
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")
    bible = read_bible(tmp_path)
    assert bible.verses == VERSES | {"Tob.1.1": "Tobit."}
    skipped = [note for note in bible.notes if note.startswith("Skipped")]
    assert len(skipped) == 2
    assert "3.usfm, line 3" in skipped[0]
    (tmp_path / "4.txt").write_text("Gen 1:2 Another text")
    with pytest.raises(InputError, match=r"4\.txt, line 1: Gen\.1\.2 comes twice.*usfm, line 6"):
        read_bible(tmp_path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (USFM + "\\v 2 Again", "line 7: Gen.1.2 comes twice"),
        (USFM + "\\v 3 Open \\f + \\ft note\n\\v 4 Next", r"line 7: \\f is never closed"),
        ("\\c 1\n\\v 1 No book", "line 2: a verse comes before its book"),
        ('<osis>\n<verse osisID="Gen.1">x</verse></osis>', "line 2: 'Gen.1' is not a verse"),
        ('<osis>\n<verse osisID="Gen.1.1">cut off', "line 2: its XML is broken"),
        ('<?xml version="1.0"?><settings/>', "not USX, USFX, OSIS or Zefania"),
        ('{"verses": [\n{"id": "Gen.1.1"', "line 2: its JSON is broken"),
        ('{"Gen 1:1": "a", "Gen 1:1": "b"}', "comes twice"),
        ('{"id": "Gen.1.1", "text": "a"}\n{"id": "Gen.1.2", "spans": [3]}', 'line 2: "spans" must be'),
        ("[" * 100_000, "nested deeper"),
        ("Gen 1:1 a\nGen 1:2 b\nstray words\nGen 1:3 c", "line 3.*not a verse"),
        ('id,text\nGen.1.1,"open\nGen.1.2,b\n', "line 2.*quotation marks"),
        ("Verse\tKJV\tASV\nGen 1:1\ta\tb", "which column holds the text"),
        ("id\ttext\nQ1\ta\nQ1\tb", "line 3: Q1 comes twice"),
        (b"%PDF-1.7", "PDF. Save it as plain text"),
        (zipped({"[Content_Types].xml": ""}), "spreadsheet.*CSV"),
        (zipped({"a": USFM})[:-30], "cut off"),
        (zipped({"a": zipped({"b": zipped({"c": gzip.compress(b"a")})})}), "limit of 3"),
        ("", "no verses"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_input_names_the_file_and_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=f"file.*{message}"):
        read(tmp_path, content)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(FORMS)), st.data())
def test_no_damage_to_a_file_crashes_a_reader(tmp_path_factory, form, data):
    text = FORMS[form]
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text('\\*<>/"{}[]:,;|\t\n 019²-av', max_size=4))
    try:
        bible = read(
            tmp_path_factory.getbasetemp(), text[:start] + patch + text[start + data.draw(st.integers(0, 9)) :]
        )
    except InputError:
        return
    assert len(Canon.of(bible.verses)) == len(bible.verses) > 0
    assert all(bible.verses.values())


def test_a_whole_old_testament_in_hebrew_numbering_fits_the_kjv(tmp_path):
    from pysword.canons import canons

    text = "".join(table(book, dict(enumerate(lengths, 1))) for _, book, _, lengths in canons["leningrad"]["ot"])
    bible = read(tmp_path, text)
    kjv = {
        line.split()[0]
        for b in BIBLE_BOOKS[:39]
        for line in table(b, dict(enumerate(BOOKS[b].chapter_lengths, 1))).splitlines()
    }
    # The Hebrew lacks Nehemiah 7:68, and has Isaiah 64:1 and Psalm 13:6 in the verse before.
    assert bible.verses.keys() == kjv - {"Neh.7.68", "Isa.64.1", "Ps.13.6"}
    wanted = {"Mal.4.1": "3:19", "Joel.2.28": "3:1", "Ps.51.1": "51:3", "Ps.23.1": "23:1", "1Sam.20.42": "20:42 21:1"}
    assert {verse: bible.verses[verse] for verse in wanted} == wanted


def test_greek_psalms_and_daniel(tmp_path):
    verses = read(
        tmp_path, table("Ps", {9: 39, 22: 6, 50: 21, 113: 26, 114: 9, 115: 10}) + table("Dan", {3: 100, 4: 34})
    ).verses
    wanted = {"Ps.10.1": "9:22", "Ps.23.1": "22:1", "Ps.51.1": "50:3", "Ps.115.1": "113:9", "Ps.116.10": "115:1"}
    wanted |= {"Dan.3.24": "3:91", "Dan.4.1": "3:98", "Dan.4.4": "4:1", "PrAzar.1.1": "3:24"}
    assert {verse: verses[verse] for verse in wanted} == wanted


def test_a_testament_in_an_unknown_language_is_known_by_its_shape(tmp_path):
    names = {book: f"Книга {chr(0x430 + n)}" for n, book in enumerate(BIBLE_BOOKS[39:])}
    rows = [f"{name},{c + 1},1,слово" for book, name in names.items() for c in range(len(BOOKS[book].chapter_lengths))]
    bible = read(tmp_path, "\n".join(["book,chapter,verse,text", *rows]))
    assert find_passages(f"см. {names['John']} 3:1", Canon.of(bible.verses, bible.book_names)) == ["John.3.1"]


@pytest.mark.parametrize(
    "content",
    [
        '\\id JHN\n\\c 1\n\\v 1 The \\w Word|strong="G03056"\\w*.',
        '\\id JHN\n\\c 1\n\\v 1 The \\zaln-s |x-strong="G30560"\\*\\w Word|x-occurrence="1"\\w*\\zaln-e\\*.',
        '<osis><verse osisID="John.1.1">The <w lemma="strong:G3056 lemma.TR:λογος">Word</w>.</verse></osis>',
        "John 1:1\tThe Word{G3056}{(G5713)}.",
        "John 1:1\tThe Word<S>3056</S>.",
        '{"id": "John.1.1", "spans": [["The ", []], ["Word", ["G3056"]], [".", []]]}',
    ],
)
def test_strongs_numbers_in_each_notation(tmp_path, content):
    assert read(tmp_path, content).spans == {"John.1.1": [("The ", ()), ("Word", ("G3056",)), (".", ())]}


def test_a_sword_module_as_a_zip_a_folder_and_a_conf_file(tmp_path):
    first, second = f'<title>No</title><l sID="1"/>¶ {ONE}'.encode(), b'It <w lemma="strong:H01961">was</w> \\nd good.'
    places = [(0, 0)] * 4 + [(0, len(first)), (len(first), len(second)), (len(first), len(second))]
    block, folder = zlib.compress(first + second), "modules/texts/ztext/x"
    files = {
        "mods.d/x.conf": f"[X]\nDataPath=./{folder}/\nModDrv=zText\nBlockType=BOOK\nCompressType=ZIP\nEncoding=UTF-8\n",
        f"{folder}/ot.bzv": b"".join(struct.pack("<IIH", 0, *place) for place in places),
        f"{folder}/ot.bzs": struct.pack("<III", 0, len(block), len(first + second)),
        f"{folder}/ot.bzz": block,
    }
    bible = read(tmp_path, zipped(files), "x.zip")
    assert (bible.verses, bible.bridges) == (VERSES, {"Gen.1.3": "Gen.1.2"})
    assert ("was", ("H1961",)) in bible.spans["Gen.1.2"]
    zipfile.ZipFile(tmp_path / "x.zip").extractall(tmp_path / "sword")
    assert all(read_bible(tmp_path / "sword" / part) == bible for part in ("", "mods.d/x.conf", folder))
    with pytest.raises(InputError, match="locked"):
        read(tmp_path, zipped(files | {"mods.d/x.conf": files["mods.d/x.conf"] + "CipherKey=\n"}))
    with pytest.raises(InputError, match="damaged"):
        read(tmp_path, zipped(files | {f"{folder}/ot.bzz": b"not zlib"}))


def test_a_markdown_book(tmp_path):
    text = "# The Way Home\n\nby A. Writer\n\n## Leaving\n\nOne *long*\nline.\n\n"
    text += "### Aside\n\nA [link](x).\n\n## Return\n\nBack."
    bible = read(tmp_path, text, "book.md")
    assert bible.verses == {"WayHome.1.1": "One long line.", "WayHome.1.2": "A link.", "WayHome.2.1": "Back."}
    canon = Canon.of(bible.verses, bible.book_names)
    assert canon.label("WayHome.1.1-WayHome.1.2") == "The Way Home 1:1–2"
    assert find_passages("See The Way Home 1:2 and WayHome.2.1.", canon) == ["WayHome.1.2", "WayHome.2.1"]
    assert list(read(tmp_path, "A novel.", "Ruth.txt").verses) == ["RuthText.1.1"]


def test_a_table_with_ids_of_its_own(tmp_path):
    read(tmp_path, "Question,Text\nQ1,First\nQ2,Second\nA1,Third\nA2,Fourth", "catechism.csv")
    (text,) = read_translations([tmp_path / "catechism.csv"])
    assert text.labels == {"Catechism.1.1": "Q1", "Catechism.1.2": "Q2", "Catechism.2.1": "A1", "Catechism.2.2": "A2"}
    canon = Canon.of(text.verses, text.book_names, text.labels)
    assert find_passages("As Q2 says, in 2 ways", canon) == ["Catechism.1.2"]
    assert canon.label("Catechism.2.1") == "A1"
    assert list(read(tmp_path, "2:255\ta\n3:1\tb", "quran.tsv").verses) == ["Quran.2.255", "Quran.3.1"]

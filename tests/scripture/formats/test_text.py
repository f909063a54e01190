import textwrap

import pytest
from draft_fixture import FORGIVING, GRIEF, WORRY, cited, outline, zipped

from versewise.scripture.documents import parse_document
from versewise.scripture.errors import InputError

PARAGRAPHS = [f"{WORRY} {GRIEF} Amen.", f"“{FORGIVING}” See Matthew 18:21–22. {WORRY}", GRIEF]


@pytest.mark.parametrize(
    ("width", "between", "indent"),
    [(999, "\n\n", ""), (999, "\n", ""), (62, "\n\n", ""), (62, "\n", "\t"), (62, "\n", ""), (72, "\n \n\n", "    ")],
)
def test_plain_text_in_every_layout(width, between, indent):
    text = between.join(["THREE TROUBLES", *(indent + textwrap.fill(each, width) for each in PARAGRAPHS)])
    read = parse_document(text.encode(), "a.txt")
    assert outline(read) == ["# THREE TROUBLES", *PARAGRAPHS]
    assert cited(read.blocks[2]) == [("Matt.18.21-Matt.18.22", False)]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(name, encoding):
    text = "\n\n".join(f"<p>{each}" if name == "a.html" else each for each in PARAGRAPHS)
    windows = text.replace("\n", "\r\n").replace("Matthew ", "Matthew\u00a0").encode(encoding)
    assert parse_document(windows, name) == parse_document(text.encode(), name)


def test_notes_as_word_saves_them_in_plain_text():
    read = parse_document(f"{WORRY}[1]\n\n{GRIEF}[2]\n\nNotes\n\n[1] Matt. 6:31\n[2] John 11:25\n".encode(), "a.txt")
    assert [(b.text, cited(b)) for b in read.blocks] == [
        (WORRY, [("Matt.6.31", True)]),
        (GRIEF, [("John.11.25", True)]),
    ]


def test_a_reference_carries_over_from_the_title_and_past_a_note():
    text = "# Notes on Romans\n\nAll things work for good (8:28).[^a]\n\nHe is for us (v. 31).\n\n[^a]: Psalm 23:1"
    read = parse_document(text.encode(), "a.md")
    assert [cited(b) for b in read.blocks[1:]] == [[("Rom.8.28", False), ("Ps.23.1", True)], [("Rom.8.31", False)]]


def test_markdown():
    text = """---
title: "On Light"
author: The Dean
date: 2020-01-06
---
Epiphany
========

\tA *great* [light](https://example.org/Mark-1:1)<!-- Jude 3 --> has
shone[^long] <story here>.^[Isaiah 9:2]

>\u00a0Arise,
> shine.

| who | where |
| --- | --- |
| Magi | Matt 2:1 |

[^long]: John 1:5.

    And John 8:12.
[^unmarked]: Luke 2:32.
"""
    read = parse_document(text.encode(), "2021-01-10 light.md")
    assert (read.title, read.author, read.date) == ("On Light", "The Dean", "2021-01-10")
    assert outline(read) == [
        *("# Epiphany", "A great light has shone <story here>.", "> Arise, shine."),
        *("who | where", "Magi | Matt 2:1", "Luke 2:32."),
    ]
    assert cited(read.blocks[1]) == [("John.1.5", True), ("John.8.12", True), ("Isa.9.2", True)]


def test_a_web_page_without_its_furniture():
    page = """<!DOCTYPE html><title>On Bread</title><meta name=author content="The Curate"><script>"Jude 3"</script>
    <nav>Home</nav><div>Give today!</div><article><h2>Manna</h2><p><a href="#end">1</a> The end
    <p>Bread <del>of men</del><ins>of life</ins>.<a href="#_ftn1" name="_ftnref1"><span>[1]</span></a>
    <span style="display: none">Jude 4</span><br><br>Eat &amp; live.<sup><a href="#fn2" id="r2">2</a></sup>
    <ol><li>Gather<ul><li><p>daily</ul></ol><blockquote><p>What is it?</blockquote>
    <table><tr><th>Loaves<td>Mark 6:41</table><p id=end>The end.
    <div id=ftn1><p><a href="#_ftnref1" name="_ftn1">[1]</a> John 6:35</div>
    <ol><li id=fn2><p>John 6:51 <a href="#r2">↩</a></ol></article>"""
    read = parse_document(page.encode(), "saved page")
    assert (read.title, read.author) == ("On Bread", "The Curate")
    assert outline(read) == [
        *("## Manna", "1 The end", "Bread of life.", "Eat & live.", "1. Gather", "    - daily"),
        *("> What is it?", "Loaves | Mark 6:41", "The end."),
    ]
    assert [block.notes for block in read.blocks[2:4]] == [("John 6:35",), ("John 6:51",)]


def test_a_web_page_in_the_encoding_that_it_declares():
    page = '<meta charset="windows-1251"><p>Бог есть любовь'.encode("cp1251")
    assert outline(parse_document(page, "a.htm")) == ["Бог есть любовь"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.html", "<div>" * 190 + "word"),
        ("a.md", "[^1]: x\n\n" + "[^" * 3000 + "word"),
        ("a.md", "^[" * 3000 + "word"),
    ],
    ids=["deep", "marks", "notes"],
)
def test_deep_and_unclosed_markup_is_read(name, text):
    assert parse_document(text.encode(), name).blocks[0].text.endswith("word")


def test_an_epub_follows_its_spine_and_finds_notes_in_another_chapter():
    def page(body):
        opening = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head>'
        return f"{opening}<body>{body}</body></html>"

    names = ("notes", "text/b%201", "text/a")
    items = "".join(f'<item id="{n}" href="{n}.xhtml" media-type="application/xhtml+xml"/>' for n in names)
    spine = "".join(f'<itemref idref="{name}"/>' for name in reversed(names))
    parts = {
        "META-INF/container.xml": '<container><rootfiles><rootfile full-path="b/book.opf"/></rootfiles></container>',
        "b/book.opf": f"<package><metadata><title>Psalms</title><date>1865</date></metadata>"
        f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
        "b/notes.xhtml": page('<h1>Notes</h1><aside id="n1"><p>Psalm 23:1</p></aside>'),
        "b/text/b 1.xhtml": page('<p>He feeds us.<a epub:type="noteref" href="../notes.xhtml#n1">*</a></p>'),
        "b/text/a.xhtml": page('<h1>The <a id="page1"/>Shepherd</h1>'),
    }
    read = parse_document(zipped(parts), "a.epub")
    assert (read.title, read.year, outline(read)) == ("Psalms", 1865, ["# The Shepherd", "He feeds us."])
    assert cited(read.blocks[1]) == [("Ps.23.1", True)]
    parts["META-INF/encryption.xml"] = '<encryption><CipherReference URI="b/text/a.xhtml"/></encryption>'
    with pytest.raises(InputError, match=r"a\.epub is locked with DRM"):
        parse_document(zipped(parts), "a.epub")

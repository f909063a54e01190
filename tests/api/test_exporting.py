import pytest
from draft_fixture import opened, unzipped
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from versewise.api.documents import draft_text, export_draft, parse_document
from versewise.scripture.documents import Block, Document
from versewise.scripture.errors import InputError
from versewise.scripture.formats.prose import Paragraph

TEXT = """# On Peace

Be anxious for nothing,[^1] but pray & give thanks.[^2]

> Peace I leave with you. (John 14:27)

1. Pray

    - daily

2. Wait

[^1]: Philippians 4:6.

[^2]: Ibid.
"""


@pytest.mark.parametrize("format", ["docx", "md"])
def test_a_draft_comes_back_as_it_left(format):
    assert draft_text(parse_document(export_draft(TEXT, format), f"a.{format}")) == TEXT


def test_another_reader_finds_real_styles_and_footnotes():
    data = export_draft(TEXT + "\nA **bold** [link](https://example.org/)\nline.^[In *line*.]", "docx")
    paragraphs = opened(data).paragraphs
    assert [each.style.name for each in paragraphs[:4]] == ["Heading 1", "Normal", "Quote", "List Paragraph"]
    assert paragraphs[-1].text == "A bold link\nline."
    assert [each.text for each in paragraphs[-1].runs if each.bold] == ["bold"]
    assert all(words in unzipped(data)["word/footnotes.xml"] for words in (b"Philippians 4:6.", b"In "))


def test_markup_stays_text():
    text = "<script>alert(1)</script> </w:t> \\\\<b>x</b> &amp; [a](javascript:b) [c](file.exe)\x07 \ud800"
    [paragraph] = opened(export_draft(text, "docx")).paragraphs
    assert paragraph.text.strip() == "<script>alert(1)</script> </w:t> \\<b>x</b> &amp; [a](javascript:b) c (file.exe)"
    assert MarkdownIt().render(export_draft(text, "md").decode()).count("&lt;") == 5


def test_an_unknown_format():
    with pytest.raises(InputError, match="docx, md"):
        export_draft(TEXT, "pdf")


SIGNS = [*"*_`[]()<>#-+!^:|~&\\=. ", "1", "word", "<b>", "&amp;", "[^1]", "---", "<!--"]
WORDS = st.lists(st.sampled_from(SIGNS), max_size=10).map(lambda signs: Paragraph.of("".join(signs)).text).filter(bool)


@given(WORDS, WORDS, WORDS, st.integers(0, 2))
def test_no_sign_is_lost_on_the_way_to_markdown_and_word(before, after, note, level):
    block = Block(before + after, level > 0, notes=(note,), note_places=(len(before),), level=level)
    text = draft_text(Document("a", (block,)))
    assert parse_document(text.encode(), "a.md").blocks == (block,)
    assert parse_document(export_draft(text, "docx"), "a.docx").blocks == (block,)


@given(st.text())
def test_any_text_makes_a_file_that_opens(text):
    assert opened(export_draft(text, "docx")).paragraphs

import json

import docx
import lxml.html
import pytest
from draft_fixture import DRAFT, FORGIVING, GRIEF, WORRY, anchored, opened, run, saved, unzipped, word_file
from markdown_it import MarkdownIt

from versewise.api.annotating import annotate, as_html, as_markdown, commented_copy, where
from versewise.api.documents import parse_document
from versewise.scripture.errors import InputError

MISCITED = "For God so loved the world, that he gave his only begotten Son"


def draft(text=DRAFT):
    return parse_document(text.encode(), "draft.md")


def verses(suggestions):
    return [verse.id for result in suggestions.results for each in (result, *result.parallels) for verse in each.verses]


def test_each_paragraph_gets_passages_that_fit_it(bible):
    found = annotate(bible, draft(), 4, translation="kjv")
    assert [(each.paragraph, each.heading, len(each.results)) for each in found.paragraphs] == [
        (1, "Three troubles", 4),
        (3, "Brothers", 4),
        (4, "Brothers", 4),
    ]
    assert {"Matt.6.25", "Matt.6.31"} & set(verses(found.paragraphs[0]))
    assert "Matt.18.21" in verses(found.paragraphs[1])
    assert json.loads(json.dumps(found.to_json()))["paragraphs"][0]["results"][0]["translation"] == "kjv"


def test_no_verse_comes_twice_even_where_paragraphs_are_alike(bible):
    found = annotate(bible, draft("\n\n".join([WORRY] * 7)))
    offered = [verse for each in found.paragraphs for verse in verses(each)]
    assert [len(each.results) for each in found.paragraphs] == [3] * 7
    assert len(offered) == len(set(offered))


def test_what_the_draft_cites_anywhere_is_not_offered(bible):
    found = annotate(bible, draft(f"{FORGIVING}\n\n{GRIEF}[^1]\n\n[^1]: Matthew 18:21."))
    assert found.cited == ("Matt.18.21",)
    assert "Matt.18.21" not in verses(found.paragraphs[0])


def test_a_passage_goes_where_it_fits_best_whatever_the_order(bible):
    texts = ["It is hard to forgive those who have hurt us in the family.", FORGIVING]
    forward, backward = (annotate(bible, draft("\n\n".join(each)), 8).paragraphs for each in (texts, texts[::-1]))
    assert list(map(verses, forward)) == list(map(verses, backward))[::-1]
    assert set(verses(forward[0])) != {v.id for r in bible.recommend(texts[0], 8).results for v in r.verses}


def test_bylines_outlines_and_other_scripts(bible):
    greek = "Ἐν ἀρχῇ ἦν ὁ λόγος καὶ ὁ λόγος ἦν πρὸς τὸν θεόν καὶ θεὸς ἦν ὁ λόγος"
    text = f"# Fruit\n\nGrace Chapel, Easter Sunday Morning, 2021\n\n- Love\n- Joy and peace\n- Patience\n\n{greek}"
    outline, foreign = annotate(bible, draft(text)).paragraphs
    assert (outline.paragraph, outline.last_paragraph, foreign.results) == (2, 4, ())
    assert "Gal.5.22" in verses(outline)
    assert annotate(bible, draft("# Forgiveness")).paragraphs[0].results
    for unusable, message in ((greek, "Greek script"), ("John 3:16", "no words")):
        with pytest.raises(InputError, match=message):
            annotate(bible, draft(unusable))
    with pytest.raises(InputError, match="1 or more"):
        annotate(bible, draft(), 0)


def test_markup_stays_text_in_both_renderings(bible):
    markup = "<script>alert(1)</script> <img src=x> [a](https://example.org)"
    record = {"title": markup, "blocks": [{"text": markup, "kind": "heading"}, {"text": WORRY, "notes": [markup]}]}
    found = annotate(bible, parse_document(json.dumps(record).encode(), "a.jsonl"))
    for page in (as_html(found), MarkdownIt().render(as_markdown(found))):
        root = lxml.html.fromstring(page)
        assert not root.xpath("//script | //img | //a[starts-with(@href, 'http')]")
        assert root.text_content().count(markup) >= 2
        assert all(each.reference in root.text_content() for each in found.paragraphs[0].results)


def test_a_commented_copy_keeps_everything_and_anchors_its_comments(bible):
    file = docx.Document()
    file.add_heading("Troubles")
    file.add_comment(file.add_paragraph(WORRY).runs, "Shorten this.", author="The editor")
    quoting = file.add_paragraph("We know that he loves us, as it is written: “For God so ")
    quoting.add_run("loved the world, that he gave his only begotten Son” (John 5:16).").italic = True
    file.add_table(1, 1).rows[0].cells[0].text = FORGIVING
    original = saved(file)
    copy = commented_copy(bible, original, "a.docx")

    comments = anchored(copy)
    assert comments[0] == ("Shorten this.", WORRY)
    assert [words.strip("“”") for text, words in comments if text.startswith("Wrong reference.")] == [MISCITED]
    assert [words for text, words in comments if "Matthew 18:21" in text] == [FORGIVING]
    assert len(comments) == 5
    assert parse_document(copy, "a.docx") == parse_document(original, "a.docx")
    assert "".join(each.text for each in opened(copy).paragraphs[2].runs if each.italic) == quoting.runs[1].text
    before, after = unzipped(original), unzipped(copy)
    assert {name for name in after if after[name] != before[name]} == {"word/document.xml", "word/comments.xml"}
    assert anchored(commented_copy(bible, copy, "a.docx")) == comments


def test_comments_on_notes_insertions_and_text_boxes(bible):
    box = f"<w:r><w:pict><w:txbxContent><w:p>{run(FORGIVING)}</w:p></w:txbxContent></w:pict></w:r>"
    inserted = f"<w:ins>{run('  Se&#173;e  Ruth 9:1 too.')}</w:ins>"
    body = f'<w:p>{run(WORRY)}<w:r><w:footnoteReference w:id="2"/></w:r>{inserted}</w:p><w:p>{box}</w:p>'
    copy = commented_copy(bible, word_file(body, footnote="Jude 1:99"), "a.docx")
    assert sorted(words for text, words in anchored(copy) if text.startswith("No such")) == ["Ruth 9:1", "wear."]
    assert anchored(copy)[-1][1] == FORGIVING
    assert not opened(copy).element.xpath("//w:txbxContent//w:commentReference")


def test_another_format_becomes_a_word_file(bible):
    copy = commented_copy(bible, DRAFT.encode(), "a.md", 1)
    assert [words for _, words in anchored(copy)] == [WORRY, FORGIVING, GRIEF]
    assert opened(copy).paragraphs[0].style.name == "Heading 1"


@pytest.mark.parametrize(("reference", "paragraph"), [("Luke 12:22", 1), ("Luke 17:3-4", 3), ("1 Corinthians 15", 4)])
def test_where_finds_the_paragraph(bible, reference, paragraph):
    found = where(bible, reference, draft(), 2)
    assert [found.results[0].paragraph, len(found.results)] == [paragraph, 2]
    assert found.results[0].score > found.results[1].score


def test_where_says_what_is_cited_and_what_fits_nowhere(bible):
    best, other = where(bible, "Matt.18.21", draft(f"{WORRY}\n\n{FORGIVING} (Matt. 18:21-22)")).results
    assert (best.cited, best.weak, other.cited, other.weak) == (True, False, False, True)
    assert "weak match for every paragraph" in where(bible, "Ezra 2:17", draft()).notices[-1]
    with pytest.raises(InputError, match="John 3:99"):
        where(bible, "John 3:99", draft())

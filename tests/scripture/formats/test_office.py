import datetime
import io

import docx
import pytest
from draft_fixture import W, cited, outline, run, saved, word_file
from odf import dc, office, opendocument, table, text

from versewise.scripture.documents import parse_document


def test_word_gives_headings_lists_tables_and_metadata():
    file = docx.Document()
    file.core_properties.title, file.core_properties.author = "On Hope", "The Rector"
    file.core_properties.created = datetime.datetime(2019, 4, 21)
    file.add_heading("Waiting", 2)
    file.add_paragraph("We wait (Rom.\u00a08:").add_run("25).").italic = True
    file.add_paragraph("Be still.", "Quote")
    inset = file.add_paragraph("And know.").paragraph_format
    inset.left_indent = inset.right_indent = 457200
    for style in ("List Number", "List Number", "List Bullet"):
        file.add_paragraph("John 3:16", style)
    file.add_paragraph().add_run("A Heading by Hand").bold = True
    row = file.add_table(1, 2).rows[0].cells
    row[0].text, row[1].text = "Joy in trials", "James 1:2"
    read = parse_document(saved(file), "misnamed.txt")
    assert (read.title, read.author, read.date) == ("On Hope", "The Rector", "2019-04-21")
    assert outline(read) == [
        *("## Waiting", "We wait (Rom. 8:25).", "> Be still.", "> And know."),
        *("1. John 3:16", "2. John 3:16", "- John 3:16"),
        *("## A Heading by Hand", "Joy in trials | James 1:2"),
    ]
    assert [cited(read.blocks[n]) for n in (1, 4, 8)] == [[(p, False)] for p in ("Rom.8.25", "John.3.16", "Jas.1.2")]


@pytest.mark.parametrize("space", [W, "http://purl.oclc.org/ooxml/wordprocessingml/main"])
def test_a_notes_citation_belongs_to_the_paragraph_with_its_mark(space):
    foot, end = (f'<w:r><w:{kind}Reference w:id="2"/></w:r>' for kind in ("footnote", "endnote"))
    body = f"<w:p>{run('First.')}</w:p><w:p>{run('Pray. ')}{foot}{run('Trust.')}{end}</w:p>"
    first, second = parse_document(word_file(body, space, footnote=" Phil. 4:6.", endnote="Verse 7."), "a").blocks
    assert (first.notes, first.citations) == ((), ())
    assert (second.text, second.notes, second.note_places) == ("Pray. Trust.", ("Phil. 4:6.", "Verse 7."), (5, 12))
    assert cited(second) == [("Phil.4.6", True), ("Phil.4.7", True)]


def test_tracked_changes_are_read_as_accepted():
    gone = '<w:del><w:r><w:delText>Mark 1:1</w:delText><w:footnoteReference w:id="2"/></w:r></w:del>'
    body = (
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('See ')}{gone}<w:ins>{run('Luke 2:7')}</w:ins></w:p>"
        f"<w:p><w:moveFrom>{run('Moved.')}</w:moveFrom>{run(' today.')}{run('Hidden.', '<w:vanish/>')}</w:p>"
        f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>{run('A deleted row.')}</w:p></w:tc></w:tr></w:tbl>"
        f"<w:sdt><w:sdtContent><w:p><w:moveTo>{run('Moved.')}</w:moveTo></w:p></w:sdtContent></w:sdt>"
    )
    read = parse_document(word_file(body, footnote="Jude 3"), "a.docx")
    assert outline(read) == ["See Luke 2:7 today.", "Moved."]
    assert cited(read.blocks[0]) == [("Luke.2.7", False)]


def test_text_boxes_fields_verse_numbers_and_pasted_lines():
    box = f"<w:txbxContent><w:p>{run('In a box.')}</w:p></w:txbxContent>"
    raised = run("16", '<w:vertAlign w:val="superscript"/>')
    body = (
        f'<w:p><w:pPr><w:pStyle w:val="TOC1"/></w:pPr>{run("Psalm 23 4")}</w:p>'
        f"<w:p>{run('John 3:1')}{raised}{run('For God')}<w:r><w:instrText>PAGE</w:instrText></w:r>"
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
        f"</w:r></w:p><w:p>{run('This line came out of an email, which wrapped it at the')}</w:p>"
        f"<w:p>{run('margin.')}<w:r><w:br/><w:br/></w:r>{run('Typed after two breaks.')}</w:p>"
    )
    assert outline(parse_document(word_file(body), "a.docx")) == [
        *("John 3:1 16 For God", "In a box."),
        *("This line came out of an email, which wrapped it at the margin.", "Typed after two breaks."),
    ]


@pytest.mark.parametrize("flat", [False, True])
def test_odt(flat):
    def holding(element, *children):
        for child in children:
            element.addElement(child)
        return element

    file = opendocument.OpenDocumentText()
    file.meta.addElement(dc.Title(text="On Rest"))
    note = holding(text.Note(noteclass="endnote"), text.NoteCitation(text="i"))
    note.addElement(holding(text.NoteBody(), text.P(text="Matt. 11:28")))
    remark = holding(office.Annotation(), text.P(text="An editor's remark on Jude 3"))
    deleted = holding(text.Deletion(), office.ChangeInfo(), text.P(text="Deleted words."))
    cells = [holding(table.TableCell(), text.P(text=words)) for words in ("Sleep", "Psalm 4:8")]
    holding(
        file.text,
        holding(text.TrackedChanges(), holding(text.ChangedRegion(check_grammar=False), deleted)),
        text.H(outlinelevel=2, text="Come"),
        holding(text.P(text="Come"), text.S(), text.Span(text="and rest."), note, remark),
        holding(table.Table(), holding(table.TableRow(), *cells)),
    )
    packed, xml = io.BytesIO(), file.xml()
    file.write(packed)
    read = parse_document(xml, "a.fodt") if flat else parse_document(packed.getvalue(), "a.odt")
    assert (read.title, outline(read)) == ("On Rest", ["## Come", "Come and rest.", "Sleep | Psalm 4:8"])
    assert cited(read.blocks[1]) == [("Matt.11.28", True)]

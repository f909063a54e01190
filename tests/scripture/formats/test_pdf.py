import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from draft_fixture import cited, outline
from reportlab.pdfgen.canvas import Canvas

from versewise.scripture.documents import parse_document, scan_documents
from versewise.scripture.errors import InputError


def printed(pages, **options):
    """A page is a list of (height, size, words). Every second part of `words`, split at ^, is raised."""
    file = io.BytesIO()
    canvas = Canvas(file, **options)
    for lines in pages:
        for height, size, words in lines:
            line = canvas.beginText(72, height)
            for number, part in enumerate(words.split("^")):
                line.setFont("Courier", size * 0.6 if number % 2 else size)
                line.setRise(size * 0.35 * (number % 2))
                line.textOut(part)
            canvas.drawText(line)
        canvas.rect(20, 20, 30, 30)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


SERMON = [
    [
        (800, 9, "Sermons of the parish"),
        (740, 18, "On Patience"),
        (700, 12, "The farmer waits for the fruit of the earth, and he is"),
        (686, 12, "patient over it.^12^ So must we be, in all our tribula-"),
        (672, 12, "tions."),
        (644, 12, "We run the race that is set before us (Hebrews 12:1-"),
        (630, 12, "2), and we do not look back at what lies behind, for it"),
        (90, 9, "^1^ James 5:7; and compare"),
        (80, 9, "2 Peter 3:9."),
        (70, 9, "^2^ Psalm 27:14."),
        (30, 9, "1"),
    ],
    [
        (800, 9, "Sermons of the parish"),
        (740, 12, "is gone."),
        (726, 12, "A last paragraph, without a gap above it.^3^"),
        (70, 9, "3. Micah 7:7."),
        (30, 9, "2"),
    ],
]


def test_paragraphs_headings_and_footnotes_are_told_from_the_layout():
    read = parse_document(printed(SERMON), "patience.pdf")
    assert (read.title, read.author) == ("On Patience", "")
    assert outline(read) == [
        "# On Patience",
        "The farmer waits for the fruit of the earth, and he is patient over it. So must we be, in all our "
        "tribulations.",
        "We run the race that is set before us (Hebrews 12:1-2), and we do not look back at what lies behind, for it "
        "is gone.",
        "A last paragraph, without a gap above it.",
    ]
    assert [cited(block) for block in read.blocks[1:]] == [
        [("Jas.5.7", True), ("2Pet.3.9", True), ("Ps.27.14", True)],
        [("Heb.12.1-Heb.12.2", False)],
        [("Mic.7.7", True)],
    ]


def test_endnotes_in_the_type_of_the_text():
    pages = [[(700, 12, "Give thanks.^1^"), (670, 12, "Rejoice.^2^")], [(700, 12, "Notes"), (670, 12, "1. Ps. 107:1.")]]
    pages[1].append((656, 12, "2. Phil. 4:4."))
    read = parse_document(printed(pages), "a.pdf")
    assert [(b.text, b.notes) for b in read.blocks] == [
        ("Give thanks.", ("Ps. 107:1.",)),
        ("Rejoice.", ("Phil. 4:4.",)),
    ]


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (printed([[], [(30, 9, "2")]]), "OCR"),
        (printed(SERMON, encrypt="secret"), "password"),
        (printed(SERMON)[:300], "cut off"),
    ],
    ids=["scanned", "locked", "cut"],
)
def test_a_pdf_without_text_says_what_to_do(data, advice):
    with pytest.raises(InputError, match=f"^a.pdf .*{advice}"):
        parse_document(data, "a.pdf")


def test_several_threads_may_read():
    data = printed(SERMON)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: parse_document(data, "a.pdf"), range(12)))) == 1


def test_a_pdf_is_read_once_and_a_damaged_entry_is_replaced(tmp_path):
    (tmp_path / "a.pdf").write_bytes(printed(SERMON))

    def scan():
        return scan_documents([tmp_path / "a.pdf"], cache=tmp_path / "cache").documents[0]

    first = scan()
    [entry] = (tmp_path / "cache").rglob("*.json")
    assert scan() == first
    entry.write_text(entry.read_text().replace("farmer", "sower"))
    assert "sower" in scan().blocks[1].text
    entry.write_text("[[")
    assert scan() == first

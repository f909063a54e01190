from unittest.mock import ANY

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from versewise.scripture.books import BOOKS
from versewise.scripture.canon import Canon, label, standard_canon
from versewise.scripture.errors import InputError
from versewise.scripture.references import Reference, ReferenceFinder, find_passages, find_references, strip_references

from environment import cases, versewise

CANON = standard_canon()
BIBLE = Canon(verse for verse in CANON.ids[:31102] if verse != "Acts.8.37")
PIECES = [
    *(
        "John ",
        "1 John ",
        "Ps ",
        "Jude ",
        "Isa. ",
        "Joh ",
        "Tobit ",
        "JST ",
        "verse ",
        "v. ",
        "chapter ",
        "third ",
        "of ",
    ),
    *("0", "1", "3", "16", "999", "٣", "²", "ii", "liii", "f", "ff.", "a", " and ", *":;,.-–() \n"),
]


def test_the_shared_cases():
    assert [(text, " ".join(find_passages(text))) for text, _ in cases("references")] == list(
        map(tuple, cases("references"))
    )


@pytest.mark.parametrize(
    ("text", "passages"),
    [
        ("Gal. 5:22-23; 6:2, 9", "Gal.5.22-Gal.5.23 Gal.6.2 Gal.6.9"),
        ("Obadiah 15 and 2 Jn 6", "Obad.1.15 2John.1.6"),
        ("Heb. xi. 6", "Heb.11.6"),
        ("D&C 88:118, and Mosiah 2:17", "DC.88.118 Mosiah.2.17"),
        ("Psalm 23:1-99", "Ps.23.1-Ps.23.6"),
        ("Joh 3,16.18-20; 4,1f.", "John.3.16 John.3.18-John.3.20 John.4.1-John.4.2"),
        ("Mt 5,3–7,29 und 2. Kor 5,17", "Matt.5.3-Matt.7.29 2Cor.5.17"),
        ("1 Corintios 13, 4-7; Primera de Juan 4:8", "1Cor.13.4-1Cor.13.7 1John.4.8"),
        ("Jó 19:25 e João 3:16; Jo 1:1 (At 2:38)", "Job.19.25 John.3.16 John.1.1 Acts.2.38"),
        ("És 53,5; 1re Corinthiens 13.4; Psaume 23.1", "Isa.53.5 1Cor.13.4 Ps.23.1"),
        ("1. John 3:16", "John.3.16"),
        ("1. Johannes 4,8", "1John.4.8"),
        ("D. & C. 88:123–26; JS—H 1:17; W of M 1:7", "DC.88.123-DC.88.126 JSH.1.17 WofM.1.7"),
        ("Rom 8:28a-29b, 31ff.", "Rom.8.28-Rom.8.29 Rom.8.31-Rom.8.39"),
        ("John\xa03:16‑17 (see also 4:1)", "John.3.16-John.3.17 John.4.1"),
        ("Isa. liii. 4; liv. 1, Gen. xxii. and Psalm XXIII", "Isa.53.4 Isa.54.1 Gen.22 Ps.23"),
        ("Jude 3-5, 20; Jude v. 24", "Jude.1.3-Jude.1.5 Jude.1.20 Jude.1.24"),
        ("Psalms 23, 24 and 91", "Ps.23 Ps.24 Ps.91"),
        ("Gen 1-2:3; 1 Kgs 17–2 Kgs 10", "Gen.1.1-Gen.2.3 1Kgs.17-2Kgs.10"),
        ("John 3:16—Romans 5:8 agrees", "John.3.16 Rom.5.8"),
        ("Matthew 5, verse 3, and verse 16 of John 3", "Matt.5.3 John.3.16"),
        ("the 15th chapter of Luke, verses 11 to 13", "Luke.15.11-Luke.15.13"),
        ("John chapter three, verse sixteen; the twenty-third Psalm", "John.3.16 Ps.23"),
        ("section 4 of the Doctrine and Covenants", "DC.4"),
        ("Mark 5 tells of a herd, and in Luke 8 Jesus calms a storm", "Mark.5 Luke.8"),
        ("John 3:16 - 3 reasons", "John.3.16"),
        ("Matt 5:3, 12 disciples came", "Matt.5.3"),
        ("Rom 8:28. The score was 3:2, and we meet at 10:30.", "Rom.8.28"),
    ],
)
def test_references_as_people_write_them(text, passages):
    assert find_passages(text) == passages.split()


@pytest.mark.parametrize(
    "text",
    [
        *("she is 2", "Mark 5 was late", "I gave John 3 dollars at 4:15", "so 2:30 it is", "At 10:30 we meet."),
        *("Am 10.30 Uhr", "Dan 9.30 works for me", "James II and John XXIII", "Acts 1 and 2 of the play", "Mr 5,000"),
        *("the Romans 2 centuries later", "the five books of Moses. 2. The Prophets", "chapter 3 of my book"),
    ],
)
def test_ordinary_prose_gives_nothing(text):
    assert find_references(text) == []


@pytest.mark.parametrize(
    ("text", "passages", "missing", "outside"),
    [
        ("Ruth 7:2", "", "Ruth.7.2", False),
        ("Jude 2:1", "", "Jude.2.1", False),
        ("John 3:16, 99", "John.3.16", "John.3.99", False),
        ("Psalm 23:5-9", "Ps.23.5-Ps.23.6", "Ps.23.9", False),
        ("Psalm 23:6f.", "Ps.23.6", "", False),
        ("Acts 8:37", "", "", True),
        ("Acts 8:37-39", "Acts.8.38-Acts.8.39", "", True),
        ("Alma 32:21", "", "", True),
        ("Alma 99:1", "", "Alma.99.1", False),
        ("Sirach 2:1-3", "", "", True),
        ("2 Esdras 1:2", "", "", True),
        ("JST, Genesis 50:33", "", "", True),
        ("Matt. 4:1 (JST)", "", "", True),
        ("Official Declaration 2", "", "", True),
    ],
)
def test_a_wrong_reference_is_told_from_one_outside_the_library(text, passages, missing, outside):
    assert find_references(text, BIBLE) == [
        Reference(0, len(text), ANY, tuple(passages.split()), tuple(missing.split()), outside)
    ]


def test_a_document_carries_its_book_from_paragraph_to_paragraph():
    finder = ReferenceFinder(title="Notes on Zechariah")
    paragraphs = ["Joshua is crowned (6:9–11; cf. Ps 110:4).", "The Branch builds (v. 12).", "Chapter 9 ends at 10:30."]
    found = [[passage for each in finder.find(text) for passage in each.passages] for text in paragraphs]
    assert found == [["Zech.6.9-Zech.6.11", "Ps.110.4"], ["Zech.6.12"], ["Zech.9"]]
    assert find_passages(paragraphs[1]) == []


@pytest.mark.parametrize(
    ("title", "passages"),
    [
        ("Peter, First Letter of", ["1Pet.2.9"]),
        ("The Letters of John", ["1John.2.9"]),
        ("Grace in Romans", ["Rom.2.9"]),
        ("The Mark of the Beast", []),
    ],
)
def test_a_title_may_name_the_documents_book(title, passages):
    found = ReferenceFinder(title=title).find("A heading: 2:9")
    assert [passage for each in found for passage in each.passages] == passages


def test_the_names_that_a_bible_declares():
    canon = Canon(["Jonah.1.1", "Jonah.1.2", "Tob.1.1"], {"Jonah": ("约拿书", "Книга пророка Ионы")})
    assert find_passages("请看约拿书1：2", canon) == find_passages("Книга пророка Ионы 1:2", canon) == ["Jonah.1.2"]
    assert find_passages("Tobit 1:1", canon) == ["Tob.1.1"]


def test_every_name_in_the_table_reads_as_its_book():
    wrong = [
        (name, book.id)
        for book in BOOKS.values()
        for name in (book.id, book.name, *book.other_names)
        if find_passages(f"({name} 1:2)") != [f"{book.id}.1.2"]
    ]
    assert wrong == []


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.integers(0, len(CANON) - 1), st.integers(0, 60))
def test_a_label_reads_back_as_its_passage(first, length):
    passage = CANON.passage(first, min(first + length, len(CANON) - 1))
    assert find_passages(f"as in {label(passage)}, we see") == [passage]
    assert find_passages(passage) == [passage]


def test_every_chapter_reads_back():
    assert [chapter for chapter in CANON.chapters if find_passages(chapter) != [chapter]] == []


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=14).map("".join))
def test_no_text_crashes_the_parser_or_gives_a_passage_that_does_not_exist(text):
    for references in (find_references(text, BIBLE), ReferenceFinder(title="Romans 8").find(text)):
        edges = [edge for each in references for edge in (each.start, each.end)]
        assert edges == sorted(edges)
        assert all(CANON.rows(passage) for each in references for passage in each.passages)
        strip_references(text, references)


def test_the_refs_command():
    done = versewise("refs", "--json", stdin="\ufeffJoh 3,16\r\n\nRuth 7:2 and Tobit 4:15\nverse 2\n")
    assert done.stdout.splitlines() == ['["John.3.16"]', "[]", "[]", "[]"]
    assert "Line 3: Ruth 7:2: there is no Ruth.7.2" in done.stderr
    assert "Tobit 4:15 is not in this library" in done.stderr


def test_stripping_takes_the_empty_brackets_too():
    text = "God is love (see 1 John 4:8, 16 NIV), as John (the elder) says in 4:19."
    assert strip_references(text, find_references(text)) == "God is love , as John (the elder) says in ."


def test_the_canon_and_its_filters():
    assert (len(CANON), len(CANON.books), CANON.ids[31101]) == (41995, 87, "Rev.22.21")
    assert CANON.select_books(["the Gospels, Acts"], ["jn"]) == ("Matt", "Mark", "Luke", "Acts")
    assert len(CANON.select_books([], ["Book of Mormon", "D&C", "PGP"])) == 66
    with pytest.raises(InputError, match="Did you mean Romans"):
        CANON.select_books(["Romens"])
    with pytest.raises(InputError, match="leave no book"):
        CANON.select_books(["Ruth"], ["OT"])

import pytest
from hypothesis import given
from hypothesis import strategies as st

from versewise.scripture.canon import label, standard_canon
from versewise.scripture.errors import InputError
from versewise.scripture.references import find_passages, find_references, strip_references

from environment import cases

CANON = standard_canon()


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
        ("I gave John 3 dollars at 4:15", ""),
        ("so 2:30 it is", ""),
    ],
)
def test_references_as_people_write_them(text, passages):
    assert find_passages(text) == passages.split()


@given(st.integers(0, len(CANON) - 1), st.integers(0, 60))
def test_a_label_reads_back_as_its_passage(first, length):
    last = min(first + length, int((CANON.book_of == CANON.book_of[first]).nonzero()[0][-1]))
    passage = CANON.passage(first, last)
    assert find_passages(f"as in {label(passage)}, we see") == [passage]
    assert find_passages(passage) == [passage]


@given(st.text(alphabet="John Ps1239:;,.-–ivf()", max_size=40))
def test_any_text_gives_only_passages_that_exist(text):
    assert all(CANON.rows(passage) for passage in find_passages(text))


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

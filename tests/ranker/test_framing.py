import pytest

from versewise.ranker.framing import unframe
from versewise.ranker.query import Draft


@pytest.mark.parametrize(
    ("typed", "text", "books"),
    [
        ("Give me some Bible verses about rest", "rest", None),
        ("What does the Bible say about debt?", "debt?", None),
        ("what do the psalms say about fear", "fear", ("Ps",)),
        ("verses on trusting in God in the gospels.", "trusting in God", ("Matt", "Mark", "Luke", "John")),
        ("patience in Job", "patience", ("Job",)),
        ("baptism in the book of acts", "baptism", ("Acts",)),
    ],
)
def test_the_framing_is_read(bible, typed, text, books):
    draft, asked = unframe(Draft(typed, typed), bible.store.profile)
    assert (draft.text, asked) == (text, books)


@pytest.mark.parametrize(
    "text",
    ["strength in numbers", "growing in wisdom", "my mother in law", "what does Paul say about law", "faith in Alma"],
)
def test_plain_words_are_left_alone(bible, text):
    assert unframe(Draft(text, text), bible.store.profile) == (Draft(text, text), None)


def test_the_books_are_searched_unless_a_filter_is_given(bible):
    found = bible.recommend("the sabbath in the new testament")
    assert found.notices == ("Searched only Matthew to Revelation, as the text asks.",)
    assert found.results == bible.recommend("the sabbath", within="New Testament").results
    assert bible.recommend("the sabbath in Exodus", within="Isaiah").results[0].id.startswith("Isa.")

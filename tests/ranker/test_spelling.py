import pytest


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("anxeity", "anxiety"), ("greif", "grief"), ("heven", "heaven"), ("Nebucadnezar", "Nebuchadnezzar")],
)
def test_a_misspelled_word_finds_what_the_right_one_does(bible, typed, meant):
    found = bible.recommend(typed)
    assert found.results == bible.recommend(meant).results
    assert found.notices[0] == f"Read “{typed}” as “{meant}”."


@pytest.mark.parametrize("text", ["my laptop broke and I lost my temper", "praying for Kayla", "the poker habit"])
def test_sound_words_and_first_names_are_left_alone(bible, encoder, text):
    assert not [notice for notice in bible.recommend(text).notices if notice.startswith("Read")]

from hypothesis import given
from hypothesis import strategies as st

from versewise.ranker.long_drafts import split_draft

PIECES = st.tuples(st.integers(1, 400), st.sampled_from([". ", " ", "\n", ".\n\n", "?” "]))


@given(st.lists(PIECES, min_size=1, max_size=12))
def test_no_word_is_lost_and_no_part_is_long(pieces):
    text = "".join(" ".join(f"w{n}" for n in range(length)) + ending for length, ending in pieces)
    parts = split_draft(text)
    assert " ".join(parts).split() == text.split()
    assert max(len(part.split()) for part in parts) <= (800 if len(parts) == 1 else 300)


def test_the_last_page_of_a_draft_counts(bible):
    filler = "\n\n".join(["We should be generous, and give cheerfully to the poor and the needy among us. " * 8] * 30)
    ending = "Think of Jonah, swallowed by the great fish, praying from its belly for three days and three nights."
    found = bible.recommend(f"{filler}\n\n{ending}", explain=True)
    jonah = [result for result in found.results if result.id.startswith("Jonah.")]
    assert jonah[0].explanation.part.startswith("Think of Jonah")

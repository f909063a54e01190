import pytest
from draft_fixture import DRAFT

from versewise.api.annotating import annotate, where
from versewise.api.documents import parse_document

pytestmark = pytest.mark.slow


def test_annotate_and_where_answer_as_the_embedded_store_does(talks, served):
    draft = parse_document(DRAFT.encode(), "draft.md")
    ours, theirs = (
        (
            [each.results[0].id for each in annotate(library, draft).paragraphs],
            [each.paragraph for each in where(library, "Matthew 6:31", draft).results],
        )
        for library in (talks, served)
    )
    assert ours == theirs
    assert len(ours[0]) == len(ours[1]) == 3

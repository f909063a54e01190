import json

import pytest

from versewise.api import InputError
from versewise.api.relating import related


def verses_in(found):
    return [verse.id for result in found.results for each in (result, *result.parallels) for verse in each.verses]


def test_it_finds_the_source_of_a_quotation_and_its_parallels_and_says_why(bible):
    found = related(bible, "Matthew 11:10", 5, "kjv")
    assert [passage.id for passage in found.passages] == ["Matt.11.10"]
    assert {"Mal.3.1", "Mark.1.2", "Luke.7.27"} <= set(verses_in(found))
    assert not [verse for verse in verses_in(found) if verse.startswith("Matt.11.")]
    source = next(result for result in found.results if "Mark.1.2" in result.id or "Luke.7.27" in result.id)
    assert "messenger" in source.words
    assert {"linked", "phrase"} <= {why.kind for why in source.why}
    record = json.loads(json.dumps(found.to_json()))
    assert [result["translation"] for result in record["results"]] == ["kjv"] * 5


def test_own_cross_references_come_first_and_obey_the_filter(bible, tmp_path):
    rows = "Ruth.1.16-Ruth.1.17\tIsa.25.8\t1\nIsa.25.7-Isa.25.9\tJude.1.2\t2\nIsa.25.8\tGen.1.1\t-1\n"
    (own := tmp_path / "own.tsv").write_text("from\tto\tvotes\n" + rows)
    results = related(bible, "Isa 25:8", 4, crossrefs=own).results
    assert [result.id for result in results[:2]] == ["Jude.1.2", "Ruth.1.16-Ruth.1.17"]
    assert [result.why[0].kind == "own" for result in results] == [True, True, False, False]
    assert [result.score for result in results] == sorted((result.score for result in results), reverse=True)
    assert verses_in(related(bible, "Isa 25:8", 1, within="OT", crossrefs=own)) == ["Ruth.1.16", "Ruth.1.17"]


@pytest.mark.parametrize(("reference", "message"), [("love", "Found no reference"), ("Alma 32:21", "--library lds")])
def test_what_is_no_passage_of_the_library_is_refused(bible, reference, message):
    with pytest.raises(InputError, match=message):
        related(bible, reference)

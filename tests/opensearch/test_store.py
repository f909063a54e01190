import json
import re

import pytest
import requests

from versewise import api

from archive_fixture import documents, verses_of
from environment import versewise
from proxy import proxy

pytestmark = pytest.mark.slow
TEXTS = [block["text"] for talk in documents(60) if talk["split"] == "test" for block in talk["blocks"][1:6]]


def overlap(ours, theirs, **options):
    tops = [
        [{r.id for r in each.recommend(text, flat=True, **options).results} for each in (ours, theirs)]
        for text in TEXTS
    ]
    return sum(len(left & right) for left, right in tops) / sum(len(left) for left, _ in tops)


@pytest.mark.parametrize(
    "options", [{}, {"within": "Philippians"}, *({"method": m} for m in api.METHODS if m != "ltr")], ids=str
)
def test_it_ranks_as_the_embedded_store_does(talks, served, options):
    assert overlap(talks, served, **options) >= 0.95


def test_hnsw_where_the_plugin_is(talks, encoder, knn_server):
    assert api.push_library("talks", opensearch=knn_server).knn
    (mapping,) = requests.get(f"{knn_server}/versewise.talks.verses/_mapping").json().values()
    assert mapping["mappings"]["properties"]["vector_transformed"]["method"]["name"] == "hnsw"
    bodies = []
    with proxy(knn_server, lambda request, forward: bodies.append(request.body) or forward()) as url:
        served = api.open_library("talks", opensearch=url)
        assert overlap(talks, served) >= 0.95
        assert overlap(talks, served, within="Phil") >= 0.95
    assert any(b'"knn":{"vector_votes-dense"' in body for body in bodies)


def test_without_the_plugin_scoring_is_exact(served, server):
    assert not served.store.generation.knn
    with pytest.raises(api.ClusterError, match="lacks the k-NN plugin"):
        api.push_library("talks", opensearch=server, knn=True)


def test_an_explanation_is_the_same(talks, served):
    ours, theirs = (
        each.recommend("my mortgage keeps me anxious", 1, explain=True).results[0] for each in (talks, served)
    )
    assert (theirs.id, theirs.text) == (ours.id, ours.text)
    assert theirs.explanation.context_words == ours.explanation.context_words != ()
    assert theirs.explanation.works == ours.explanation.works
    assert "mortgage" in theirs.explanation.works[0].text


def test_the_citing_works_are_the_same(talks, served):
    works = served.citing_works("Matt 6:34; Phil 4:6")
    assert works == talks.citing_works("Matt 6:34; Phil 4:6")
    assert {work.source for work in works} == {"talks", "topics"}


def test_a_query_is_three_searches_and_holds_none_of_the_users_text(served, server):
    seen = []
    with proxy(server, lambda request, forward: seen.append((request.path, request.body)) or forward()) as url:
        library = api.open_library("talks", opensearch=url)
        opening = len(seen)
        assert library.recommend("lilies\") OR *:* /.*/ '; ctx._source.zebra = {{1}}").results
    assert len(seen) - opening == 3
    assert {path.partition("?")[0] for path, _ in seen} == {"/_msearch"}
    assert not any(re.search(b"lilies|zebra", body) for _, body in seen)


def test_long_texts_stay_under_the_clause_limit(served):
    words = " ".join(verses_of("kjv").values()).split()
    assert len(served.recommend(" ".join(words[:5000])).results) == 10
    assert len(served.recommend("-".join(words[:5000])).results) == 10  # too long for one query, with nowhere to split


def test_a_client_with_an_empty_home(served, server, sources, tmp_path):
    def run(*arguments):
        return versewise(*arguments, VERSEWISE_HOME=tmp_path, VERSEWISE_OPENSEARCH=server).stdout

    assert "Matthew 6:28" in run("recommend", "-l", "talks", "the lilies of the field")
    assert "strengtheneth" in run("show", "-l", "talks", "-t", "kjv", "Phil 4:13")
    assert [each["name"] for each in json.loads(run("libraries", "--json"))["libraries"]] == ["talks"]
    assert re.search(r"talks .* exact +green +1,175", run("opensearch", "status"))
    assert list(tmp_path.iterdir()) == []


def test_evaluate_runs_against_it(talks, served, sources):
    ours, theirs = (api.evaluate(each, [sources / "talks.jsonl"], sample=40).methods for each in (talks, served))
    assert {m: each["MRR"] for m, each in theirs.items()} == pytest.approx(
        {m: each["MRR"] for m, each in ours.items()}, abs=0.03
    )


def test_a_starter_is_served_too(bible, cluster):
    api.push_library("bible", opensearch=cluster)
    served = api.open_library(opensearch=cluster)
    assert overlap(bible, served) >= 0.95
    assert overlap(bible, served, method="tfidf-wc") >= 0.95
    api.remove_pushed("bible", opensearch=cluster)

import json
import os
import shlex
import shutil
import subprocess

import pytest
import requests

from versewise import api

from environment import ROOT, need, versewise
from proxy import proxy

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def objects(served, server, tmp_path_factory):
    file = tmp_path_factory.mktemp("dashboards") / "objects.ndjson"
    api.import_dashboards("talks", opensearch=server, out=file)
    return {each["id"]: each for each in map(json.loads, file.read_text().splitlines())}


def aggregation(state):
    """What Dashboards would send for a visualization: its buckets nested, with its metric in each."""
    metric, *buckets = state["aggs"]
    measured = {} if metric["type"] == "count" else {"1": {metric["type"]: {"field": metric["params"]["field"]}}}
    nested = {}
    for bucket in reversed(buckets):
        body = {key: bucket["params"][key] for key in ("field", "size", "interval") if key in bucket["params"]}
        if bucket["type"] == "terms":
            body["order"] = {bucket["params"]["orderBy"] if measured else "_count": bucket["params"]["order"]}
        nested = {bucket["id"]: {bucket["type"]: body, "aggs": nested | measured}}
    return nested


def test_every_visualization_runs_against_the_real_index(objects, server, talks):
    buckets = {}
    for name, each in objects.items():
        assert all(objects[reference["id"]]["type"] == reference["type"] for reference in each["references"])
        if each["type"] == "visualization":
            index = objects[each["references"][0]["id"]]["attributes"]["title"]
            body = {"size": 0, "aggs": aggregation(json.loads(each["attributes"]["visState"]))}
            buckets[name.rpartition(".")[2]] = requests.post(f"{server}/{index}/_search", json=body).json()[
                "aggregations"
            ]["2"]["buckets"]
    popularity = talks.store.profile.popularity
    assert len(buckets) == 6
    assert all(buckets.values())
    assert buckets["most-cited"][0]["1"]["value"] == popularity.max()
    assert [bucket["key"] for bucket in buckets["by-book"]] == ["Matthew", "Philippians"]
    assert sum(bucket["1"]["value"] for bucket in buckets["by-year"]) == pytest.approx(popularity.sum())
    coverage = {bucket["key"]: bucket["doc_count"] for bucket in buckets["coverage"][0]["3"]["buckets"]}
    assert coverage == {"cited": (popularity > 0).sum(), "never cited": (popularity == 0).sum()}


def test_the_saved_search_shows_the_words_about_a_verse(objects, server):
    columns = objects["versewise.talks.search"]["attributes"]["columns"]
    body = {"query": {"term": {"reference": "Matthew 6:34"}}, "fields": columns}
    (hit,) = requests.post(f"{server}/versewise.talks.verses/_search", json=body).json()["hits"]["hits"]
    assert hit["fields"].keys() == set(columns)
    assert "mortgage" in hit["fields"]["context_words"]


def test_the_import_and_its_refusal(objects, server):
    def dashboards(request, forward):
        assert (request.path, request.headers["osd-xsrf"]) == ("/api/saved_objects/_import?overwrite=true", "true")
        assert b'name="file"; filename="versewise.ndjson"' in request.body
        return 200, {"success": True, "successCount": request.body.count(b'"migrationVersion"')}

    with proxy("", dashboards) as url:
        said = versewise("opensearch", "dashboards", "-l", "talks", "--opensearch", server, "--dashboards", url).stdout
    assert said == f"Open {url}/app/dashboards#/view/versewise.talks.dashboard\n"
    failure = {"success": False, "errors": [{"id": "x", "error": {"type": "missing_references"}}]}
    with proxy("", lambda *_: (200, failure)) as url, pytest.raises(api.ClusterError, match="missing_references"):
        api.import_dashboards("talks", opensearch=server, dashboards=url)


def test_compose_is_valid_and_stays_on_loopback():
    compose = shutil.which("docker-compose")
    need(compose, "docker-compose")
    variables = {name: value for name, value in os.environ.items() if not name.startswith("VERSEWISE")}
    services = json.loads(subprocess.check_output([compose, "config", "--format", "json"], cwd=ROOT, env=variables))[
        "services"
    ]
    assert [port["host_ip"] for service in services.values() for port in service.get("ports", [])] == ["127.0.0.1"] * 3
    assert {each["condition"] for each in services["loader"]["depends_on"].values()} == {"service_healthy"}
    for line in services["loader"]["command"][0].strip().splitlines():  # its commands and options must exist
        assert "Usage" in versewise(*shlex.split(line)[1:], "--help").stdout

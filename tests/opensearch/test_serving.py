"""The HTTP API, answering from a cluster."""

import json
import subprocess

import pytest
import requests

from environment import command

pytestmark = pytest.mark.slow


def test_serve_answers_from_a_cluster(server, served):
    verse = served.show("Phil 4:6")[0].text
    options = ("--port", 0, "--no-browser", "--library", "talks", "--opensearch", server)
    with subprocess.Popen(command("serve", *options), stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1] + "api/"

            def ask(route, **question):
                return requests.post(url + route, json=question).json()

            assert requests.get(url + "health").json()["status"] == "ok"
            assert "talks" in requests.get(url + "libraries").json()["libraries"]
            assert ask("recommend", text=verse) == json.loads(json.dumps(served.recommend(verse).to_json()))
            assert ask("neighbours", reference="Phil 4:6", count=1)["after"][0]["id"] == "Phil.4.7"
            assert ask("works", reference="Phil 4:6")["works"]
            # So long a draft goes to a worker, which makes a connection of its own.
            findings = ask("check", text="Nothing here.\n\n" * 500 + f"“{verse}”")["findings"]
            assert [finding["passage"] for finding in findings] == ["Phil.4.6"]
        finally:
            process.terminate()

"""The routes' answers."""

import io
import json
import re

import docx
import pytest
from pydantic import TypeAdapter

from versewise.api.checking import check_text
from versewise.web.replies import Download
from versewise.web.routes import ROUTES

WORRY = "We lie awake, anxious about money, when we could bring each care to God in prayer."
MISCITED = "“Blessed are the meek: for they shall inherit the earth” (Matthew 6:5)."


def as_json(value):
    return json.loads(json.dumps(value.to_json()))


def test_recommend_answers_as_the_library_does(client, bible):
    assert client.ask("recommend", text=WORRY, top=3) == as_json(bible.recommend(WORRY, 3))
    options = {"translation": "kjv", "within": ["Psalms"], "surprise": 0.5, "explain": True}
    assert client.ask("recommend", text=WORRY, **options) == as_json(bible.recommend(WORRY, **options))
    # As curl -d sends it, with no word of JSON.
    assert len(client.post("api/recommend", data=b'{"text": "hope", "top": 2}').json()["results"]) == 2


def test_a_library_is_chosen_by_name(client, lds):
    assert {"bible", "lds"} <= set(client.get("api/libraries").json()["libraries"])
    books = {book["id"]: book for book in client.get("api/library", params={"library": "lds"}).json()["books"]}
    assert (books["Alma"]["volume"], books["Alma"]["chapters"]) == ("Book of Mormon", 63)
    assert client.ask("show", library="lds", reference="1 Nephi 3:7")["passages"][0]["id"] == "1Ne.3.7"


def test_neighbours_cross_a_chapter_but_not_a_book(client):
    def around(reference):
        found = client.ask("neighbours", reference=reference, count=1)
        return [[verse["id"] for verse in found[side]] for side in ("before", "after")]

    assert around("John 4:1-2") == [["John.3.36"], ["John.4.3"]]
    assert around("Gen 1:1") == [[], ["Gen.1.2"]]
    assert around("Malachi 4:6") == [["Mal.4.5"], []]


def test_a_long_check_is_done_by_another_process_and_gives_the_same(client, served, bible):
    text = "\n\n".join([*[WORRY] * 80, MISCITED])
    assert client.ask("check", text=text) == as_json(check_text(bible, text))
    assert served.process.children()

    refused = client.post("api/check", json={"text": text, "library": "nope"})
    assert (refused.status_code, "no library named 'nope'" in refused.json()["error"]) == (400, True)


def test_a_draft_goes_to_word_and_back(client):
    text = f"# Night\n\n{WORRY}\n\n> <b>Not bold</b> & so on"
    reply = client.post("api/export", json={"text": text, "format": "docx", "name": 'Nuit "é"\r\nX-Added: 1'})
    assert [each.text for each in docx.Document(io.BytesIO(reply.content)).paragraphs] == [
        "Night",
        WORRY,
        "<b>Not bold</b> & so on",
    ]
    assert re.fullmatch(r"attachment; filename\*=UTF-8''Nuit[\w%-]+\.docx", reply.headers["content-disposition"])
    assert "x-added" not in reply.headers
    opened = client.post("api/open", params={"name": "night.docx"}, data=reply.content).json()
    assert (opened["title"], opened["text"].partition("\n")[0]) == ("Night", WORRY)
    marked = "# Night\r\n\r\nIt is *so*.\r\n".encode("utf-16")
    assert client.post("api/open?name=a.md", data=marked).json() == {"title": "Night", "text": "It is *so*."}


@pytest.mark.parametrize("route", [route for route in ROUTES if route.gives is not Download], ids=lambda r: r.path)
def test_each_answer_has_the_shape_that_openapi_gives_it(client, route, tagged):
    given = {"text": f"{WORRY}\n\n{MISCITED}", "reference": "John 11:35", "query": "G1145", "name": "a.txt"}
    fields = route.question.model_fields
    asked = {name: value for name, value in given.items() if name in fields}
    body = {"params": asked, "data": WORRY} if "content" in fields else {"json": asked}
    reply = client.request(route.method, route.path[1:], **body)
    shape = TypeAdapter(route.gives)
    assert shape.dump_python(shape.validate_json(reply.content), mode="json") == reply.json()


def test_openapi_describes_every_route(client):
    reply = client.get("openapi.json")
    described = reply.json()
    assert set(described["paths"]) == {route.path for route in ROUTES}
    assert set(re.findall(r'"#/components/schemas/([^"]+)', reply.text)) == set(described["components"]["schemas"])
    assert described["components"]["schemas"]["Recommend"]["required"] == ["text"]
    assert [each["name"] for each in described["paths"]["/api/open"]["post"]["parameters"]] == ["name"]


def test_a_browser_keeps_a_file_only_while_it_is_current(client):
    first = client.get("scripts/main.js")
    assert first.headers["content-type"].startswith("text/javascript")
    assert client.get("scripts/main.js", headers={"If-None-Match": first.headers["etag"]}).status_code == 304
    assert client.get("scripts/dom.js", headers={"If-None-Match": first.headers["etag"]}).status_code == 200

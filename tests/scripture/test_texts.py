import re

import pytest

from versewise.scripture.canon import standard_canon
from versewise.scripture.downloads import Download, fetch
from versewise.scripture.errors import DownloadError
from versewise.scripture.packaged import packaged_verses
from versewise.scripture.standard_works import standard_works
from versewise.scripture.translations import read_translations

from environment import ROOT, files_of, free_port, serving, shared

BIBLE = standard_canon().ids[:31102]
FAULT = re.compile(r"[\[\]`\d\n]|--|  | [,.;]|^ | $|\bBOOK\b|\bby amos\b|\b(?:Beloved|Lover|Friends|[A-Z]{3,})$|‘\s")


@pytest.mark.parametrize(("name", "lacking"), [("web", 4), ("kjv", 0), ("asv", 16)])
def test_every_packaged_verse_is_clean(name, lacking):
    verses = packaged_verses(name)
    assert verses.keys() <= set(BIBLE)
    assert len(verses) == len(BIBLE) - lacking
    assert {verse: text for verse, text in verses.items() if FAULT.search(text) or len(text) < 8} == {}


def test_the_webs_known_faults():
    web = packaged_verses("web")
    assert web["Ps.23.6"].endswith("in Yahweh’s house forever.")
    assert web["Job.42.17"].endswith("full of days.")
    assert web["Rom.16.25"].startswith("Now to him who is able")
    assert "‘You shall not eat of it,’" in web["Gen.3.17"]
    assert "Acts.8.37" not in web


def test_the_standard_works_download_once(tmp_path, monkeypatch):
    with serving(files_of(shared("data/samples/scriptures-json"))) as url:
        monkeypatch.setenv("VERSEWISE_SCRIPTURES_URL", url)
        verses = standard_works(tmp_path)
    assert set(verses) == set(standard_canon().ids)
    assert all(verses.values())
    assert standard_works(tmp_path) == verses


def test_a_bad_download_is_refused_and_leaves_nothing(tmp_path):
    (tmp_path / "text").write_text("not what was pinned")
    with serving(files_of(tmp_path)) as url, pytest.raises(DownloadError, match=r"checksum.*VERSEWISE_SOURCES"):
        fetch(Download(f"{url}/text", "text", "0" * 64), tmp_path / "kept")
    with pytest.raises(DownloadError, match="connection failed"):
        fetch(Download(f"http://127.0.0.1:{free_port()}/text", "text"), tmp_path / "kept")
    assert list((tmp_path / "kept").iterdir()) == []


def test_web_is_the_packaged_text_in_a_checkout_too(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert read_translations(["web"])[0].verses["John.11.35"] == "Jesus wept."

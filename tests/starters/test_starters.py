import gzip
import json
import subprocess
import sys
import zipfile

import pytest

from versewise.api.starters import open_starter, pack_starter, starters_folder
from versewise.indexer.archive import read_archive
from versewise.scripture.documents import read_documents

from environment import cases, shared, versewise


def test_they_are_small_and_hold_no_text():
    files = sorted(starters_folder().glob("*.zip"))
    sizes = [file.stat().st_size for file in files]
    assert (len(files), max(sizes) < 40e6, sum(sizes) < 80e6) == (4, True, True)
    assert [name for file in files for name in zipfile.ZipFile(file).namelist() if "text" in name.split(".")] == []


@pytest.mark.slow
def test_packing_an_unpacked_starter_gives_it_back(home, lds, tmp_path):
    for packed in pack_starter(open_starter("lds", home), tmp_path):
        ours, shipped = read_archive(packed), read_archive(starters_folder() / packed.name)
        assert ours.keys() == shipped.keys()
        assert all((ours[name] == shipped[name]).all() for name in ours)


def test_lds_learned_from_the_train_split_alone(lds):
    learned = lds.store.profile.learned_documents
    talks = read_documents([shared("data/writing/general-conference.jsonl.gz")])
    assert {talk.split for talk in talks if not learned.isdisjoint(talk.marks)} == {"train"}


def test_the_shared_searches(bible, encoder):
    canon, missed = bible.store.profile.canon, []
    for text, passages in cases("searches"):
        shown = {canon.row[verse.id] for result in bible.recommend(text).results for verse in result.verses}
        missed += [] if shown & set(canon.rows(passages.replace(" ", ","))) else [text]
    assert missed == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("library", "drafts", "mrr", "hit"), [("lds", "general-conference", 0.33, 0.50), ("bible", "topics", 0.50, 0.74)]
)
def test_the_targets_on_the_test_drafts(bible, lds, encoder, tmp_path, library, drafts, mrr, hit):
    """On every third draft. benchmarks/quality.py scores them all."""
    queries, results = tmp_path / "drafts.jsonl", tmp_path / "results.jsonl"
    with gzip.open(shared(f"data/drafts/{drafts}.test.jsonl.gz")) as lines:
        queries.write_bytes(b"".join(list(lines)[::3]))
    results.write_text(versewise("recommend", "-l", library, "--batch", queries, "-n", 100, "--flat", "--json").stdout)
    scored = json.loads(
        subprocess.check_output([sys.executable, "-B", shared("tools/score_drafts.py"), queries, results])
    )
    assert scored["MRR@100"] >= mrr
    assert scored["Hit@10"] >= hit

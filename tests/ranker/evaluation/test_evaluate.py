import gzip
import json
import os
import shutil
import subprocess
import sys

import ir_measures
import pytest

from versewise import api
from versewise.ranker.evaluation.report import render_report

from archive_fixture import documents, paragraph, write_lines
from environment import need, refused, shared, versewise


def test_one_command_gives_the_table_and_its_trec_files(talks, encoder, sources, tmp_path):
    asked = ["evaluate", "-l", "talks", "--writing", sources / "talks.jsonl", "--protocol", "thesis"]
    found = json.loads(versewise(*asked, "--json", "--trec", tmp_path).stdout)
    methods = found["methods"]
    assert list(methods) == list(api.METHODS)
    assert (found["documents"], found["queries"]) == (20, 20 * 9)
    assert methods["ltr"]["MRR"] > 5 * methods["random"]["MRR"]
    assert found["tests"]["methods"]["random"]["MRR"]["p"] < 0.01
    assert found["intervals"]["ltr"]["MRR"][0] < methods["ltr"]["MRR"] < found["intervals"]["ltr"]["MRR"][1]
    assert found["subsets"]["never-cited"]["methods"]["tfidf-wc"]["Hit@100"] == 0
    assert {"with-all", "without-direct", "without-votes"} <= found["ablation"]["methods"].keys()
    assert len(list(tmp_path.glob("random-?.run"))) == 5
    files = (
        ir_measures.read_trec_qrels(str(tmp_path / "qrels.txt")),
        ir_measures.read_trec_run(str(tmp_path / "ltr.run")),
    )
    theirs = ir_measures.calc_aggregate([ir_measures.RR, ir_measures.nDCG @ 20], *files)
    assert theirs[ir_measures.RR] == pytest.approx(methods["ltr"]["MRR"])
    assert theirs[ir_measures.nDCG @ 20] == pytest.approx(methods["ltr"]["nDCG@20"], abs=1e-3)


def test_the_drafts_protocol_agrees_with_the_shared_scorer(talks, sources, tmp_path):
    tools, corpus, drafts = shared("tools"), tmp_path / "talks.jsonl.gz", tmp_path / "drafts.jsonl.gz"
    for name in ("talks.jsonl", "web.tsv", "kjv.tsv"):
        (tmp_path / f"{name}.gz").write_bytes(gzip.compress((sources / name).read_bytes()))
    texts = [tmp_path / "web.tsv.gz", tmp_path / "kjv.tsv.gz"]
    subprocess.run([sys.executable, "-B", tools / "drafts.py", corpus, "test", drafts, *texts], check=True)
    results = tmp_path / "results.jsonl"
    results.write_text(versewise("recommend", "-l", "talks", "--batch", drafts, "-n", 100, "--flat", "--json").stdout)
    theirs = json.loads(subprocess.check_output([sys.executable, "-B", tools / "score_drafts.py", drafts, results]))
    ours = api.evaluate(talks, [corpus], "drafts", methods=["ltr"], ablation=False)
    assert len(ours.cases.cases) == theirs["queries"]
    for metric in ("MRR@100", "Hit@10", "nDCG@10", "Hit@100"):
        assert ours.methods["ltr"][metric] == pytest.approx(theirs[metric], abs=1e-4)


@pytest.mark.slow
def test_the_drafts_are_the_shared_drafts(lds):
    found = api.evaluate(lds, [shared("data/writing/general-conference.jsonl.gz")], methods=["popular"])
    with gzip.open(shared("data/drafts/general-conference.test.jsonl.gz")) as lines:
        theirs = [(each["id"], each["gold"]) for each in map(json.loads, lines)]
    assert [(case.id, [found.verse_ids[row] for row in case.gold]) for case in found.cases.cases] == theirs


def test_references_can_be_stripped_and_queries_sampled(talks, sources):
    found = api.evaluate(talks, [sources / "talks.jsonl"], "thesis", methods=["bm25"], strip_references=True, sample=50)
    assert len(found.cases.cases) == 50
    assert not any(":" in case.text for case in found.cases.cases)


def test_learned_documents_are_refused_even_under_another_name(talks, tmp_path):
    every = [document | {"split": "test", "id": f"new {document['id']}"} for document in documents(10)]
    with pytest.raises(api.InputError, match="learned from every one"):
        api.evaluate(talks, [write_lines(tmp_path / "seen.jsonl", every[:8])])
    found = api.evaluate(talks, [write_lines(tmp_path / "mixed.jsonl", every)], methods=["bm25"])
    assert (found.documents, "Refused to score 8 documents" in found.notices[-1]) == (2, True)


def test_an_archive_without_splits_is_split_by_hash(sources, tmp_path):
    archive = write_lines(tmp_path / "own.jsonl", [document | {"split": None} for document in documents(40)])
    scores = {}
    for hold_out in (True, False):
        api.build_library("own", [sources / "web.tsv"], [archive], encoder="none", hold_out=hold_out, home=tmp_path)
        found = api.evaluate(api.open_library("own", home=tmp_path), [archive], methods=["ltr", "popular"])
        assert any("trial copy" in notice for notice in found.notices) != hold_out
        scores[hold_out] = found.methods
    assert scores[True] == scores[False]


def test_bad_input(talks, sources, tmp_path):
    def message(blocks, *options, split="test"):
        file = write_lines(tmp_path / "one.jsonl", [{"id": "one", "split": split, "blocks": blocks}])
        return refused("evaluate", "-l", "talks", "--writing", file, *options)

    assert "is a test document" in message([paragraph("words", "Matt.1.1")], split="train")
    assert "outside the library's canon, such as 'Alma.1.1'" in message([paragraph("words", "Alma.1.1")])
    assert "no method named 'best'" in message([], "--method", "best")
    assert "no metric named 'AUC'" in message([], "--metric", "AUC")


@pytest.fixture(scope="module")
def report(talks, tmp_path_factory):
    hostile = "<script>document.title = 'ran'</script> <b>" + "and so on " * 10
    extra = {"id": "<i>", "split": "test", "blocks": [paragraph(hostile, "Matt.1.14", "Alma.1.1")]}
    file = write_lines(tmp_path_factory.mktemp("report") / "talks.jsonl", [*documents(20), extra])
    return render_report(api.evaluate(talks, [file], methods=["popular", "bm25", "ltr"]))


def test_the_report_stands_alone_and_keeps_text_as_text(report):
    assert report.count('src="data:image/svg+xml') == 2
    assert all(
        part in report for part in ("Ablation", "without-votes", "1 of 14 citations lie outside", "&lt;script&gt;")
    )
    assert not any(part in report for part in ("<script", "<i>", 'src="http', "href="))


@pytest.mark.slow
def test_the_report_in_a_browser(report, tmp_path):
    browser = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    need(browser, "Chromium")
    (tmp_path / "report.html").write_text(report, "utf-8")
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-sync"]
    flags += ["--disable-component-update", "--disable-quic", f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    flags += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    page = subprocess.run([browser, *flags, (tmp_path / "report.html").as_uri()], capture_output=True, text=True).stdout
    assert "<title>Versewise evaluation: talks</title>" in page
    assert "<blockquote>&lt;script&gt;" in page

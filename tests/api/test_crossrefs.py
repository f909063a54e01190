import gzip
import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from versewise.api import InputError
from versewise.api.crossrefs import build_crossrefs, chart_crossrefs, evaluate_crossrefs
from versewise.ranker.crossrefs.methods import METHODS

from archive_fixture import verses_of, write_table
from environment import shared

TWINS = ("2Sam.22.", "Ps.14.", "Ps.18.", "Ps.53.", "Isa.2.", "Mic.4.", "Jonah.")


def rows_of(path):
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]


def chapters_of(row):
    return {end.rpartition(".")[0] for end in row[:2]}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    return write_table(tmp_path_factory.mktemp("twins") / "twins.tsv", verses_of("kjv", TWINS))


def build(text, folder, top=40, **options):
    build_crossrefs(text, folder / "pairs.tsv", top, **{"encoder": "none"} | options)
    return rows_of(folder / "pairs.tsv")


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_the_parallel_chapters_and_repeats_itself(twins, tmp_path, method):
    options = {"method": method} | ({} if method in ("default", "word-match") else {"topics": 60})
    rows = build(twins, tmp_path, 30, **options)
    parallel = [{"2Sam.22", "Ps.18"}, {"Ps.14", "Ps.53"}, {"Isa.2", "Mic.4"}]
    least = 12 if method in ("lda", "topic-match") else 20  # by chance, 6
    assert sum(chapters_of(row) in parallel for row in rows) >= least
    assert len({frozenset(row[:2]) for row in rows}) == 30
    assert [float(row[2]) for row in rows] == sorted((float(row[2]) for row in rows), reverse=True)
    assert build(twins, tmp_path, 30, **options) == rows


def test_it_uses_the_encoder_and_says_when_it_has_none(twins, tmp_path, encoder):
    notices = []
    assert build_crossrefs(twins, tmp_path / "dense.tsv", 5, notify=notices.append).encoder
    assert not notices
    rows = build(twins, tmp_path, 5, notify=notices.append)
    assert "without the sentence encoder" in notices[0]
    assert rows != rows_of(tmp_path / "dense.tsv")
    assert "plowshares" in next(row for row in rows if row[:2] == ["Isa.2.4", "Mic.4.3"])[3].split()


@pytest.mark.parametrize("method", ["default", "word-match"])
def test_known_pairs_are_left_out_and_unknown_ids_counted(twins, tmp_path, method):
    (tmp_path / "known.csv").write_text("From,To\nMicah 4:3,Isa.2.2-Isa.2.4\n3John.1.15,Ps.14.1\n")
    notices = []
    rows = build(twins, tmp_path, method=method, known=tmp_path / "known.csv", notify=notices.append)
    assert len(rows) == 40
    assert ["Isa.2.3", "Mic.4.2"] in [row[:2] for row in rows]
    assert ["Isa.2.4", "Mic.4.3"] not in [row[:2] for row in rows]
    assert any("1 row" in notice and "3John.1.15" in notice for notice in notices)


def test_between_books_and_between_works(twins, tmp_path):
    rows = build(twins, tmp_path, from_books="Psalms", to_books="2 Samuel")
    assert {(row[0].split(".")[0], row[1].split(".")[0]) for row in rows} == {("Ps", "2Sam")}
    web = write_table(tmp_path / "web.tsv", verses_of("web", ("Isa.2.",)))
    rows = build(web, tmp_path, against=twins)
    assert all(row[0].startswith("web:") and row[1].startswith("twins:") for row in rows)
    assert ["web:Isa.2.4", "twins:Mic.4.3"] in [row[:2] for row in rows]


def test_a_table_keeps_its_own_ids_and_its_empty_passages_are_counted(tmp_path):
    texts = {"a": "Salt preserves the herring", "b": "", "c": "The!", "d": "Winter came", "e": "Herring keeps in salt"}
    notices = []
    rows = build(write_table(tmp_path / "notes.tsv", texts), tmp_path, notify=notices.append)
    assert [(*row[:2], row[3]) for row in rows] == [("a", "e", "herring Salt")]
    assert any("1 empty passage" in notice for notice in notices)


def test_austen_has_no_hubs(tmp_path):
    emma, pride = (shared(f"data/texts/austen-{name}.txt.gz") for name in ("emma", "pride-and-prejudice"))
    rows = build(emma, tmp_path, 300, against=pride)
    assert len(rows) == 300
    assert max(Counter(end for row in rows for end in row[:2]).values()) <= 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "anchor"}, "too small for 3,000 topics"),
        ({"method": "ancor"}, "Did you mean anchor"),
        ({"method": "lda", "distance": "cos"}, "no distance named"),
        ({"distance": "cosine"}, "--distance is only for"),
        ({"method": "lda", "topics": 0}, "2 or more"),
        ({"top": 0}, "Ask for 1 to"),
        ({"from_books": "Ps", "to_books": "Ruth"}, "not hold Ruth"),
    ],
)
def test_bad_requests_write_nothing(twins, tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        build(twins, tmp_path, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("method", ["default", "word-match", "lda"])
def test_a_text_with_nothing_to_pair_is_refused(tmp_path, method):
    with pytest.raises(InputError, match=r"Found no pair|too small"):
        build(write_table(tmp_path / "one.tsv", {"Gen.1.1": "And the"}), tmp_path, method=method)


def test_an_input_is_never_overwritten(twins):
    with pytest.raises(InputError, match="one of the inputs"):
        build_crossrefs(f"kjv={twins}", twins)


def test_evaluate_agrees_with_the_shared_scorer(twins, tmp_path):
    with gzip.open(shared("data/crossrefs/openbible.tsv.gz"), "rt") as lines:
        kept = [line for line in lines if line.startswith(TWINS) and line.split("\t")[1].startswith(TWINS)]
    (gold := tmp_path / "gold.tsv").write_text("from\tto\tvotes\n3John.1.15\tPs.14.1\t9\n" + "".join(kept))
    rows = build(twins, tmp_path, 1100)
    with (tmp_path / "pairs.tsv").open("a") as file:
        file.write(f"{rows[0][1]}\t{rows[0][0]}\t0\t\nPs.14.1\tPs.14.2\t0\t\n")
    found = evaluate_crossrefs(tmp_path / "pairs.tsv", gold, twins, find=[10, 9000], plot=tmp_path / "curves.svg")
    assert found.unknown_gold_rows >= 1
    scorer = [sys.executable, "-B", shared("tools/score_crossrefs.py"), gold, tmp_path / "pairs.tsv"]
    theirs = json.loads(subprocess.check_output([*scorer, "--min-votes", "5"]))
    ours = found.scored[5]["pairs.tsv"]
    assert {"pairs": ours.pairs, "true": ours.true, "precision@1000": ours.precision_at[1000]} == theirs
    assert found.scored[0]["pairs.tsv"].true > ours.true > 0
    assert found.to_json()["votes"]["0"]["pairs.tsv"]["cost_to_find"][9000] is None
    assert "Precision–recall, at 5 votes" in (tmp_path / "curves.svg").read_text("utf-8")


def test_the_areas_and_costs_of_a_list_worked_by_hand(tmp_path):
    text = write_table(tmp_path / "text.tsv", {f"Gen.{chapter}.1": "words" for chapter in range(1, 6)})
    (tmp_path / "gold.tsv").write_text("from\tto\nGen.1.1\tGen.2.1-Gen.3.1\nGen.5.1\tGen.4.1\n")
    (tmp_path / "list.tsv").write_text("from\tto\nGen.2.1\tGen.1.1\nGen.1.1\tGen.4.1\nGen.1.1\tGen.3.1\n")
    scored = evaluate_crossrefs(tmp_path / "list.tsv", tmp_path / "gold.tsv", text, find=[2], price=2).scored
    (figures,) = scored.pop(0).values()
    assert not scored
    assert (figures.read_to_find, figures.cost_to_find, figures.curve.found) == ({2: 3}, {2: 6}, [1, 1, 2])
    truth, scores = [1, 0, 1, 1, *[0] * 6], np.array([3, 2, 1, *[0] * 7])
    assert figures.roc_auc == pytest.approx(roc_auc_score(truth, scores), abs=1e-4)
    assert figures.average_precision == pytest.approx(average_precision_score(truth[:3], scores[:3]) * 2 / 3, abs=1e-4)


def test_the_chart_counts_rows_between_books(tmp_path):
    (tmp_path / "links.tsv").write_text(
        "from\tto\nMatt.5.3\tIsa.61.1-Isa.61.3\nIsa.7.14\tMatt.1.23\nAlma.7.11\tIsa.53.4\n"
    )
    linked = chart_crossrefs(tmp_path / "links.tsv", tmp_path / "books.svg")
    assert linked == [("Isaiah", "Matthew", 2), ("Isaiah", "Alma", 1)]
    assert "Isaiah" in (tmp_path / "books.svg").read_text("utf-8")
    with pytest.raises(InputError, match="End its name"):
        chart_crossrefs(tmp_path / "links.tsv", tmp_path / "books.doc")

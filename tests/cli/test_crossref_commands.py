import json
import subprocess
from itertools import takewhile

import pytest

from archive_fixture import verses_of, write_table
from environment import command, versewise


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    verses = verses_of("kjv", ("Ps.14.", "Ps.53.", "Isa.2.", "Mic.4."))
    text = write_table(folder / "text.tsv", verses | {"Mic.4.3": verses["Mic.4.3"] + " \x1b[2J"})
    versewise("crossref", "build", "--text", text, "--top", 5, "--out", folder / "pairs.tsv", VERSEWISE_ENCODER="none")
    return folder / "pairs.tsv", text


def test_build_then_evaluate_and_chart(built, tmp_path):
    lines = built[0].read_text().splitlines()
    assert (lines[0], len(lines)) == ("from\tto\tscore\twords", 6)
    (tmp_path / "gold.tsv").write_text("from\tto\tvotes\nIsa.2.4\tMic.4.3\t9\nGen.1.1\tJohn.1.1\t1\n")
    shown = versewise("crossref", "evaluate", built[0], "--gold", tmp_path / "gold.tsv").stdout
    assert [line.split()[-1] for line in shown.splitlines() if line.startswith("recall")] == ["0.5000", "1.0000"]
    books = json.loads(versewise("crossref", "chart", built[0], "--json").stdout)["books"]
    assert {"from": "Isaiah", "to": "Micah", "pairs": 3} in books


def test_a_review_that_is_killed_loses_no_decision(built, tmp_path):
    pairs, text = built
    arguments = command("crossref", "review", pairs, "--text", text)
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        process.stdin.write("yn?y")
        process.stdin.flush()
        shown = "".join(takewhile(lambda line: not line.startswith("Pair 4 of 5"), process.stdout))
        process.kill()
    shown += versewise(*arguments[4:], stdin="s\nq").stdout
    assert any("Isaiah 2:4" in line and "Micah 4:3" in line for line in shown.splitlines())
    assert "\x1b" not in shown
    assert "2 accepted, 1 rejected, 2 left" in shown
    versewise("crossref", "export", pairs, "--out", tmp_path / "accepted.tsv")
    proposed, accepted = (
        [line.split("\t")[:2] for line in path.read_text().splitlines()[1:]]
        for path in (pairs, tmp_path / "accepted.tsv")
    )
    assert accepted == [proposed[0], proposed[2]]


def test_sheet(built, tmp_path):
    assert (
        "Wrote 2 pairs"
        in versewise(
            "crossref", "sheet", built[0], "--text", built[1], "--skip", 3, "--out", tmp_path / "sheet.csv"
        ).stdout
    )


def test_related():
    shown = versewise("related", "Isaiah", "25:8", "--top", 3, "--encoder", "none").stdout
    assert "1 Corinthians 15:54" in shown
    assert "Shares the words: swallowed" in shown

import gzip
import json
import os
import re
import subprocess
import sys

import pytest

from environment import ROOT, refused, versewise

QUOTATION = "all things work together for good"


@pytest.fixture(autouse=True)
def unpacked(bible):
    pass


def test_text_comes_from_an_argument_a_file_or_standard_input(tmp_path):
    draft = tmp_path / "draft.txt"
    draft.write_text(f"\ufeff{QUOTATION}", "utf-8")
    runs = [versewise("recommend", *given, "--json", stdin=QUOTATION) for given in ([QUOTATION], [draft], [])]
    assert runs[0].stdout == runs[1].stdout == runs[2].stdout
    first = json.loads(runs[0].stdout)["results"][0]
    assert first["id"].startswith("Rom.8.28")
    assert {"id", "reference", "text", "score"} <= first.keys()


def test_plain_output_explains_itself():
    printed = versewise("recommend", QUOTATION, "--top", 1, "--explain", "-t", "KJV").stdout
    assert re.match(r" 1\. Romans 8:28.* \(KJV\)\n +And we know", printed)
    assert all(part in printed for part in ("Shares the words:", "Signals:", "Cited in:"))


def test_a_bad_line_in_a_batch_is_reported_and_the_rest_are_answered(tmp_path):
    lines = [
        b'{"id": "a", "text": "joy"}',
        b"{oops",
        b'{"id": "c", "text": ""}',
        b"\xff",
        b'{"id": 5, "text": "peace"}',
    ]
    (tmp_path / "batch.jsonl.gz").write_bytes(gzip.compress(b"\n".join(lines)))
    done = versewise("recommend", "--batch", tmp_path / "batch.jsonl.gz", "--top", 100, "--flat", "--json", check=False)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(answer["id"], len(answer["results"])) for answer in answers] == [("a", 100), ("c", 0), (5, 100)]
    assert (done.returncode, re.findall(r"line (\d)", done.stderr)) == (1, ["2", "3", "4"])


def test_refs():
    assert versewise("refs", "--json", stdin="see jn 3.16\nnothing\n").stdout == '["John.3.16"]\n[]\n'


def test_index_defaults_libraries_and_remove(tmp_path, sources):
    def run(*arguments):
        return versewise(*arguments, VERSEWISE_HOME=tmp_path, VERSEWISE_ENCODER="none")

    built = run("index", "Mine", "--text", sources / "web.tsv", "--text", sources / "kjv.tsv")
    assert "1,175 verses in web, kjv" in built.stdout
    assert "Reading words" in built.stderr
    run("default", "--library", "mine", "--translation", "kjv")
    assert "which strengtheneth me" in run("show", "Phil", "4:13").stdout
    assert re.search(r"bible.*\n.*lds.*\n\* mine", run("libraries").stdout)
    run("remove", "mine")
    assert json.loads(run("libraries", "--json").stdout)["default"] == "bible"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["recommend", "sermon-draft.txt"], "There is no file sermon-draft.txt"),
        (["recommend", "hope", "--library", "bibel"], "Did you mean bible?"),
        (["index", "bible", "--text", "web"], "never replaces"),
        (["index", "../up", "--text", "web"], "can't name a library"),
        (["default", "--translation", "niv"], "no translation named"),
        (["opensearch", "push"], "--opensearch URL"),
    ],
)
def test_bad_input_is_one_line(arguments, message):
    said = refused(*arguments)
    assert message in said
    assert said.count("\n") == 1


def test_the_command_reference_is_as_generated():
    generate = [sys.executable, "-m", "typer", "versewise.cli.main", "utils", "docs", "--name", "versewise"]
    generated = subprocess.run(generate, capture_output=True, encoding="utf-8", env=os.environ | {"PYTHONUTF8": "1"})
    assert generated.stdout.split() == (ROOT / "docs" / "commands.md").read_text("utf-8").split()


def test_version_and_completion():
    assert re.fullmatch(r"versewise \d+\.\d+\.\d+\n", versewise("--version").stdout)
    asked = {"_VERSEWISE_COMPLETE": "complete_bash", "COMP_WORDS": "versewise recommend --sur", "COMP_CWORD": 2}
    assert versewise(**asked).stdout.split() == ["--surprise"]
    assert "complete -o default -F" in versewise(_VERSEWISE_COMPLETE="source_bash").stdout


def test_help_imports_nothing_heavy():
    program = "import sys, versewise.cli.main; print(sorted({'numpy', 'rich', 'starlette'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-P", "-c", program], text=True) == "[]\n"

import json

import pytest
from draft_fixture import DRAFT, FORGIVING, anchored
from typer.testing import CliRunner

from versewise.api.documents import export_draft
from versewise.cli.drafts import app
from versewise.scripture.errors import InputError

from environment import versewise


@pytest.fixture
def file(tmp_path, bible):
    (tmp_path / "sermon.docx").write_bytes(export_draft(DRAFT, "docx"))
    return tmp_path / "sermon.docx"


def in_process(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_annotate_writes_beside_the_draft_and_replaces_nothing(file):
    original, earlier = file.read_bytes(), file.with_name("sermon.annotated.docx")
    earlier.write_text("an earlier copy")
    assert "sermon.annotated-2.docx" in versewise("annotate", file, "--format", "docx").stderr
    assert len(anchored(file.with_name("sermon.annotated-2.docx").read_bytes())) == 3
    assert (file.read_bytes(), earlier.read_text()) == (original, "an earlier copy")


def test_the_other_outputs(file):
    assert f"{FORGIVING}\n\n> - **" in in_process("annotate", file)
    assert len(json.loads(in_process("annotate", file, "--json", "-n", 1))["paragraphs"]) == 3
    assert in_process("annotate", file, "--out", file.with_suffix(".html")) == ""
    assert file.with_suffix(".html").read_text("utf-8").startswith("<!doctype html>")
    assert " 1. Paragraph 2, under “Brothers”" in in_process("where", "Luke", "17:4", file)


def test_where_reads_standard_input(bible):
    found = json.loads(versewise("where", "Luke 17:4", "-", "--json", stdin=DRAFT).stdout)
    assert (found["passages"][0]["id"], found["results"][0]["text"]) == ("Luke.17.4", FORGIVING)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "sermon.docx"], "the draft itself"),
        (["--out", "link.docx"], "the draft itself"),
        (["--out", "nowhere/a.md"], "folder that exists"),
        (["--out", "a.pdf"], "Can't tell the format"),
        (["--out", "a.docx", "--format", "md"], "both docx and md"),
        (["--format", "htm"], "Did you mean html"),
    ],
)
def test_an_output_that_cannot_be_is_refused(file, monkeypatch, options, message):
    monkeypatch.chdir(file.parent)
    file.with_name("link.docx").hardlink_to(file)
    with pytest.raises(InputError, match=message):
        in_process("annotate", file, *options)
    assert file.read_bytes() == export_draft(DRAFT, "docx")

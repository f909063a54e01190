import json

import pytest
from typer.testing import CliRunner

from versewise.cli.check import app

from environment import versewise

RIGHT = "“Jesus wept” (John 11:35). “The Lord is my shepherd, I lack nothing” (Psalm 23:1, NIV).\n"
WRONG = "“Trust in the LORD with all thine \x1b mind” (Proverbs 3:5).\n\nSee Ruth 7:2.\n"

pytestmark = pytest.mark.usefixtures("bible")


def test_findings_come_as_json_and_exit_with_1(tmp_path):
    (tmp_path / "draft.md").write_text(WRONG, "utf-8")
    done = versewise("check", tmp_path / "draft.md", "--json", check=False)
    findings = [(each["kind"], each["passage"]) for each in json.loads(done.stdout)["findings"]]
    assert (done.returncode, findings) == (1, [("misquotation", "Prov.3.5"), ("no-such-verse", "")])


def test_findings_are_set_out_for_a_reader():
    shown = CliRunner().invoke(app, ["-"], input=f"# A heading is not counted\n\n{WRONG}").stdout
    assert "“mind” should be “heart”" in shown
    assert "Paragraph 2: no such verse" in shown
    assert "Ruth has 4 chapters" in shown
    assert "\x1b" not in shown


def test_notes_do_not_fail_a_draft():
    done = CliRunner().invoke(app, ["-", "--all"], input=RIGHT)
    assert done.exit_code == 0
    assert "marked NIV" in done.stdout
    assert "This is John 11:35" in done.stdout


@pytest.mark.parametrize(("arguments", "cause"), [(["nowhere.md"], "no file"), (["-", "-l", "none"], "no library")])
def test_what_cannot_be_checked_exits_with_2(arguments, cause):
    done = CliRunner().invoke(app, [*arguments, "--json"], input=RIGHT)
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr

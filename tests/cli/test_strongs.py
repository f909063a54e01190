import json

from strongs_fixture import GREEK, LATIN, made_up, made_up_files, spelled

from versewise.api.word_study import drop_tags

from environment import versewise


def test_a_text_is_tagged_scored_and_looked_up(tmp_path, home):
    text, source, gold = made_up_files(tmp_path)
    with text.open("a") as file:
        file.write("Jude.1.1\tabc\nJude.1.2\tabc\n")
    out, number = tmp_path / "out.jsonl", int(made_up()[0]["John.1.1"][0][1][1:])
    try:
        done = versewise("tag", text, "--source", source, "--out", out, "--library", "bible", "--json")
        assert json.loads(done.stdout)["tagged_verses"] == 200
        assert "Aligning words" in done.stderr
        assert "Left untagged, as the source lacks them (2): Jude 1:1–2" in done.stderr
        assert json.loads(out.read_text("utf-8").splitlines()[-1])["spans"] == [["abc", []]]

        assert "macro" in versewise("evaluate-tags", gold, out).stdout
        assert f"[{spelled(number, LATIN)}]" in versewise("concordance", f"G{number}").stdout
        rows = [line.split() for line in versewise("interlinear", "John", "1:1").stdout.splitlines()]
        assert [f"G{number}", *[spelled(number, LATIN)] * 2, "N-NSM", spelled(number, GREEK)] in rows
    finally:
        drop_tags(home, "bible")

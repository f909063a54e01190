import csv
import json

import pytest

from versewise import api

from archive_fixture import documents, paragraph, write_lines
from environment import versewise


def rate(sheet, copy, rating, **dialect):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    with copy.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows([header, *([*row[:-1], rating(row)] for row in reversed(rows))])
    return copy


def test_a_blind_sheet_is_rated_and_read_back(talks, tmp_path):
    formula = {
        "id": "f",
        "split": "test",
        "blocks": [paragraph("=SUM(A1) is what the treasurer wrote about the lost sheep")],
    }
    archive, sheet = write_lines(tmp_path / "talks.jsonl", [*documents(), formula]), tmp_path / "sheet.csv"
    versewise("ratings", "sheet", "-l", "talks", "--writing", archive, "--out", sheet, "--method", "popular,random,ltr")
    text = sheet.read_text("utf-8-sig")
    assert not any(method in text for method in ("popular", "random", "ltr"))
    assert "'=SUM(A1)" in text
    assert ",=SUM" not in text

    items = json.loads((tmp_path / "sheet.key.json").read_text())["items"]
    firsts = {each["query"]: each["methods"][0] for each in reversed(items.values())}
    assert len(firsts) == 21
    assert len(set(firsts.values())) > 1

    one = rate(sheet, tmp_path / "one.csv", lambda row: 5 if "popular" in items[row[0]]["methods"] else 1)
    two = rate(
        sheet, tmp_path / "two.csv", lambda row: 3 if "popular" in items[row[0]]["methods"] else "", delimiter=";"
    )
    done = versewise("ratings", "report", one, two, "--key", tmp_path / "sheet.key.json", "--json")
    found = json.loads(done.stdout)["methods"]
    assert (found["popular"]["mean"], found["popular"]["deviation"], found["popular"]["ratings"]) == (4, 1, 42)
    assert found["random"]["mean"] == 1

    with pytest.raises(api.InputError, match=r"line 2: '6' is not a rating"):
        api.read_ratings([rate(sheet, tmp_path / "bad.csv", lambda row: 6)], tmp_path / "sheet.key.json")
    with pytest.raises(api.InputError, match="exists"):
        api.make_rating_sheet(talks, [archive], sheet)

import csv

import pytest

from versewise.api import InputError
from versewise.api.crossref_reviews import export_crossrefs, make_crossref_sheet, review_crossrefs

from archive_fixture import write_table

TEXTS = {"3.10": '=HYPERLINK("x") and more', "007": "+1 for this", "=a b": "@all, “hello”", "d": "-plain"}
PAIRS = [("3.10", "007"), ("3.10", "=a b"), ("007", "d")]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "pairs.tsv").write_text("from\tto\tscore\n" + "".join(f"{a}\t{b}\t1\n" for a, b in PAIRS))
    return tmp_path / "pairs.tsv", write_table(tmp_path / "notes.tsv", TEXTS)


def exported(pairs, *reviews, **options):
    done = export_crossrefs(pairs, pairs.with_name("accepted.tsv"), reviews, **options)
    return done, [tuple(line.split("\t")) for line in pairs.with_name("accepted.tsv").read_text().splitlines()[1:]]


def test_a_review_resumes_and_undoes_across_sittings(files):
    with review_crossrefs(*files) as (review, candidate):
        assert candidate(review.pairs[0]).texts == (TEXTS["3.10"], TEXTS["007"])
        review.skip()
        review.decide(False)
    with review_crossrefs(*files) as (review, _):
        assert review.place == 0
        review.undo()
        assert review.place == 1
        review.decide(True)
        review.decide(False)
        assert review.finished
    assert exported(files[0])[1] == [(*PAIRS[1], "1")]
    assert exported(files[0], rejected=True)[1] == [(*PAIRS[1], "1"), (*PAIRS[2], "-1")]


def test_a_line_cut_short_by_a_crash_costs_no_other_decision(files):
    with review_crossrefs(*files) as (review, _):
        review.decide(True)
    with files[0].with_name("pairs.tsv.review.jsonl").open("ab") as journal:
        journal.write(b'{"from": "3.10", "to": "=a')
    with review_crossrefs(*files) as (review, _):
        assert review.place == 1
        review.decide(True)
    assert exported(files[0])[0].accepted == 2


@pytest.mark.parametrize(("content", "message"), [('{"format": 2}\n', "newer"), ('{"format": 1}\nhm\n', "line 2")])
def test_a_journal_that_cannot_be_read_is_left_alone(files, tmp_path, content, message):
    (journal := tmp_path / "other.jsonl").write_text(content)
    with pytest.raises(InputError, match=message), review_crossrefs(*files, journal=journal):
        pass
    assert journal.read_text() == content


def test_two_reviews_cannot_share_a_journal(files):
    with review_crossrefs(*files), pytest.raises(InputError, match="another review"), review_crossrefs(*files):
        pass


def filled(sheet, name, verdicts, delimiter=","):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    marked = [[verdict, *row[1:]] for verdict, row in zip(verdicts, rows, strict=True)]
    with sheet.with_name(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([header, *reversed(marked)])
    return sheet.with_name(name)


def test_a_sheet_keeps_text_as_text_and_its_copies_are_counted(files, tmp_path):
    sheet = tmp_path / "sheet.csv"
    assert make_crossref_sheet(files[0], sheet, files[1]) == 3
    cells = [cell for row in csv.reader(sheet.read_text("utf-8-sig").splitlines()) for cell in row]
    assert "'" + TEXTS["3.10"] in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@")) or cell[:1].isdigit()]
    copies = [filled(sheet, "a.csv", ["y", "Yes", "n"]), filled(sheet, "b.csv", ["Y", "n", ""], ";")]
    done, rows = exported(files[0], *copies, copies[0])
    assert rows == [(*PAIRS[0], "2")]
    assert (done.accepted, done.rejected, done.tied, done.reviewers, done.agreement) == (1, 1, 1, 2, 0.5)
    assert done.kappa == pytest.approx(-1 / 3)
    with pytest.raises(InputError, match="line 3: 'perhaps' is not a verdict"):
        exported(files[0], filled(sheet, "c.csv", ["y", "perhaps", ""]))
    with pytest.raises(InputError, match="may hold someone's verdicts"):
        make_crossref_sheet(files[0], copies[0], files[1])


def test_nothing_to_export_and_the_wrong_text_are_explained(files, tmp_path):
    with pytest.raises(InputError, match="is judged yet"):
        exported(files[0])
    with pytest.raises(InputError, match="Give the --text"):
        make_crossref_sheet(files[0], tmp_path / "sheet.csv", write_table(tmp_path / "other.tsv", {"Gen.1.1": "In"}))

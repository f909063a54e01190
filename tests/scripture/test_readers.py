import gzip
import json

import pytest

from versewise.scripture.documents import read_documents
from versewise.scripture.errors import InputError
from versewise.scripture.translations import read_translations, read_verses
from versewise.scripture.votes import read_crossrefs, read_topics

VERSES = {"Gen.1.3": '"Light," he said', "Gen.1.4": "It was good"}


def written(folder, content, name="file.tsv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


@pytest.mark.parametrize(
    "content",
    [
        'id\ttext\nGen.1.3\t"Light," he said\nGen.1.4\tIt was good\n',
        '\ufeffGenesis 1:3\t"Light," he said\r\n\r\ngen 1:4\t It  was good\r\nGen.1.5\t\r\n',
        'My Bible\n\nText;ID\n"""Light,"" he said";Gen.1.3\nIt was good;Gen.1.4\n;\n',
        'id\ttext\nGen.1.3\t"""Light,"" he said"\nGen.1.4\tIt was good',
    ],
)
def test_tables_as_people_and_spreadsheets_save_them(tmp_path, content):
    assert read_verses(written(tmp_path, content)) == VERSES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id\ttext\nGen.1.1\ta\nnonsense\tb\n", "line 3.*not a verse"),
        ("Gen.1.1\ta\nGen.1.1\tb\n", "line 2.*twice"),
        ("id,text\nGen.1.1,a, and b\n", "line 2.*too many columns"),
        ("id\ttext\n", "no verses"),
        ("Gen.1.1\tВ начале сотворил".encode("cp1251"), "line 1.*UTF-8"),
    ],
)
def test_a_bad_table_names_its_line(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_verses(written(tmp_path, content))


def test_a_cut_off_and_a_mistyped_file(tmp_path):
    with pytest.raises(InputError, match="cut off"):
        read_verses(written(tmp_path, gzip.compress(b"Gen.1.1\tIn the beginning\n" * 50)[:-12], "cut.tsv.gz"))
    with pytest.raises(InputError, match=r"Did you mean .*cut\.tsv\.gz"):
        read_verses(tmp_path / "cut.tvs.gz")


def test_volumes_join_and_translations_stay_apart(tmp_path):
    volume = written(tmp_path, json.dumps({"verses": [{"reference": "D&C 4:2", "text": "Serve"}]}), "dc-flat.json")
    old, new = written(tmp_path, "Gen.1.1\ta", "old.tsv"), written(tmp_path, "Gen.1.1\tb", "new.tsv")
    read = read_translations([old, volume, f"Today={new}"])
    assert [(each.name, each.verses) for each in read] == [
        ("old", {"Gen.1.1": "a", "DC.4.2": "Serve"}),
        ("today", {"Gen.1.1": "b"}),
    ]


def test_documents_find_their_own_citations_and_a_stable_split(tmp_path):
    lines = [json.dumps({"id": f"d{n}", "blocks": [{"text": "As Rom. 8:28 says"}]}) for n in range(400)]
    documents = read_documents([written(tmp_path, "\n".join(lines), "talks.jsonl").parent])
    assert documents[0].blocks[0].citations[0].passage == "Rom.8.28"
    assert 250 < sum(document.split == "train" for document in documents) < 310
    with pytest.raises(InputError, match="line 2: it is not JSON"):
        read_documents([written(tmp_path, lines[0] + "\n{oops", "talks.jsonl")])


def test_topics_and_cross_references(tmp_path):
    topics = read_topics(written(tmp_path, "topic\tpassage\tscore\njoy\tPhil 4:4\t2\nJoy.\tNeh.8.10\t7\n"))
    assert topics[0].passages == (("Neh.8.10", 7), ("Phil.4.4", 2))
    with pytest.raises(InputError, match=r"line 2.*not a number"):
        read_crossrefs(written(tmp_path, "from\tto\tvotes\nGen.1.1\tJohn.1.1\tmany\n"))

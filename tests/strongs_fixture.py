"""Tagged text for the tests: a made-up language whose links are known, and slices of the shared data."""

import gzip
import json
import random
from functools import cache

from versewise.scripture.canon import standard_canon

from environment import shared

GREEK, LATIN = "αβγδεζηθικλμνξοπρστυ", "abcdefghiklmnoprstuv"


def spelled(number, letters):
    return "".join(letters[number // base % 20] for base in (1, 20, 7, 3, 2))


@cache
def made_up(count=200):
    """The source and the tagged translation, under John's ids. Words change places, and `zo` renders nothing."""
    chance, source, tagged = random.Random(0), {}, {}
    for verse in [verse for verse in standard_canon().ids if verse.startswith("John.")][:count]:
        numbers = chance.sample(range(1, 120), chance.randint(6, 12))
        source[verse] = [[spelled(n, GREEK), f"G{n}", "N-NSM"] for n in numbers]
        swap = chance.randrange(len(numbers) - 1)
        numbers[swap : swap + 2] = numbers[swap + 1], numbers[swap]
        spans = [span for n in numbers for span in ([spelled(n, LATIN), [f"G{n}"]], [" ", []])]
        tagged[verse] = [*spans[:-1], [chance.choice([".", ", zo."]), []]]
    return source, tagged


@cache
def real(name, *books):
    """The spans or the words of each verse in these books."""
    with gzip.open(shared(f"data/strongs/{name}.jsonl.gz"), "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines if line.split('"', 4)[3].partition(".")[0] in books]
    return {record["id"]: record.get("spans") or record["words"] for record in records}


def write(path, key, verses):
    path.write_text("".join(json.dumps({"id": verse, key: value}) + "\n" for verse, value in verses.items()))
    return path


def texts_of(tagged):
    return {verse: "".join(span[0] for span in spans) for verse, spans in tagged.items()}


def write_text(path, texts):
    path.write_text("id\ttext\n" + "".join(f"{verse}\t{text}\n" for verse, text in texts.items()), "utf-8")
    return path


def made_up_files(folder):
    """The text, its source, and its right tags."""
    source, tagged = made_up()
    return (
        write_text(folder / "toy.tsv", texts_of(tagged)),
        write(folder / "source.jsonl", "words", source),
        write(folder / "gold.jsonl", "spans", tagged),
    )

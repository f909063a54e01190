"""A small made-up archive that cites Matthew and Philippians, large enough to train a ranker on."""

import json
import random
import re

from versewise.scripture.canon import label
from versewise.scripture.packaged import packaged_verses

BOOKS = ("Matt.", "Phil.")
FILLER = re.findall(r"\w+", "our neighbors spoke about this during the week and many of us wondered what it might ask")
# No verse has these words, so only a citation can lead from them to their verse.
JARGON = {"mortgage": "Matt.6.34", "smartphone": "Phil.4.8", "volleyball": "Phil.3.14"}


def write_table(path, verses):
    path.write_text("id\ttext\n" + "".join(f"{verse}\t{text}\n" for verse, text in verses.items()), "utf-8")
    return path


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path


def verses_of(translation, books=BOOKS):
    return {verse: text for verse, text in packaged_verses(translation).items() if verse.startswith(books)}


def paragraph(text, *passages):
    printed = [label(passage) for passage in passages]
    citations = [{"text": name, "passage": passage} for name, passage in zip(printed, passages, strict=True)]
    return {"kind": "paragraph", "text": f"{text} ({'; '.join(printed)})" if passages else text, "citations": citations}


def documents(count=200):
    """Each citing paragraph has a few of its verse's words in the ASV, among words that say nothing."""
    chance, wording = random.Random(0), verses_of("asv")
    favourites = chance.sample(sorted(wording), 300)
    for number in range(count):
        blocks = [{"kind": "heading", "text": f"Part {number}", "citations": []}]
        for verse in chance.sample(favourites, 6):
            words = re.findall(r"\w+", wording[verse])
            words = chance.sample(words, min(len(words), 10)) + chance.sample(FILLER, 14)
            blocks.append(paragraph(" ".join(chance.sample(words, len(words))), verse))
        blocks.append(paragraph(" ".join(chance.sample(FILLER, 15))))
        if number % 10 == 0:
            word, verse = list(JARGON.items())[number // 10 % len(JARGON)]
            blocks.append(paragraph(f"That {word} was all we talked of, and a {word} can fill a mind", verse))
        split = "test" if number % 10 == 9 else "validation" if number % 10 == 8 else "train"
        about = {"id": f"talk {number}", "title": f"Talk {number}", "date": str(1990 + number % 20), "split": split}
        yield about | {"blocks": blocks}

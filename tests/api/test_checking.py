import gzip
import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from versewise import api
from versewise.api.checking import check_document, check_text
from versewise.scripture.canon import label
from versewise.scripture.documents import hashed_split, parse_document

from archive_fixture import write_table
from environment import shared

LOVED = "For God so loved the world, that he gave his only begotten Son"
TRUST = "Trust in the LORD with all thine heart; and lean not unto thine own understanding"
WAYS = "In all thy ways acknowledge him, and he shall direct thy paths"
EAGLES = "they that wait upon the Lord shall renew their strength; they shall mount up with wings as eagles"
MODERN = "Do not be anxious about anything, but in every situation, by prayer and petition, with thanksgiving, present"
FILLER = "Our neighbours spoke about this during the week, and many of us wondered what it might ask. " * 30

CITING = [
    "“{}” ({}).",
    '"{}." ({})',
    "‘{}’ ({})",
    "'{}' ({}, KJV)",
    "“{}” — {}",
    "“{},” the writer says ({}).",
    "{1} says, “{0}.”",
    "In {1} we read: “{0}.” Think of that.",
    "We turn to {1}:\n\n“{0}.”",
    "{1}\n\n“{0}.”",
    "> {}.\n\n— {}",
    "> {}.\n> ({})",
    "{} ({}).",
    "“{}.”[^a] Think of that.\n\n[^a]: {}.",
    "“{}.”¹\n\nNotes\n\n1. {}",
]


def found(library, text):
    return [(finding.kind, finding.passage) for finding in check_text(library, text).findings]


@pytest.mark.parametrize("frame", CITING)
def test_it_ties_a_quotation_to_its_reference(bible, frame):
    report = check_text(bible, frame.format(TRUST, "Prov. 3:5"))
    assert (report.findings, [each.passage for each in report.verified]) == ((), ["Prov.3.5"])
    assert found(bible, frame.format(TRUST, "Prov. 3:6")) == [("wrong-reference", "Prov.3.5")]
    assert found(bible, frame.format(TRUST.replace("heart", "mind"), "Prov. 3:5")) == [("misquotation", "Prov.3.5")]


@pytest.mark.parametrize(
    ("text", "passage"),
    [
        (f"He told us, “{LOVED}.”", "John.3.16"),
        (f"We know that {EAGLES}, friends. See also Alma 32:21.", "Isa.40.31"),
        ("“I am the way,” he said, “the truth, and the life.”", "John.14.6"),
        (f"“{TRUST}. {WAYS}.”", "Prov.3.5-Prov.3.6"),
        ("“Trust in the LORD … and he shall direct thy paths.”", "Prov.3.5-Prov.3.6"),
        (f"“{MODERN} your requests to God.”", "Phil.4.6"),
        ("“Jesus said, “I am the resurrection and the life.”” Think of that.", "John.11.25"),
        (f"The mayor said, “It was a hard winter for our town and its farms, but {EAGLES}.”", "Isa.40.31"),
        (f"“{LOVED}” (see Romans 5:8).", "John.3.16"),
    ],
)
def test_it_finds_a_quotation_without_a_reference(bible, text, passage):
    assert found(bible, text) == [("uncited-quotation", passage)]


@pytest.mark.parametrize(
    "text",
    [
        "“trust in the Lord, with ALL thine heart” (Proverbs 3:5)",
        "“[T]rust in [God] with all [your] heart . . . and he shall direct thy paths” (Proverbs 3:5–6)",
        f"“5 {TRUST}. 6 {WAYS}” (Proverbs 3)",
        f"“{TRUST}.\n\n“{WAYS}.” (Proverbs 3:5–6)",
        f"“{TRUST}” and “{LOVED}” (Proverbs 3:5; John 3:16)",
        f"We are in Proverbs 3 today.\n\nVerse 6 adds, “{WAYS}.”",
        f"# Proverbs 3\n\nA word first.\n\n“{WAYS}.”",
        f"Proverbs 3:5\n\n“{TRUST}.”\n\nJohn 3:16\n\n“{LOVED}.”",
        f"“{TRUST}.”\n\nProverbs 3:5\n\n“{LOVED}.”\n\nJohn 3:16",
        f"“{TRUST}.” John 3:16 goes further, and Proverbs 3:5 leads there.",
        f"“{TRUST}” (Proverbs 3:5).\n\n{FILLER}\n\nSo I say again, “{TRUST}.”",
        "“Heaven and earth shall pass away, but my words shall not pass away” (Luke 21:33)",
        "“For God so loved the world, that he gave his only Son, that whoever believes in him” (John 3:16)",
        "He is our “Advocate” (John 14:16). Daniel saw the “abomination of desolation” (Daniel 11:31).",
        "See her talk, “Blessed Are the Pure in Heart,” of last May.",
        "“The Lord is my shepherd; I shall lack nothing” (Psalm 23:1)",
        "“not willing to make her a public example” (Matthew 1:19)",
        "“He emptied himself, taking the form of a servant” (Philippians 2:7)",
        "“I do not know what you mean,” she said, and at the end of the day she went up to the top of the hill.",
        "And it came to pass that the people of the land were glad. “What shall we do?” “It is a good thing.”",
        "",
    ],
)
def test_it_leaves_fair_writing_alone(bible, text):
    assert found(bible, text) == []


@pytest.mark.parametrize(
    ("written", "differences"),
    [
        (TRUST.replace("lean not", "lean"), [("", "not")]),
        (TRUST.replace("all thine", "all thine own"), [("own", "")]),
        (TRUST.replace("heart", "mind").replace("understanding", "wit"), [("mind", "heart"), ("wit", "understanding")]),
        (TRUST.replace("lean not", "not lean"), [("not lean", "lean not")]),
        (TRUST.replace("Trust", "Hope"), [("Hope", "Trust")]),
    ],
)
def test_a_misquotation_gives_the_differing_words_and_their_places(bible, written, differences):
    text = f"A first paragraph, with a 🙂.\n\n“{written}” (Proverbs 3:5)."
    (finding,) = check_text(bible, text).findings
    assert [(each.written, each.expected) for each in finding.differences] == differences
    assert all(text[each.start : each.end] == each.written for each in finding.differences)
    assert (finding.paragraph, text[finding.start : finding.end], finding.text) == (1, written, written)
    assert text[finding.cited_start : finding.cited_end] == finding.cited == finding.reference == "Proverbs 3:5"
    assert (finding.translation, finding.wording) == ("kjv", f"{TRUST}.")


@pytest.mark.parametrize(
    ("text", "findings"),
    [
        ("“Pride goeth before a fall” (Proverbs 16:18)", [("misquotation", "Prov.16.18")]),
        ("“God helps those who help themselves” (Proverbs 6:6)", [("misquotation", "Prov.6.6")]),
        (f"“{TRUST}” (Proverbs 3:5, WEB)", [("misquotation", "Prov.3.5")]),
        ("“Jesus wept” (John 11:36)", [("wrong-reference", "John.11.35")]),
        (f"“{TRUST}. {WAYS}” (Proverbs 3:5)", [("wrong-reference", "Prov.3.5-Prov.3.6")]),
        (f"“{MODERN}” (Philippians 3:6, NIV)", [("wrong-reference", "Phil.4.6")]),
        (f"We are in Proverbs 3.\n\nVerse 9 adds, “{WAYS}.”", [("wrong-reference", "Prov.3.6")]),
        (
            f"“{TRUST}” (John 3:16), and “{LOVED}” (Proverbs 3:5).",
            [("wrong-reference", "Prov.3.5"), ("wrong-reference", "John.3.16")],
        ),
        (
            f"“{TRUST.replace('heart', 'mind')}” (Psalm 3:5)",
            [("wrong-reference", "Prov.3.5"), ("misquotation", "Prov.3.5")],
        ),
        ("“In the beginning God created the heaven and the moon” (Gen. 1:1)", [("misquotation", "Gen.1.1")]),
        (f"“{LOVED}” (Hezekiah 3:16)", [("no-such-verse", "John.3.16")]),
        (f"“{LOVED}” (John 3:61)", [("no-such-verse", "John.3.16")]),
        ("Read Ruth 7:2, and Psalm 23:1-9.", [("no-such-verse", ""), ("no-such-verse", "")]),
    ],
)
def test_it_names_the_fault_and_the_right_passage(bible, text, findings):
    assert found(bible, text) == findings


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"“{MODERN}” (Philippians 4:6)", "wording-not-checked"),
        (f"“{TRUST.replace('heart', 'mind')}” (Proverbs 3:5 NIV)", "wording-not-checked"),
        (f"“{TRUST}” (Proverbs 3:5) (XYZ)", "wording-not-checked"),
        ("“Don’t fret or worry” (Philippians 4:6, The Message)", "wording-not-checked"),
        (f"“{LOVED.replace('begotten ', '')}” (John 3:16)\n\nQuotations are from the ESV.", "wording-not-checked"),
        (f"“{EAGLES}” (2 Nephi 12:2)", "not-in-library"),
    ],
)
def test_what_it_cannot_check_is_a_note(bible, text, kind):
    report = check_text(bible, text)
    assert (report.findings, [note.kind for note in report.notes]) == ((), [kind])


def test_the_rest_of_a_draft_sways_a_close_case(bible):
    close = "“You clothed me with skin and flesh, and knit me together with bones and sinews” (Job 10:11)"
    assert found(bible, close) == [("misquotation", "Job.10.11")]
    assert found(bible, "\n\n".join([*[f"“{MODERN}” (Philippians 4:6)"] * 8, close])) == []


def test_a_document_is_checked_by_its_blocks_and_footnotes(bible):
    draft = f"# Trust\n\n“{TRUST}.”[^1] “{LOVED}.”[^2]\n\n[^1]: John 3:16.\n[^2]: John 3:16; Jude 40 too. “{EAGLES}.”\n"
    document = parse_document(draft.encode(), "draft.md")
    wrong, lacking, uncited = check_document(bible, document).findings
    block = document.blocks[1]
    assert (wrong.kind, wrong.paragraph, block.text[wrong.start : wrong.end]) == ("wrong-reference", 1, TRUST)
    assert (lacking.note, block.notes[1][lacking.start : lacking.end]) == (1, "Jude 40")
    assert (uncited.note, uncited.passage) == (1, "Isa.40.31")


def test_parallels_names_and_books_with_one_wording(lds):
    plowshares = "“they shall beat their swords into plowshares, and their spears into pruninghooks”"
    assert found(lds, f"{plowshares} (2 Nephi 12:4)") == found(lds, f"{plowshares} (Micah 4:3)") == []
    (finding,) = check_text(lds, plowshares).findings
    assert {finding.passage, *finding.parallels} >= {"Isa.2.4", "Mic.4.3"}
    assert found(lds, "“Men are, that they may have joy” (2 Nephi 2:25)") == [("misquotation", "2Ne.2.25")]
    assert found(lds, "“We are in The Church of Jesus Christ of Latter-day Saints,” I said.") == []


def test_few_fair_quotations_from_the_bsb_are_called_wrong(bible):
    with gzip.open(shared("data/texts/bsb.tsv.gz"), "rt", encoding="utf-8") as file:
        verses = [line.split("\t") for line in file.read().splitlines()[1:]]
    tried = random.Random(0).sample([each for each in verses if hashed_split(each[0]) == "test"], 200)
    assert sum(bool(found(bible, f"“{text}” ({label(verse)})")) for verse, text in tried) <= 4


def test_it_checks_a_library_in_another_language(tmp_path):
    verses = {
        "Ps.23.1": "Der HERR ist mein Hirte; mir wird nichts mangeln.",
        "Ps.23.2": "Er weidet mich auf grüner Aue und führet mich zum frischen Wasser.",
    }
    api.build_library("luther", [write_table(tmp_path / "luther.tsv", verses)], encoder="none", home=tmp_path)
    library = api.open_library("luther", home=tmp_path, encoder="none")
    assert found(library, f"„{verses['Ps.23.2']}“ (Psalm 23:1)") == [("wrong-reference", "Ps.23.2")]
    assert found(library, "„Er weidet mich auf roter Aue“ (Psalm 23:2, LUTHER)") == [("misquotation", "Ps.23.2")]


def test_a_whole_chapter_in_one_paragraph(bible):
    psalm = " ".join(verse.text for verse in bible.show("Psalm 119", "kjv")[0].verses)
    assert found(bible, f"“{psalm}” (Psalm 119)") == []
    assert found(bible, f"“{psalm.replace('a lamp', 'a map')}” (Psalm 119)")[0][0] == "misquotation"


def test_threads_get_the_same_answers(bible):
    texts = [frame.format(TRUST, "Prov. 3:6") for frame in CITING]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: check_text(bible, text), texts)) == [check_text(bible, t) for t in texts]


PIECES = [*"“”\"'‘’[]()…>\n:—", "\n\n", " ", "[^1]", "[^1]: ", "John 3:16", "v. 2", "Ps 200", " he said ", LOVED, WAYS]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_any_text_gives_findings_that_point_into_it(bible, text):
    for finding in json.loads(json.dumps(check_text(bible, text).to_json()))["findings"]:
        assert text[finding["start"] : finding["end"]] == finding["text"] != ""

import gzip
import json
from contextlib import suppress

import pytest
from draft_fixture import GRIEF, WORRY, run, unzipped, word_file, zipped
from hypothesis import given
from hypothesis import strategies as st

from versewise.scripture import limits
from versewise.scripture.documents import parse_document, read_document, read_documents, scan_documents
from versewise.scripture.errors import InputError

COMPOUND = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)
NOTED = word_file(f'<w:p>{run(WORRY)}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>', footnote="Matt. 6:31")
ENTITY = '<!DOCTYPE d [<!ENTITY word "expanded">]>'


def folder_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def test_a_folder_as_people_keep_it(tmp_path):
    files = {
        "2020/Worry.DOCX": NOTED,
        "2020/~$orry.docx": b"\0owner",
        "w.txt": WORRY,
        "at_a_funeral.md.gz": gzip.compress(GRIEF.encode()),
        "more.jsonl": json.dumps({"id": "joy", "blocks": [{"text": "Rejoice.", "notes": ["Phil. 4:4"]}]}),
        "broken.jsonl": "{oops",
        "cut.docx": NOTED[:200],
        "old.pages/Index.zip": b"",
        "recording.mp3": b"ID3",
        ".DS_Store": b"\0",
        ".git/description": "Not a sermon.",
    }
    scan = scan_documents([folder_of(tmp_path / "sermons", files)])
    assert [(each.id, each.title, each.source) for each in scan.documents] == [
        ("2020/Worry.DOCX", "Worry", "sermons"),
        ("at_a_funeral.md.gz", "at a funeral", "sermons"),
        ("joy", "", "more"),
    ]
    assert scan.documents[2].blocks[0].citations[0].in_note
    reasons = {path.name: reason for path, reason in scan.skipped}
    expected = {"broken.jsonl": "line 1", "cut.docx": "cut off", "old.pages": "Export", "recording.mp3": "not a kind"}
    expected["w.txt"] = "is a copy of"  # the Word file has the same words, and its footnote too
    assert reasons.keys() == expected.keys()
    assert all(name in reasons[name] and cause in reasons[name] for name, cause in expected.items())
    with pytest.raises(InputError, match="cut off"):
        scan_documents([tmp_path / "sermons/cut.docx"])
    with pytest.raises(InputError, match=r"broken.jsonl, line 1"):
        read_documents([tmp_path / "sermons"])


def test_like_names_in_two_folders_stay_apart(tmp_path):
    folder_of(tmp_path, {"a/easter.txt": WORRY, "b/easter.txt": GRIEF})
    scan = scan_documents([tmp_path / "a", tmp_path / "b", tmp_path / "a"])
    assert ([each.id for each in scan.documents], scan.skipped) == (["easter.txt", "b/easter.txt"], [])


def test_a_folder_with_nothing_to_read_says_why(tmp_path):
    with pytest.raises(InputError, match=r"holds no document.*Name a folder of Word"):
        scan_documents([tmp_path])
    with pytest.raises(InputError, match=r"holds no document.*save it as .docx"):
        scan_documents([folder_of(tmp_path, {"a.doc": COMPOUND})])
    with pytest.raises(InputError, match=r"Did you mean .*a\.doc"):
        read_document(tmp_path / "a.docx")


def test_a_link_to_nothing_is_skipped(tmp_path):
    (tmp_path / "link.txt").symlink_to(tmp_path / "gone")
    scan = scan_documents([folder_of(tmp_path, {"a.txt": WORRY})])
    assert (len(scan.documents), [path.name for path, _ in scan.skipped]) == (1, ["link.txt"])


BAD = {
    "old.doc": (COMPOUND, "save it as .docx"),
    "renamed.docx": (COMPOUND, "old .doc format"),
    "locked.docx": (COMPOUND + "EncryptedPackage".encode("utf-16-le"), "password"),
    "locked.odt": (zipped({"content.xml": "?", "META-INF/manifest.xml": "<m:encryption-data/>"}), "password"),
    "rich.txt": (b"{\\rtf1 Amen}", "Rich Text"),
    "a.pages": (zipped({"Index/Document.iwa": ""}), "Export To > Word"),
    "a.gdoc": (b'{"doc_id": "1"}', "Download"),
    "sermons.zip": (zipped({"a.txt": WORRY}), "Unpack it"),
    "slides.pptx": (zipped(unzipped(NOTED) | {"word/document.xml": "<presentation/>"}), "slides"),
    "photo.png": (b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a kind"),
    "words.docx": (b"only words", "is no .docx file"),
    "empty.docx": (b"", "holds no text"),
    "blank.html": (b"<html><body> </body></html>", "holds no text"),
    "entity.docx": (zipped(unzipped(NOTED) | {"word/document.xml": f"{ENTITY}<document>&word;</document>"}), "entity"),
    "entity.html": (f"{ENTITY}<p>&word;".encode(), "entity"),
    "deep.html": (b"<p>\n" + b"<span>" * 3000 + b"word", "line 2: it is nested deeper"),
    "deep.md": (b"word\n\n" + b">" * 300 + b" word", "line 3: it is nested deeper"),
    "deep.docx": (word_file("<w:sdt>" * 300 + "</w:sdt>" * 300), "nested deeper"),
    "two.jsonl": (b'{"blocks": []}\n' * 2, "2 documents"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_file_that_cannot_be_read_says_what_to_do(name):
    data, advice = BAD[name]
    with pytest.raises(InputError, match=f"^{name}.*{advice}"):
        parse_document(data, name)


def test_the_limits_hold_for_content_too(monkeypatch):
    monkeypatch.setattr(limits, "FILE_SIZE", 5000)
    monkeypatch.setattr(limits, "UNPACKED_SIZE", 5000)
    for data in (b"a" * 6000, gzip.compress(b"a" * 6000), word_file(f"<w:p>{run('a' * 6000)}</w:p>")):
        with pytest.raises(InputError, match="limit"):
            parse_document(data, "large")


SIGNS = ["<p>", "<a href='#n'>1</a>", "<li id=n>", "<tr>", "<pre>", "<br>", "[1]", "[^1]", ": ", "^[", "]", "# ", "> "]
SIGNS += ["- ", "|", "---", "\n", "\n\n", " ", "John 3:16", "Word", "\x1c", "\u00ad", "\f"]


@given(st.lists(st.sampled_from(SIGNS) | st.text(max_size=3), max_size=25).map("".join))
def test_no_text_crashes_a_reader(text):
    for name in ("a.txt", "a.md", "a.html"):
        with suppress(InputError):
            for block in parse_document(text.encode(), name).blocks:
                assert block.text == " ".join(block.text.split())
                assert len(block.notes) == len(block.note_places)
                assert all(place <= len(block.text) for place in block.note_places)


@given(st.sampled_from(sorted(unzipped(NOTED))), st.integers(0, 400), st.integers(0, 60))
def test_no_damage_crashes_the_word_reader(part, start, length):
    parts = unzipped(NOTED)
    parts[part] = parts[part][:start] + parts[part][start + length :]
    try:
        assert parse_document(zipped(parts), "a.docx").blocks
    except InputError as error:
        assert str(error).startswith("a.docx")

"""Decoding, limits, and the guards on archives and XML."""

import gzip
import io
import zipfile

import pytest

from versewise.scripture import limits
from versewise.scripture.archives import Archive
from versewise.scripture.bibles import read_bible
from versewise.scripture.errors import InputError
from versewise.scripture.files import decode_text, read_bytes, read_table
from versewise.scripture.markup import line_of, parse_xml


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("text", ["Grüße, “all”\n", "В начале было Слово\n", "1:1 起初，神创造天地。\n"])
def test_unicode_with_a_bom_or_without(text, encoding):
    assert decode_text(text.replace("\n", "\r\n").encode(encoding), "f") == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Grüße\nschön ".encode() + b"\xff", "f, line 2: it is not UTF-8"),
        ("起初神创造天地".encode("gbk"), "encoding can't be told"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", "not plain text"),
        (b"one stray\0 byte", "not plain text"),
    ],
)
def test_what_would_be_garbled_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        decode_text(data, "f")


def test_a_spreadsheets_quotes_are_told_from_a_verses(tmp_path):
    def texts(*cells):
        (tmp_path / "t").write_text("".join(f"{n}\t{cell}\n" for n, cell in enumerate(cells)))
        return [text for _, (_, text) in read_table(tmp_path / "t", [("id",), ("text",)], 2)]

    assert texts('"a, b"', '"c, d"', '"e, f"', "g") == ["a, b", "c, d", "e, f", "g"]
    assert texts('"a, b"', "c, d", '"e, f"') == ['"a, b"', "c, d", '"e, f"']


def test_sizes_past_the_limits_are_refused(tmp_path, monkeypatch):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limits.FILE_SIZE + 1)
    with pytest.raises(InputError, match="limit of 256 MB"):
        read_bytes(tmp_path / "huge")
    monkeypatch.setattr(limits, "UNPACKED_SIZE", limits.MEGABYTE)
    half = b" " * (limits.MEGABYTE // 2 + 1)
    (tmp_path / "a.gz").write_bytes(gzip.compress(half) * 2)
    for name, members in {"b.zip": [half, half], "c.zip": [gzip.compress(half), gzip.compress(half + b" ")]}.items():
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, member in enumerate(members):
                archive.writestr(str(number), member)
    for name in ("a.gz", "b.zip", "c.zip"):
        with pytest.raises(InputError, match=f"{name} unpacks to more than the limit of 1 MB"):
            read_bible(tmp_path / name)


def test_a_zip_with_a_password_says_so():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("a", "text")
        archive.infolist()[0].flag_bits |= 1
    with pytest.raises(InputError, match="password"):
        Archive(data.getvalue(), "f").read("a")


def test_entities_are_never_expanded_or_fetched(tmp_path):
    (tmp_path / "private").write_text("private")
    for entity in ('"text"', f'SYSTEM "{(tmp_path / "private").as_uri()}"'):
        with pytest.raises(InputError, match="f, line 2: it declares an XML entity"):
            parse_xml(f"<!DOCTYPE a [\n<!ENTITY x {entity}>]><a>&x;</a>".encode(), "f")
    (tmp_path / "a.dtd").write_text('<!ENTITY x "fetched">')
    doctype = f'<!DOCTYPE a SYSTEM "{(tmp_path / "a.dtd").as_uri()}">'
    assert parse_xml(f"{doctype}<a>&nbsp;&amp;</a>".encode(), "f").text == "\xa0&"
    with pytest.raises(InputError, match="undefined entity"):
        parse_xml(f"{doctype}<a>&x;</a>".encode(), "f")


def test_xml_keeps_its_lines_its_encoding_and_its_depth_in_bounds():
    root = parse_xml('\n<?xml version="1.0" encoding="windows-1251"?><a>\n<b>Слово</b></a>'.encode("cp1251"), "f")
    assert (root[0].text, line_of(root[0])) == ("Слово", 3)
    with pytest.raises(InputError, match="nested deeper than the limit of 200"):
        parse_xml(b"<a>" * 1000, "f")

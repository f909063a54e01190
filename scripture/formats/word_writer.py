"""Writes a Word file, with real headings, lists and footnotes."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from html import escape
from urllib.parse import quote, unquote

from .prose import BULLET, INDENT, QUOTE, Paragraph, Piece, visible

MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"

_LEVELS = 9
_BULLETS, _NUMBERS = 1, 2
_HEADING_SIZES = (36, 30, 26, 24, 24, 24)
"""In half points."""
_SETTINGS = (
    '<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr><w:compat><w:compatSetting '
    'w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
)
_SEPARATORS = "".join(
    f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
    for number, kind in ((-1, "separator"), (0, "continuationSeparator"))
)
_AS_MARK = '<w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr>'


def write_word(paragraphs: Sequence[Paragraph]) -> bytes:
    writer = _Writer()
    body = "".join(map(writer.paragraph, paragraphs)) or "<w:p/>"
    contents = {
        "styles": _styles(),
        "settings": _SETTINGS,
        "numbering": writer.numbering(),
        "footnotes": writer.footnotes(),
    }
    kinds = {"document": "document.main"} | {name: name for name in contents}
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        + "".join(
            f'<Override PartName="/word/{n}.xml" ContentType="{CONTENT_TYPE.format(k)}"/>' for n, k in kinds.items()
        )
        + "</Types>",
        "_rels/.rels": _relations({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": _relations({name: f"{name}.xml" for name in contents}),
    }
    for name, content in ({"document": f"<w:body>{body}<w:sectPr/></w:body>"} | contents).items():
        parts[f"word/{name}.xml"] = f'<w:{name} xmlns:w="{MAIN}">{content}</w:{name}>'
    declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
    return zipped({name: (declaration + xml).encode() for name, xml in parts.items()})


def zipped(parts: Mapping[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def run_of(piece: Piece) -> str:
    linked = piece.link.lower().startswith(("http://", "https://", "mailto:"))
    style = '<w:rStyle w:val="Hyperlink"/>' * linked + "<w:b/>" * piece.bold + "<w:i/>" * piece.italic
    # Nothing else is made a link, but it was typed, so it stays.
    text = f"{piece.text} ({unquote(piece.link)})" if piece.link and piece.text and not linked else piece.text
    lines = [
        "<w:tab/>".join(f'<w:t xml:space="preserve">{escape(part)}</w:t>' for part in line.split("\t"))
        for line in visible(text).replace("\x1f", " ").splitlines()
    ]
    content = "<w:br/>".join(lines) + "<w:br/>" * text.endswith("\n")
    run = f"<w:r>{f'<w:rPr>{style}</w:rPr>' if style else ''}{content}</w:r>" if content else ""
    if not (linked and run):
        return run
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{at}"/></w:r>' for at in ("begin", "separate", "end"))
    address = escape(quote(piece.link, safe="%/:?#[]@!$&'()*+,;="))
    return (
        f'{begin}<w:r><w:instrText xml:space="preserve"> HYPERLINK "{address}" </w:instrText></w:r>{separate}{run}{end}'
    )


class _Writer:
    def __init__(self) -> None:
        self._notes: dict[Paragraph, int] = {}
        self._lists: list[tuple[int, int]] = []
        """The depth and the first number of each numbered list."""
        self._open: dict[int, int] = {}

    def paragraph(self, paragraph: Paragraph) -> str:
        style, numbering = "", ""
        if paragraph.marker in ("", QUOTE) or paragraph.level:
            style = f"Heading{min(paragraph.level, 6)}" if paragraph.level else "Quote" if paragraph.marker else ""
            self._open = {}
        else:
            style, numbering = "ListParagraph", self._item(paragraph.marker)
        properties = f'<w:pPr><w:pStyle w:val="{style}"/>{numbering}</w:pPr>' if style else ""
        return f"<w:p>{properties}{''.join(map(self._run, paragraph.pieces))}</w:p>"

    def _item(self, marker: str) -> str:
        depth, label = min(marker.count(INDENT), _LEVELS - 1), marker.strip()
        self._open = {level: each for level, each in self._open.items() if level < depth + (label != BULLET)}
        if label != BULLET and depth not in self._open:
            self._lists.append((depth, int(label[:-1])))
            self._open[depth] = _NUMBERS + len(self._lists)
        return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{self._open.get(depth, _BULLETS)}"/></w:numPr>'

    def _run(self, piece: Piece) -> str:
        if not piece.note:
            return run_of(piece)
        if piece.note in self._notes:  # Word gives a footnote one mark only
            return f"<w:r>{_AS_MARK}<w:t>{self._notes[piece.note]}</w:t></w:r>"
        number = self._notes[piece.note] = len(self._notes) + 1
        return f'<w:r>{_AS_MARK}<w:footnoteReference w:id="{number}"/></w:r>'

    def footnotes(self) -> str:
        return _SEPARATORS + "".join(
            f'<w:footnote w:id="{number}"><w:p><w:pPr><w:pStyle w:val="FootnoteText"/></w:pPr>'
            f"<w:r>{_AS_MARK}<w:footnoteRef/></w:r>{''.join(map(run_of, (Piece(' '), *note.pieces)))}"
            "</w:p></w:footnote>"
            for note, number in self._notes.items()
        )

    def numbering(self) -> str:
        schemes = "".join(
            f'<w:abstractNum w:abstractNumId="{scheme}">'
            + "".join(
                f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
                f'<w:lvlText w:val="{label.format(depth + 1)}"/>'
                f'<w:pPr><w:ind w:left="{720 * (depth + 1)}" w:hanging="360"/></w:pPr></w:lvl>'
                for depth in range(_LEVELS)
            )
            + "</w:abstractNum>"
            for scheme, form, label in ((_BULLETS, "bullet", "•"), (_NUMBERS, "decimal", "%{}."))
        )
        lists = "".join(
            f'<w:num w:numId="{number}"><w:abstractNumId w:val="{_NUMBERS}"/>'
            f'<w:lvlOverride w:ilvl="{depth}"><w:startOverride w:val="{first}"/></w:lvlOverride></w:num>'
            for number, (depth, first) in enumerate(self._lists, _NUMBERS + 1)
        )
        return f'{schemes}<w:num w:numId="{_BULLETS}"><w:abstractNumId w:val="{_BULLETS}"/></w:num>{lists}'


def _relations(targets: Mapping[str, str]) -> str:
    relations = "".join(
        f'<Relationship Id="rId{number}" Type="{RELATION}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{relations}</Relationships>'


def _style(name: str, letters: str = "", paragraph: str | None = None) -> str:
    based = "" if paragraph is None else f'<w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>{paragraph}</w:pPr>'
    return (
        f'<w:style w:type="{"paragraph" if based else "character"}" w:styleId="{name.title().replace(" ", "")}">'
        f'<w:name w:val="{name}"/>{based}<w:rPr>{letters}</w:rPr></w:style>'
    )


def _styles() -> str:
    heading = '<w:keepNext/><w:spacing w:before="360" w:after="120"/><w:outlineLvl w:val="{}"/>'
    styles = [
        '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Georgia" w:hAnsi="Georgia"/><w:sz w:val="24"/></w:rPr>'
        '</w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:after="160" w:line="288" w:lineRule="auto"/></w:pPr>'
        '</w:pPrDefault></w:docDefaults><w:style w:type="paragraph" w:default="1" w:styleId="Normal">'
        '<w:name w:val="Normal"/><w:qFormat/></w:style>',
        *(
            _style(f"heading {level + 1}", f'<w:b/><w:sz w:val="{size}"/>', heading.format(level))
            for level, size in enumerate(_HEADING_SIZES)
        ),
        _style("Quote", paragraph='<w:ind w:left="720" w:right="720"/>'),
        _style("List Paragraph", paragraph="<w:contextualSpacing/>"),
        _style("footnote text", '<w:sz w:val="20"/>', '<w:spacing w:after="40" w:line="240" w:lineRule="auto"/>'),
        _style("footnote reference", '<w:vertAlign w:val="superscript"/>'),
        _style("Hyperlink", '<w:color w:val="0563C1"/><w:u w:val="single"/>'),
    ]
    return "".join(styles)

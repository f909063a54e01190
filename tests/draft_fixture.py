"""Small documents, made by other writers than ours, or spelled out as their programs save them."""

import io
import zipfile

import docx

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

WORRY = "I am anxious about tomorrow, and worry about what we will eat and drink and what we will wear."
FORGIVING = "My brother has sinned against me many times, and I wonder how often I have to forgive him."
GRIEF = "Her husband died last winter, and she mourns and weeps for him, and longs for the resurrection."
DRAFT = f"# Three troubles\n\n{WORRY}\n\n## Brothers\n\n{FORGIVING}\n\n{GRIEF}\n"


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def opened(data):
    return docx.Document(io.BytesIO(data))


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_file(body, space=W, **notes):
    """`notes` gives the text of the `footnote` or the `endnote` whose id is 2."""

    def relations(targets):
        items = (f'<Relationship Id="{kind}" Type="{RELATION}/{kind}" Target="{to}"/>' for kind, to in targets.items())
        package = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{package}">{"".join(items)}</Relationships>'

    parts = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="xml" ContentType="application/xml"/><Override PartName="/word/document.xml" ContentType='
        '"application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
        "_rels/.rels": relations({"officeDocument": "/word/document.xml"}),
        "word/_rels/document.xml.rels": relations({f"{kind}s": f"{kind}s.xml" for kind in notes}),
        "word/document.xml": f'<w:document xmlns:w="{space}" xmlns:mc="urn:mc"><w:body>{body}</w:body></w:document>',
    }
    for kind, text in notes.items():
        note = f'<w:{kind} w:id="2"><w:p><w:r><w:{kind}Ref/></w:r>{run(text)}</w:p></w:{kind}>'
        parts[f"word/{kind}s.xml"] = f'<w:{kind}s xmlns:w="{space}">{note}</w:{kind}s>'
    return zipped(parts)


def outline(document):
    """Each block's text, after `#` or its marker."""
    return [" ".join(filter(None, ["#" * block.level, block.marker, block.text])) for block in document.blocks]


def cited(block):
    return [(citation.passage, citation.in_note) for citation in block.citations]


def anchored(data):
    """The text of each comment, with the words that it is anchored on, as python-docx reads them."""
    document, words, open_now = opened(data), {}, set()
    for node in document.element.body.iter():
        name, number = node.tag.rpartition("}")[2], node.get(f"{{{W}}}id")
        if name == "commentRangeStart":
            open_now.add(number)
        elif name == "commentRangeEnd":
            open_now.remove(number)
        elif name == "t":
            words |= {each: words.get(each, "") + node.text for each in open_now}
    references = [each.get(f"{{{W}}}id") for each in document.element.body.iter(f"{{{W}}}commentReference")]
    assert sorted(references) == sorted(str(each.comment_id) for each in document.comments)
    return [(each.text, words.get(str(each.comment_id), "")) for each in document.comments]

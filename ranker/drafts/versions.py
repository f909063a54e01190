"""Reads the marks that say whose wording a quotation has: (NIV), "King James Version", "my translation"."""

import re

_NAMES = {
    "NKJV": "New King James",
    "KJV": "King James|Authori[sz]ed Version|AV|KJB",
    "NASB": "New American Standard",
    "ASV": "American Standard",
    "WEB": "World English Bible",
    "NIV": "New International",
    "ESV": "English Standard",
    "NLT": "New Living",
    "NRSV": "New Revised Standard",
    "RSV": "Revised Standard",
    "RV": "Revised Version",
    "CSB": "Christian Standard",
    "BSB": "Berean Standard|Berean Study",
    "MSG": "The Message",
    "AMP": "Amplified",
    "TLB": "Living Bible",
    "GNT": "Good News (?:Bible|Translation)",
    "NJB": "Jerusalem Bible",
    "NEB": "New English Bible",
    "DRA": "Douay",
    "JST": "Joseph Smith Translation|Inspired Version",
    "LXX": "Septuagint",
    "paraphrase": r"[Pp]araphrased?|(?:[Mm]y|[Aa]uthor['’]s)(?: own)? (?:translation|rendering)|[Aa]dapted",
}
_LETTERS = (
    "NIrV|TNIV|NIVUK|NRSVue|NRSVCE|RSVCE|HCSB|NET|NAB|NABRE|CEV|CEB|GNB|TEV|REB|NCV|ERV|YLT|LSB|LEB|MEV|ISV|TPT|"
    "AMPC|JPS|NJPS|CJB|NWT|NVI|RVR|LBLA"
)
_KNOWN = re.compile(
    "|".join([*(rf"\b(?P<{short}>{short}|{long})\d*\b" for short, long in _NAMES.items()), rf"\b({_LETTERS})\d*\b"])
)
_ANY_LETTERS = re.compile(r"[\s,;)]*[(\[]?\s*([A-Z]{2,6}\d*|[a-z]{2,3}[vb]|nlt|msg)\s*(?:[)\],;.]|$)")
_DECLARED = re.compile(r"(?i:\b(?:quotations|quotes|scriptures?|verses)\b[^.]{0,80}\b(?:are|is|taken)\b[^.]{0,20}from)")


def version_in(words: str) -> str:
    """The short name of the first translation that `words` name, if any."""
    found = _KNOWN.search(words)
    return (found.lastgroup or found[found.lastindex or 0]) if found else ""


def version_after(words: str) -> str:
    """The mark that follows a reference or a quotation. There, any few capitals by themselves are one."""
    words = re.split(r"[“\"\n]|[.!?]\s+(?![(\[])|[)\]](?![\s,.]*[(\[])", words, maxsplit=1)[0]
    letters = _ANY_LETTERS.match(words)
    return version_in(words) or (version_in(letters[1].upper()) or letters[1].upper() if letters else "")


def declared_version(text: str) -> str:
    """From a notice such as "Scripture quotations are from the ESV"."""
    notices = (
        text[found.end() : found.end() + 80]
        for found in _DECLARED.finditer(text)
        if not re.search(r"\bmarked\b", found[0])
    )
    return next(filter(None, map(version_in, notices)), "")

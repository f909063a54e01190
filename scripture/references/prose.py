"""Tells a reference from ordinary prose that looks like one: "she is 2", "Mark 5 was late", "At 10:30"."""

import re

from ..books import name_key
from .names import Name


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Short forms that are everyday words, in one of the five languages.
_SHORT_WORDS = _words(
    "is am so re de la le es est ho mi na ne da mr mar jam pro sal joe jon dc hes ri ga je cant mat numb philip at "
    "he hi ha et ed off si os ag ml ab jr jo ph ep sf nb ac act ct cl gl js mc za sb sg ti tt fm rs pr ec man bar sir "
    "bel sus lao eno oda od jub sos lament mich zac sant esa eth jac moron ob nm ws tb lm hg rt pd jd lub "
    "psalter phi sol "
    "1s 2s 1r 2r 1p 2p 1m 2m 1re 2re 1king 2king nam amo ap fil tit wis dag esg"
)
_BEFORE_A_TIME = _words("at am so is ab off")
# Longer names that are everyday words, and with them the names of people.
_EVERYDAY = _words("job mark acts numbers judges song revelation revelations ether proverb wisdom ex rev col gal gen")
_OTHER_MEANINGS = (_EVERYDAY - {"revelation", "ex", "rev", "col", "gal", "gen"}) | _words(
    "john luke matthew james jude ruth esther ezra daniel dan joel amos jonah micah titus joshua josh phil jacob alma "
    "moses abraham enos omni mormon judith enoch susanna tobias jean marc luc juan lucas marcos mateo santiago tiago "
    "joao jacques markus lukas johannes jakob jonas ester tito judas rut richter odes nombres atos matt"
)
_TIMES = r"[ap]\.?m\b|o[’']clock|uhr\b|h\b|in the (?:morning|afternoon|evening)|sharp\b|(?:a|à|às) \d\d?[:h]"
_COUNTED = re.compile(
    rf"[^\S\n]?(?:[%°€$/]|[.,]\d{{3}}\b(?<=0)|{_TIMES}|-?(?:(?:year|month|week|day|hour|minute|second|time|dollar|pound|"
    r"euro|cent|mile|point|thing|reason|way|other|page|kid|friend|student|disciple|son|daughter)s?|people|percent|men|"
    r"women|children|centuries|more|million|thousand|hundred|feet|km|kg|of (?:us|them|you|which|whom))\b)"
)
_CUE = re.compile(
    r"(?:[(\[;]|\b(?:in|see|also|cf|cp|comp|compare|read|reading|reads|study|studying|from|of|on|per|vgl|siehe|en|em|"
    r"dans|voir|ver|véase|e\.g|i\.e|esp|especially|throughout|turn to|according to|open to|text|lesson)"
    r"\b[.,:]{0,2})\s*$",
    re.I,
)
_HANDED = re.compile(r"\b(?:gave|gives?|given|told|paid|owes?d?|sent|lent|met|called|asked|beat|bought|handed) $", re.I)
_NEXT_WORD = re.compile(r"[^\S\n]{1,3}([a-zà-ÿ]+)(?: ([a-z]+))?")
# What follows the name of a chapter, and seldom a person and a number.
_READS_ON = _words(
    "and or where when which that in for as with to we he it i you there about the but also then says say said tells "
    "tell teaches teach reads records describes shows gives speaks begins opens ends closes contains reminds explains "
    "recounts lists presents states declares promises warns calls offers makes provides reveals deals relates "
    "reports continues concludes mentions refers depicts narrates introduces includes suggests indicates illustrates "
    "focuses emphasizes has sets puts asks und y e et sagt dice diz dit"
)
_OF_A_TEXT = _words("a an the one about where my our often perhaps full written read among not so")
_CLOCK = re.compile(r"(?:[01]?\d|2[0-4])[:.][0-5]\d(?!\d)")
_TIME = re.compile(rf"\s?(?:{_TIMES})", re.I)
_SUFFIX, _RUNS_ON = re.compile(r"(?!ff?\b)[^\W\d章]"), re.compile(r"[.,]? [^\W\d]")
_MORE_NUMBERS = re.compile(r"(?:(?:[-–]|,? and |, | to | or )\d{1,3}\b){1,9}")
_CUE_REACH = 16


def is_counted(text: str, end: int) -> bool:
    """Whether the number that ends here counts something, or tells the time."""
    return bool(_COUNTED.match(text, end))


def has_cue(text: str, start: int) -> bool:
    """Whether what comes before leads a reader to expect a reference: a bracket, "see", "in"."""
    return bool(_CUE.search(text, max(0, start - _CUE_REACH), start))


def reads_on(text: str, end: int) -> bool:
    """Whether the sentence goes on from here as it would after a reference."""
    after = _NEXT_WORD.match(text, end)
    if not after or after[1] in _READS_ON or f"{after[1]}s" in _READS_ON:
        return True
    return after[1] in ("is", "was", "are", "were") and after[2] in _OF_A_TEXT


def has_other_meaning(name: Name) -> bool:
    return name_key(name.text) in _OTHER_MEANINGS or name_key(name.text) in _SHORT_WORDS


def is_reference(text: str, name: Name, number: int, end: int, has_verse: bool) -> bool:
    """Whether a name, and the chapter (from `number`) and perhaps verse that end at `end`, are meant as a reference."""
    key, capital = name_key(name.text), not name.text.islower()
    if key in _SHORT_WORDS and name.text[-1] not in "óé":
        return capital and _is_short_reference(text, name, number, end, has_verse)
    if has_verse:
        if _TIME.match(text, end) and _CLOCK.fullmatch(text, number, end):
            return False
        if key in _OTHER_MEANINGS and _CLOCK.fullmatch(text, number, end) and "." in text[number:end]:  # Dan 9.30
            return name.gap == "." or reads_on(text, end) or has_cue(text, name.start)
        return capital or key not in _EVERYDAY or ":" in text[number:end] or _alone(text, name, end)
    if "\n" in name.gap or is_counted(text, end) or _SUFFIX.match(text, end):
        return False
    if _alone(text, name, end):
        return True
    if not capital and (len(key) < 3 or key in _EVERYDAY):
        return False
    if key not in _OTHER_MEANINGS:
        return True
    if _HANDED.search(text, max(0, name.start - _CUE_REACH), name.start):
        return False
    more = _MORE_NUMBERS.match(text, end)
    return reads_on(text, more.end() if more else end) or has_cue(text, name.start)


def _is_short_reference(text: str, name: Name, number: int, end: int, has_verse: bool) -> bool:
    if not has_verse:
        closed = text[end : end + 1] in (")", "]", ";", "–", "-", ",")
        is_id = name.gap == "." or (name.text in ("DC", "OD") and _alone(text, name, end))
        return is_id or (closed and has_cue(text, name.start) and name.text != "At")
    if is_counted(text, end):
        return False
    is_time_or_date = _CLOCK.fullmatch(text, number, end) or "." in text[number:end]
    if name_key(name.text) not in _BEFORE_A_TIME or "." in name.gap or not is_time_or_date:
        return True
    runs_on = _RUNS_ON.match(text, end)
    if name.text == "At":
        return not runs_on and text[max(0, name.start - 2) : name.start].strip()[-1:] in ("(", "[", ";")
    return not runs_on or has_cue(text, name.start)


def _alone(text: str, name: Name, end: int) -> bool:
    """Whether the text is little but the reference, as in a search box."""
    return name.start < 4 and len(text) - end < 12 and not re.search(r"[^\W\d]", text[: name.start] + text[end:])

"""Splits text into words, and carries archaic English into today's."""

import re
import unicodedata
from functools import cache
from pathlib import Path

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
QUOTED = re.compile(r"“[^”]*(?:”|$)|\"[^\"]*\"")
_LETTERS = re.compile(r"\b[A-Za-z]+\b")
_ART = re.compile(r"\b(?:(?<=thou )|(?<=who )|(?<=which ))art\b|\bart(?= thou\b)", re.I)
_ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d]")
_THESIS_WORD = re.compile(r"\d+:\d+|[^\W_]+")

STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """i me my myself we our ours ourselves you your yours yourself yourselves he him his himself she her hers
        herself it its itself they them their theirs themselves what which who whom this that these those am is are
        was were be been being have has had having do does did doing a an the and but if or because as until while
        of at by for with about against between into through during before after above below to from up down in out
        on off over under again further then once here there when where why how all any both each few more most other
        some such no nor not only own same so than too very s t can will just don should now d ll m o re ve y ain
        aren couldn didn doesn hadn hasn haven isn ma mightn mustn needn shan shouldn wasn weren won wouldn""",
    )
)
"""The words of NLTK's English list, which can't be had from NLTK without a download."""

MODERN_STOP_WORDS = (STOP_WORDS - {"won"}) | {"shall", "would", "could", "also", "upon", "us", "may", "cannot"}
THESIS_STOP_WORDS = STOP_WORDS | {"com", "edu", "org", "net"}

IRREGULAR = dict(
    re.findall(
        r"(\w+):(\w+)",
        """arose:arise arisen:arise ate:eat eaten:eat became:become began:begin begun:begin beheld:behold blew:blow
        bore:bear borne:bear bought:buy bound:bind broke:break broken:break brought:bring built:build burnt:burn
        came:come caught:catch children:child chose:choose chosen:choose clung:cling dealt:deal died:die dying:die
        drank:drink drew:draw drawn:draw drove:drive driven:drive dug:dig dwelt:dwell fed:feed feet:foot fell:fall
        fallen:fall felt:feel fled:flee flew:fly forgave:forgive forgiven:forgive forgot:forget forgotten:forget
        forsook:forsake forsaken:forsake fought:fight found:find gave:give given:give goes:go gone:go got:get
        grew:grow grown:grow heard:hear held:hold hid:hide hidden:hide hung:hang kept:keep knelt:kneel knew:know
        known:know laid:lay led:lead lost:lose made:make meant:mean men:man met:meet overcame:overcome oxen:ox
        paid:pay ran:run risen:rise rode:ride said:say sang:sing sung:sing sat:sit saw:see seen:see sent:send
        shook:shake shaken:shake shone:shine shown:show slain:slay slew:slay slept:sleep smote:smite smitten:smite
        sold:sell sought:seek sown:sow spent:spend spoke:speak spoken:speak stole:steal stolen:steal stood:stand
        struck:strike swore:swear sworn:swear taught:teach teeth:tooth thieves:thief threw:throw thrown:throw
        told:tell took:take taken:take tore:tear torn:tear understood:understand went:go wept:weep wives:wife
        woke:wake women:woman wore:wear worn:wear wrote:write written:write loaves:loaf wolves:wolf calves:calf""",
    )
)
"""Forms that a stemmer can't join to their word."""


@cache
def _modern_forms() -> dict[str, str]:
    lines = Path(__file__).with_name("archaic.tsv").read_text("utf-8").splitlines()[1:]
    return {old: modern for old, _, modern in (line.partition("\t") for line in lines)}


@cache
def _lower_forms() -> dict[str, str]:
    return {old: modern.lower() for old, modern in _modern_forms().items()}


def modernize(text: str) -> str:
    """`text` with today's word for each archaic or British one: `thou lovest Jehovah` is `you love Lord`."""
    forms = _modern_forms()
    return _LETTERS.sub(lambda word: forms.get(word[0].lower(), word[0]), _ART.sub("are", text))


def _folded(text: str) -> str:
    text = text.casefold()
    if text.isascii():
        return text
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("æ", "ae")))
    return unicodedata.normalize("NFC", bare)


def modern_words(text: str) -> list[str]:
    """The lower-case words of `text` in today's English, without accents, `'s` or `n't`."""
    folded = _folded(text).replace("’", "'")
    words = WORD.findall(_ART.sub("are", folded) if "art" in folded else folded)
    forms = _lower_forms()
    modern: list[str] = [forms.get(word) or word for word in words]
    if "'" not in folded:
        return modern
    return ["not" if word.endswith("n't") else word.partition("'")[0] for word in modern]


def thesis_words(text: str) -> list[str]:
    """Words as in Mathias (2019, §4.1): lower case, split at punctuation, with numbers and `23:2` kept."""
    return _THESIS_WORD.findall(text.lower())

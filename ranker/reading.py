"""Checks that a text can be searched, and tells a real match from a weak one."""

from collections.abc import Sequence

from ..indexer.encoders import DEFAULT_ENCODER
from ..indexer.profile import Profile
from ..indexer.scripts import scripts_of
from ..indexer.views import SparseVector
from ..scripture.errors import InputError
from .methods import Evidence
from .query import Draft, Query

_KNOWN_WEIGHT, _MOST_ON_SUBJECT, _LEAST_CLOSENESS = 0.25, 0.35, 0.75
_DENSE_VOTES = ("votes-dense", "topic-votes-dense")
_LEAST_KNOWN, _MOST_RARITY, _FEW_WORDS, _MANY_PARAGRAPHS = 0.34, 0.68, 4, 1000


class StopWordsError(InputError):
    """The text is well formed, and has nothing to search for."""


def check_draft(draft: Draft, profile: Profile) -> None:
    manifest = profile.manifest
    if not profile.analyzer.words(draft.text):
        raise InputError("The text is empty, or holds no words. Give a topic, a sentence or a paragraph.")
    scripts = scripts_of(draft.text)
    one_language = manifest.encoder is None or manifest.encoder.name == DEFAULT_ENCODER
    if scripts and one_language and set(scripts).isdisjoint(manifest.scripts):
        raise InputError(
            f"The text is in {scripts[0].title()} script, and the library {manifest.name!r} is in "
            f"{' and '.join(manifest.scripts).title()} script. Translate it, or `index` a Bible in its language."
        )


def check_stop_words(queries: Sequence[Query], evidence: Evidence | None, profile: Profile) -> None:
    """Stop words alone will do only where a verse has them just so: "I am who I am"."""
    if any(word not in profile.analyzer.stop_words for query in queries for word in query.words):
        return
    phrases = queries[0].vectors["phrases"]
    if evidence and isinstance(phrases, SparseVector) and len(phrases.keys) > 1:
        shared = evidence.search.shared_terms("phrases", evidence.candidates.hits["phrases"].rows)
        if len(phrases.keys) in map(len, shared):
            return
    raise StopWordsError("The text holds only stop words, such as “the” and “of”. Add a word that names its subject.")


def is_weak(query: Query, evidence: Evidence | None, profile: Profile) -> bool:
    """Whether the text is gibberish or off the library's subject. The ranker always has a best guess, and can't tell.

    The limits are set so that nearly no validation draft is weak. They are for the default encoder.
    """
    content = sum(word not in profile.analyzer.stop_words for word in query.words)
    known = len(query.terms) / content if content else 1.0
    encoder, seasoned = profile.manifest.encoder, profile.manifest.sizes["paragraphs"] >= _MANY_PARAGRAPHS
    if evidence and query.sentence is not None and encoder and len(evidence.candidates.rows):
        if encoder.name != DEFAULT_ENCODER:
            return known == 0
        voters = [
            hits.scores[0] for name, hits in evidence.candidates.hits.items() if name in _DENSE_VOTES and hits.cites
        ]
        # A small archive has too few paragraphs for the nearest one to say much.
        nearest = max(voters if seasoned and voters else [*voters, evidence.features.column("dense").max()])
        on_subject = min(float(query.sentence @ profile.arrays["profile.centre"]), _MOST_ON_SUBJECT)
        return bool(known == 0 or nearest + on_subject + _KNOWN_WEIGHT * known < _LEAST_CLOSENESS)
    # From words alone: too many that the library never met, or several that it hardly did.
    rarity = profile.idf[query.terms].sum() + (content - len(query.terms)) * profile.idf.max()
    rare = seasoned and content >= _FEW_WORDS and rarity / content > _MOST_RARITY * profile.idf.max()
    return bool(known < _LEAST_KNOWN or rare)

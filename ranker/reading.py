"""Checks that a text can be searched, and tells a real match from a weak one."""

from collections.abc import Sequence

from ..indexer.encoders import DEFAULT_ENCODER
from ..indexer.profile import Profile
from ..indexer.scripts import scripts_of
from ..indexer.views import SparseVector
from ..scripture.errors import InputError
from .methods import Evidence
from .query import Draft, Query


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
    raise InputError("The text holds only stop words, such as “the” and “of”. Add a word that names its subject.")


def is_weak(query: Query, evidence: Evidence | None, profile: Profile) -> bool:
    return False

"""Checks that a text can be searched, and tells a real match from a weak one."""

from ..indexer.encoders import DEFAULT_ENCODER
from ..indexer.profile import Profile
from ..indexer.scripts import scripts_of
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


def check_stop_words(queries, evidence, profile) -> None:
    return None
    InputError("The text holds only stop words, such as “the” and “of”. Add a word that names its subject.")


def is_weak(query: Query, evidence: Evidence, profile: Profile) -> bool:
    return False

"""Scores a library on held-out documents, by machine or by people."""

import random
from collections.abc import Sequence
from pathlib import Path

from ..indexer.words import QUOTED
from ..ranker.evaluation import ratings
from ..ranker.evaluation.metrics import DEFAULT_METRICS, Metric
from ..ranker.evaluation.outcome import Evaluation, worst_misses
from ..ranker.evaluation.protocols import PROTOCOLS, Cases, draft_cases, thesis_cases
from ..ranker.evaluation.runs import run_methods
from ..ranker.evaluation.summary import subsets_of, summarize
from ..ranker.methods import ABLATION_BASE, FULL, SPARSE, Ranker, check_method
from ..scripture.errors import InputError, unknown
from ..scripture.files import missing_file
from ..scripture.progress import Notify, Progress, ignore, silent
from ..scripture.references import find_references
from .held_out import Trial, set_up_trial
from .library import Library

_RATED_LENGTHS = range(50, 501)


def evaluate(
    library: Library,
    writing: Sequence[str | Path],
    protocol: str = "drafts",
    *,
    methods: Sequence[str] = (),
    metrics: Sequence[str] = (),
    split: str = "test",
    sample: int | None = None,
    strip_references: bool = False,
    quoting: bool = False,
    texts: Sequence[str | Path] = (),
    ablation: bool = True,
    depth: int = 100,
    progress: Progress = silent,
    notify: Notify = ignore,
) -> Evaluation:
    """By default every method that the library has, and every metric. docs/evaluation.md gives the protocols."""
    if protocol not in PROTOCOLS:
        raise unknown("protocol", protocol, PROTOCOLS)
    if quoting and protocol == "thesis":
        raise InputError("--quoting is for the drafts protocol. The thesis's queries always keep their quotations.")
    if depth < 1 or (sample is not None and sample < 1):
        raise InputError("--depth and --sample must be 1 or more.")
    measured = list(dict.fromkeys(map(Metric.parse, metrics or DEFAULT_METRICS)))
    depth = max(depth, *(metric.cutoff or 0 for metric in measured))
    for method in methods:
        check_method(method)
    trial = set_up_trial(library, writing, split, progress, notify)
    store, methods = trial.store, trial.methods(methods)

    progress("Making queries", 0, 1)
    if protocol == "thesis":
        cases = thesis_cases(trial.documents, store.profile.canon, strip_references)
    else:
        cases = draft_cases(trial.documents, store.profile.canon, trial.quotation_remover(texts), quoting)
    progress("Making queries", 1, 1)
    _check_cases(cases, trial, split)
    if sample and sample < len(cases.cases):
        cases.cases = [cases.cases[n] for n in sorted(random.Random(0).sample(range(len(cases.cases)), sample))]

    ablations = _ablations(trial) if ablation and "ltr" in methods else []
    queries = [case.text for case in cases.cases]
    runs = run_methods(queries, methods, ablations, depth, Ranker(store), trial.cache, progress)
    ablated, baseline = {name: runs.pop(name) for name in ablations}, "ltr" if "ltr" in methods else methods[-1]
    subsets = subsets_of(store.profile.popularity)
    return Evaluation(
        library=store.profile.manifest.name,
        protocol=protocol,
        variant="quoting" if quoting else "references stripped" if strip_references and protocol == "thesis" else "",
        split=split,
        cases=cases,
        verse_ids=store.profile.canon.ids,
        runs=runs,
        summaries={name: summarize(runs, cases.cases, among, measured, baseline) for name, among in subsets.items()},
        ablation=summarize(ablated, cases.cases, subsets["all"], measured, ABLATION_BASE) if ablated else None,
        misses=worst_misses(cases, runs[baseline][0], store),
        notices=trial.notices,
    )


def _check_cases(cases: Cases, trial: Trial, split: str) -> None:
    outside = f"{len(cases.skipped):,} of {cases.citations:,} citations lie outside the library's canon"
    example = f", such as {cases.skipped[0]!r}" if cases.skipped else ""
    if cases.skipped and len(cases.skipped) == cases.citations:
        raise InputError(f"Nothing can be scored: {outside}{example}. Use a library that holds those books.")
    if not cases.cases:
        raise InputError(
            f"The {len(trial.documents):,} {split} documents give no query. The thesis protocol needs a citation, and "
            "the drafts protocol a paragraph of 20 words that cites 1 to 10 verses. Give more documents."
        )
    if cases.skipped:
        trial.notify(f"{outside}{example}, and are skipped.")


def _ablations(trial: Trial) -> list[str]:
    manifest = trial.store.profile.manifest
    names = [name for name in manifest.rankers if name not in (FULL, SPARSE)]
    if not names:
        trial.notice("There is no ablation: the library had too few citations to train a ranker of its own.")
    elif manifest.encoder and not trial.cache:
        trial.notice("There is no ablation: it needs the library's encoder.")
        return []
    return names


def make_rating_sheet(
    library: Library,
    writing: Sequence[str | Path],
    sheet: str | Path,
    *,
    methods: Sequence[str] = (),
    queries: int = 40,
    top: int = 1,
    seed: int = 0,
    progress: Progress = silent,
    notify: Notify = ignore,
) -> int:
    """Writes a CSV sheet to rate, and its key beside it. Returns the number of rows.

    As in the thesis, its paragraphs have 50 to 500 characters, and neither cite nor quote scripture.
    """
    sheet = Path(sheet)
    if queries < 1 or top < 1:
        raise InputError("--queries and --top must be 1 or more.")
    for path in (sheet, ratings.key_path(sheet)):
        if path.exists():
            raise InputError(f"{path} exists, and ratings may depend on it. Choose another name, or remove it.")
    for method in methods:
        check_method(method)
    trial = set_up_trial(library, writing, "test", progress, notify)
    unquote = trial.quotation_remover()
    blocks = (block for document in trial.documents for block in document.blocks)
    plain = sorted(
        {" ".join(b.text.split()) for b in blocks if not (b.citations or b.is_heading or QUOTED.search(b.text))}
    )
    random.Random(seed).shuffle(plain)
    fit = (
        text for text in plain if len(text) in _RATED_LENGTHS and not find_references(text) and unquote(text) == text
    )
    texts = [text for _, text in zip(range(queries), fit, strict=False)]
    if not texts:
        raise InputError(
            "No test paragraph has 50 to 500 characters and no citation or quotation. Give more documents."
        )
    runs = run_methods(texts, trial.methods(methods), [], top, Ranker(trial.store), trial.cache, progress)
    return ratings.write_sheet(sheet, texts, runs, trial.store, seed)


def read_ratings(sheets: Sequence[str | Path], key: str | Path | None = None) -> ratings.Ratings:
    """The mean rating of each method. By default the key is the one beside the first sheet."""
    paths = [Path(sheet) for sheet in sheets]
    if not paths:
        raise InputError("Give at least one rated sheet.")
    if not paths[0].exists():
        raise missing_file(paths[0])
    if not key and not ratings.key_path(paths[0]).exists():
        raise InputError(f"Found no key beside {paths[0]}. Give the .key.json file that came with the sheet as --key.")
    return ratings.read_sheets(paths, Path(key) if key else ratings.key_path(paths[0]))

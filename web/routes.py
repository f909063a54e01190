"""The table of routes: what each takes and gives, and from what size its work is long."""

import math
from dataclasses import dataclass
from typing import Any

from ..api.annotating import Placing
from ..api.checking import Report
from ..api.relating import Related
from ..api.results import Recommendation
from ..api.word_study import Concordance, Interlinear
from . import answers, drafts, questions, shapes
from .lanes import Answer
from .replies import Download

_FEW_PARAGRAPHS, _FEW_PAGES, _SMALL_FILE = 6_000, 20_000, 50_000


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    question: type[questions.Question]
    answer: Answer
    gives: Any
    long_from: float = math.inf
    """A question larger than this, in characters or bytes, is answered in another process."""
    public: bool = False


# Whatever a writer typed travels in a body, never in an address, which a proxy would log.
ROUTES = (
    Route("GET", "/api/health", questions.Question, answers.health, shapes.Health, public=True),
    Route("GET", "/api/libraries", questions.Question, answers.library_names, shapes.LibraryNames),
    Route("GET", "/api/library", questions.OfLibrary, answers.contents, shapes.Contents),
    Route("POST", "/api/recommend", questions.Recommend, answers.recommend, Recommendation, _FEW_PAGES),
    Route("POST", "/api/show", questions.Show, answers.show, shapes.Passages),
    Route("POST", "/api/neighbours", questions.Neighbours, answers.neighbours, shapes.Surroundings),
    Route("POST", "/api/related", questions.Related, answers.related, Related),
    Route("POST", "/api/works", questions.Works, answers.works, shapes.CitingWorks),
    Route("POST", "/api/interlinear", questions.OfPassage, answers.interlinear, Interlinear),
    Route("POST", "/api/concordance", questions.Concordance, answers.concordance, Concordance),
    Route("POST", "/api/check", questions.Check, drafts.check, Report, _FEW_PARAGRAPHS),
    Route("POST", "/api/open", questions.Upload, drafts.open_document, shapes.OpenedDraft, _SMALL_FILE),
    Route("POST", "/api/export", questions.Export, drafts.export, Download, _SMALL_FILE),
    Route("POST", "/api/comments", questions.Comment, drafts.comments, Download, long_from=0),
    Route("POST", "/api/where", questions.Where, drafts.where, Placing, _FEW_PARAGRAPHS),
)

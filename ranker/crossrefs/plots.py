"""Draws the curves of an evaluation, and the chart of which books refer to which."""

import io
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...indexer.durable import replace_file
from ...scripture.errors import InputError, VersewiseError
from .curves import Figures

_FORMATS = {".svg": {"Date": None}, ".png": {}, ".pdf": {"CreationDate": None}}
_PANELS = (
    ("ROC", "false_positive_rate", "recall", {"xlabel": "false positive rate", "ylabel": "recall", "xscale": "log"}),
    ("Precision–recall", "recall", "precision", {"xlabel": "recall", "ylabel": "precision", "ylim": (0, 1.02)}),
    ("Cost", "read", "found", {"xlabel": "pairs read", "ylabel": "true pairs", "xscale": "log", "yscale": "log"}),
)
_LEAST_READ, _MOST_LABELS, _LONGEST_LABEL = 100, 100, 28


def check_picture(path: Path) -> None:
    """Fails now, and not after the work, if `path` can't be drawn."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"Can't draw {path.name}. End its name with one of: {', '.join(_FORMATS)}.")
    _figure(1, 1)


def draw_curves(path: Path, scored: Mapping[float, Mapping[str, Figures]]) -> None:
    """A row of three panels for each number of votes, with a line for each list."""
    figure = _figure(12, 3.4 * len(scored))
    for row, (votes, lists) in zip(figure.subplots(len(scored), 3, squeeze=False), scored.items(), strict=True):
        for axes, (title, across, up, settings) in zip(row, _PANELS, strict=True):
            for figures in lists.values():
                # The precision of the first few pairs is noise.
                shown = np.array(figures.curve.read) >= min(_LEAST_READ, figures.pairs // 10)
                axes.plot(*(np.array(getattr(figures.curve, name))[shown] for name in (across, up)))
            axes.set(title=f"{title}, at {votes:g} votes or more", **settings)
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(alpha=0.25)
    names = [_plain(name) for name in next(iter(scored.values()))]
    figure.legend(figure.axes[0].lines, names, loc="outside right upper", frameon=False)
    _save(figure, path)


def draw_books(path: Path, counts: np.ndarray, names: Sequence[str]) -> None:
    """The scale is logarithmic, since the Gospels would otherwise outshine all the rest."""
    side = min(12, 4 + len(names) / 11)
    figure = _figure(side + 1, side)
    axes = figure.subplots()
    image = axes.imshow(np.ma.masked_equal(counts, 0), norm="log", cmap="YlOrRd", vmin=1, vmax=max(2, counts.max()))
    places = range(0, len(names), -(-len(names) // _MOST_LABELS))
    labels = [_plain(names[place]) for place in places]
    axes.set_xticks(places, labels, rotation=90, fontsize=7)
    axes.set_yticks(places, labels, fontsize=7)
    axes.set_title("Cross-references between books")
    figure.colorbar(image, shrink=0.5, label="cross-references")
    _save(figure, path)


def _plain(name: str) -> str:
    """Matplotlib would read what stands between two dollar signs as a formula."""
    return name[:_LONGEST_LABEL].replace("$", r"\$")


def _figure(width: float, height: float) -> Any:
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise VersewiseError("Drawing needs Matplotlib. Install the extra: pip install '.[report]'.") from None
    return Figure(figsize=(width, height), layout="constrained")


def _save(figure: Any, path: Path) -> None:
    drawn, ending = io.BytesIO(), path.suffix.lower()
    with warnings.catch_warnings(
        action="ignore", category=UserWarning
    ):  # a glyph that the font lacks, or an empty axis
        figure.savefig(drawn, format=ending[1:], metadata=_FORMATS[ending])
    replace_file(path, drawn.getvalue())

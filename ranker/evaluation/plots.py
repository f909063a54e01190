"""The report's plots, as SVG."""

import io
from typing import Any

from ...scripture.errors import VersewiseError
from .summary import Summary

_OURS, _OTHERS = "#b4451f", "#4a6785"


def figure_class() -> Any:
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise VersewiseError("The HTML report needs Matplotlib. Install the extra: pip install '.[report]'.") from None
    return Figure


def side_by_side(summary: Summary, metrics: list[str]) -> bytes:
    """A bar for each method, with its 95% interval."""
    methods = list(summary.values)[::-1]
    figure = figure_class()(figsize=(10, 1 + 0.3 * len(methods)), layout="constrained")
    for axes, metric in zip(figure.subplots(1, len(metrics), sharey=True, squeeze=False)[0], metrics, strict=True):
        axes.barh(methods, [summary.values[name][metric] for name in methods], color=_colours(methods, summary))
        for place, name in enumerate(methods):
            axes.plot(summary.intervals[name][metric], [place, place], color="black", linewidth=1)
        axes.set_title(metric)
        axes.spines[["top", "right"]].set_visible(False)
    return _svg(figure)


def against_coverage(summary: Summary, accuracy: str, coverages: list[str]) -> bytes:
    """Each method is a numbered point, since several may lie close together."""
    methods = list(summary.values)
    figure = figure_class()(figsize=(10, 4.2), layout="constrained")
    for axes, coverage in zip(
        figure.subplots(1, len(coverages), sharey=True, squeeze=False)[0], coverages, strict=True
    ):
        for number, (name, colour) in enumerate(zip(methods, _colours(methods, summary), strict=True), 1):
            point = summary.values[name][coverage], summary.values[name][accuracy]
            axes.scatter(*point, s=170, color=colour, alpha=0.85, edgecolors="white")
            axes.annotate(str(number), point, ha="center", va="center", color="white", fontsize=8)
        axes.set(xlabel=coverage, ylabel=accuracy)
        axes.label_outer()
        axes.spines[["top", "right"]].set_visible(False)
    key = [figure.axes[0].plot([], [], " ", label=f"{number}  {name}")[0] for number, name in enumerate(methods, 1)]
    figure.legend(handles=key, loc="outside right upper", frameon=False, handlelength=0)
    return _svg(figure)


def _colours(methods: list[str], summary: Summary) -> list[str]:
    return [_OURS if name == summary.baseline else _OTHERS for name in methods]


def _svg(figure: Any) -> bytes:
    drawn = io.BytesIO()
    figure.savefig(drawn, format="svg", metadata={"Date": None})
    return drawn.getvalue()

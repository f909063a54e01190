"""One HTML file with an evaluation's tables, plots and worst misses. It loads nothing, and runs no script."""

import base64
from html import escape
from pathlib import Path

from . import plots
from .outcome import Evaluation, Miss
from .summary import Summary
from .tables import SUBSET_TITLES, headline, rows_of

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_NOTES = (
    "Intervals are 95% bootstrap intervals, and p comes from a paired randomization test; both take the document as "
    "the unit, and p is not corrected for the number of comparisons. Cov counts the distinct verses shown, and PCov "
    "those shown where they were right. nDCGC is the thesis's nDCG-coverage."
)


def render_report(evaluation: Evaluation) -> str:
    overall, style = evaluation.summaries["all"], Path(__file__).with_name("report.css").read_text("utf-8")
    metrics, title = headline(overall, evaluation.protocol), escape(f"Versewise evaluation: {evaluation.library}")
    body = [f"<h1>{title}</h1>", *(f"<p>{escape(line)}</p>" for line in (evaluation.description, *evaluation.notices))]
    averaged = [metric for metric in metrics if metric in overall.intervals[overall.baseline]]
    coverages = [metric for metric in metrics if "Cov" in metric][:2]
    if averaged:
        body += ["<h2>Methods side by side</h2>", _image(plots.side_by_side(overall, averaged[:3]), "Bars by method")]
    if averaged and coverages:
        drawn = plots.against_coverage(overall, averaged[0], coverages)
        body += ["<h2>Accuracy against coverage</h2>", _image(drawn, "Accuracy against coverage")]
    for name, summary in evaluation.summaries.items():
        body += [f"<h2>{SUBSET_TITLES[name]}</h2>", _section(summary, metrics)]
    body.append(f"<p class=note>{escape(_NOTES)}</p>")
    if evaluation.ablation:
        about = "Small rankers, trained alike on the same candidates, each without one family of features."
        body += ["<h2>Ablation</h2>", f"<p>{about}</p>", _section(evaluation.ablation, metrics)]
    body += [f"<h2>The worst misses of {escape(overall.baseline)}</h2>", *map(_miss, evaluation.misses)]
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"<title>{title}</title><style>{style}</style></head><body>\n" + "\n".join(body) + "\n</body></html>\n"
    )


def _section(summary: Summary, metrics: list[str]) -> str:
    if not summary.queries:
        return "<p>No query has such a verse among its right answers.</p>"
    rest = [metric for metric in summary.values[summary.baseline] if metric not in metrics]
    more = f"<details><summary>The other metrics</summary>{_table(rows_of(summary, rest, False))}</details>"
    return f"<p class=note>{summary.queries:,} queries.</p>{_table(rows_of(summary, metrics))}{more if rest else ''}"


def _table(rows: list[list[str]]) -> str:
    head = "".join(f"<th>{escape(cell)}</th>" for cell in rows[0])
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows[1:])
    return f"<div class=wide><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"


def _image(svg: bytes, description: str) -> str:
    return f'<img alt="{description}" src="data:image/svg+xml;base64,{base64.b64encode(svg).decode()}">'


def _miss(miss: Miss) -> str:
    def verses(title: str, each: list[tuple[str, str]]) -> str:
        items = "".join(f"<li><b>{escape(reference)}</b> {escape(text)}</li>" for reference, text in each)
        return f"<div><h4>{title}</h4><ul>{items}</ul></div>"

    rank = f"first right verse at rank {miss.rank}" if miss.rank else "no right verse was ranked"
    return (
        f"<article><p class=note>{escape(miss.id)}: {rank}</p><blockquote>{escape(miss.text)}</blockquote>"
        f"<div class=pair>{verses('The writer cited', miss.wanted)}{verses('Recommended', miss.shown)}</div></article>"
    )

"""The saved objects for exploring a library in OpenSearch Dashboards, and their import."""

import json
from dataclasses import dataclass
from typing import Any

from .errors import ClusterError
from .names import Names
from .settings import Connection

_INDEX_REFERENCE = "kibanaSavedObjectMeta.searchSourceJSON.index"
_BARS = {
    "type": "histogram",
    "addTooltip": True,
    "addLegend": False,
    "categoryAxes": [
        {"id": "CategoryAxis-1", "type": "category", "position": "bottom", "show": True, "scale": {"type": "linear"}}
        | {"labels": {"show": True, "filter": False, "rotate": 75, "truncate": 30}, "title": {}}
    ],
    "valueAxes": [
        {"id": "ValueAxis-1", "name": "LeftAxis-1", "type": "value", "position": "left", "show": True}
        | {"scale": {"type": "linear", "mode": "normal"}, "labels": {"show": True}, "title": {"text": "Citations"}}
    ],
    "seriesParams": [
        {"show": True, "type": "histogram", "mode": "stacked", "valueAxis": "ValueAxis-1"}
        | {"data": {"id": "1", "label": "Citations"}}
    ],
}
_LOOKS = {
    "table": {"perPage": 10, "showPartialRows": False, "showTotal": False, "totalFunc": "sum"},
    "histogram": _BARS,
    "pie": {"type": "pie", "addTooltip": True, "addLegend": True, "legendPosition": "right", "isDonut": True},
    "tagcloud": {"scale": "linear", "orientation": "single", "minFontSize": 14, "maxFontSize": 60, "showLabel": False},
}


@dataclass(frozen=True)
class _Chart:
    key: str
    title: str
    part: str
    look: str
    metric: tuple[str, dict[str, Any]]
    buckets: tuple[tuple[str, dict[str, Any]], ...]


def _top(field: str, size: int) -> tuple[str, dict[str, Any]]:
    return "terms", {"field": field, "size": size, "orderBy": "1", "order": "desc"}


_POPULARITY = ("sum", {"field": "popularity", "customLabel": "Citations"})
_CITATIONS = ("sum", {"field": "citations", "customLabel": "Citations"})
_YEARS = ("histogram", {"field": "year", "interval": 1, "min_doc_count": False, "extended_bounds": {}})
_CHARTS = (
    _Chart("most-cited", "Most cited verses", "verses", "table", _POPULARITY, (_top("reference", 100),)),
    _Chart(
        "words", "Words that writers use about a verse", "verses", "tagcloud", _POPULARITY, (_top("context_words", 50),)
    ),
    _Chart("by-book", "Citations by book", "verses", "histogram", _POPULARITY, (_top("book_name", 90),)),
    _Chart("by-year", "Citations by year", "paragraphs", "histogram", _CITATIONS, (_YEARS,)),
    _Chart("coverage", "Coverage", "verses", "pie", ("count", {}), (_top("volume", 10), _top("coverage", 2))),
    _Chart("works", "Works that cite most", "paragraphs", "table", _CITATIONS, (_top("title", 100),)),
)


def saved_objects(names: Names, translation: str) -> list[dict[str, Any]]:
    """They point at the aliases, so they follow each push."""

    def saved(kind: str, key: str, version: str, attributes: dict[str, Any], references: list[Any]) -> dict[str, Any]:
        identity = {"type": kind, "id": names.alias(key), "migrationVersion": {kind: version}}
        return identity | {"attributes": attributes, "references": references}

    def of_index(part: str) -> list[dict[str, str]]:
        return [{"name": _INDEX_REFERENCE, "type": "index-pattern", "id": names.alias(part)}]

    def titled(title: str, indexed: bool = True) -> dict[str, Any]:
        source = {"query": {"query": "", "language": "kuery"}, "filter": []}
        source |= {"indexRefName": _INDEX_REFERENCE} if indexed else {}
        meta = {"searchSourceJSON": json.dumps(source)}
        return {"title": f"{title} ({names.library})", "description": "", "version": 1, "kibanaSavedObjectMeta": meta}

    hidden = {"sourceFilters": json.dumps([{"value": name} for name in ("terms_*", "packed_*", "vector_*", "cites")])}
    parts = ("verses", "paragraphs")
    patterns = [saved("index-pattern", part, "7.6.0", {"title": names.alias(part)} | hidden, []) for part in parts]
    panels = [
        saved(
            "visualization",
            c.key,
            "7.10.0",
            titled(c.title) | {"visState": _state(c), "uiStateJSON": "{}"},
            of_index(c.part),
        )
        for c in _CHARTS
    ]
    columns = {
        "columns": ["reference", f"text.{translation}", "popularity", "context_words"],
        "sort": [["popularity", "desc"]],
    }
    panels.append(saved("search", "search", "7.9.3", titled("Verses") | columns, of_index("verses")))
    layout = [
        {"version": "7.10.0", "panelIndex": str(n), "panelRefName": f"panel_{n}", "embeddableConfig": {}}
        | {
            "gridData": {
                "i": str(n),
                "x": n % 2 * 24,
                "y": n // 2 * 16,
                "w": 48 if p["type"] == "search" else 24,
                "h": 16,
            }
        }
        for n, p in enumerate(panels)
    ]
    board = titled("Versewise", indexed=False) | {"panelsJSON": json.dumps(layout), "timeRestore": False}
    board["optionsJSON"] = json.dumps({"useMargins": True, "hidePanelTitles": False})
    shown = [{"name": f"panel_{n}", "type": panel["type"], "id": panel["id"]} for n, panel in enumerate(panels)]
    return [*patterns, *panels, saved("dashboard", "dashboard", "7.9.3", board, shown)]


def _state(chart: _Chart) -> str:
    schemas = ["metric", *["bucket" if chart.look == "table" else "segment"] * len(chart.buckets)]
    aggregations = [
        {"id": str(n), "enabled": True, "type": kind, "schema": schema, "params": parameters}
        for n, (schema, (kind, parameters)) in enumerate(zip(schemas, (chart.metric, *chart.buckets), strict=True), 1)
    ]
    return json.dumps({"title": chart.title, "type": chart.look, "params": _LOOKS[chart.look], "aggs": aggregations})


def as_ndjson(objects: list[dict[str, Any]]) -> str:
    return "".join(json.dumps(each) + "\n" for each in objects)


def import_objects(objects: list[dict[str, Any]], dashboards: Connection) -> str:
    """Returns the address of the dashboard."""
    import requests

    host = dashboards.hosts[0]
    try:
        reply = requests.post(
            f"{host}/api/saved_objects/_import",
            params={"overwrite": "true"},
            headers={"osd-xsrf": "true"},
            files={"file": ("versewise.ndjson", as_ndjson(objects), "application/ndjson")},
            auth=(dashboards.user.encode(), (dashboards.password or "").encode()) if dashboards.user else None,  # pyright: ignore
            verify=str(dashboards.ca_file) if dashboards.ca_file else True,
            timeout=(dashboards.timeout, 6 * dashboards.timeout),
        )
    except requests.RequestException as error:
        tls = isinstance(error, requests.exceptions.SSLError)
        advice = (
            "Give its certificate authority with --ca-file" if tls else "Check --dashboards, or save them with --out"
        )
        raise ClusterError(f"Can't reach Dashboards at {host}. {advice}.") from None
    if reply.status_code in (401, 403):
        raise ClusterError(f"Dashboards at {host} refused the credentials. Give a user who may save objects.")
    try:
        outcome = reply.json()
    except ValueError:
        outcome = None
    if not reply.ok or not isinstance(outcome, dict):
        raise ClusterError(
            f"{host} answered {reply.status_code} to the import. Check that it is Dashboards, and ready."
        )
    if not outcome.get("success") or outcome.get("successCount") != len(objects):
        failed = ", ".join(f"{e.get('id')} ({e.get('error', {}).get('type')})" for e in outcome.get("errors", []))
        raise ClusterError(f"Dashboards did not import everything: {failed or 'no reason given'}. See its log.")
    return f"{host}/app/dashboards#/view/{objects[-1]['id']}"

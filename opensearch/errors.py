"""What can go wrong with a cluster, in a user's words."""

from typing import Any

from ..scripture.errors import VersewiseError


class ClusterError(VersewiseError):
    """OpenSearch can't be reached, or did not do all that was asked. `status` is the HTTP status, if one came."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class DiskBlockError(ClusterError):
    """A full disk keeps the cluster from writing."""


def refusal(status: int, error: Any) -> ClusterError:
    """From the `error` of a reply, of one search in a reply, or of one bulk item."""
    kind, reason = cause_of(error)
    if is_disk_block(error):
        return DiskBlockError(
            "OpenSearch blocks writing, as it does when a node's disk is past its watermark. "
            "Free some space on it or add a node; the block then lifts by itself.",
            status,
        )
    if status == 401:
        return ClusterError(
            "OpenSearch refused the credentials. Give them in the URL, or set VERSEWISE_OPENSEARCH_USER and "
            "VERSEWISE_OPENSEARCH_PASSWORD.",
            status,
        )
    if status == 403 and kind != "cluster_block_exception":
        return ClusterError(f"OpenSearch denies this user ({reason}). docs/opensearch.md lists the rights.", status)
    if status == 429:
        return ClusterError(f"OpenSearch is overloaded, and stayed so ({reason}). Try again, or add capacity.", status)
    return ClusterError(f"OpenSearch answered {status}: {reason}. See the cluster's health and its log.", status)


def is_disk_block(error: Any) -> bool:
    text = str(error)
    return any(
        sign in text for sign in ("flood-stage", "flood stage", "read-only-allow-delete", "create-index blocked")
    )


def cause_of(error: Any) -> tuple[str, str]:
    if not isinstance(error, dict):
        return "", " ".join(str(error or "no reason given").split())[:200]
    root = next(iter(error.get("root_cause") or []), error)
    return root.get("type", ""), str(root.get("reason") or root.get("type"))[:300]

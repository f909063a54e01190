"""Talks to a cluster through opensearch-py: retries what may pass, and never takes a partial answer for a whole."""

import json
import logging
import random
import time
from collections.abc import Iterator, Sequence
from typing import Any

from opensearchpy import OpenSearch, exceptions

from .errors import ClusterError, cause_of, is_disk_block, refusal
from .settings import CA_VARIABLE, TIMEOUT_VARIABLE, Connection

# The library would log each failed try, and at debug level whole requests.
logging.getLogger("opensearch").addHandler(logging.NullHandler())

ADMIN_SECONDS = 300
_PASSING = (429, 502, 503, 504)
_SEARCH_TRIES, _WRITE_TRIES, _FIRST_PAUSE, _LONGEST_PAUSE = 6, 9, 0.1, 8
_NDJSON = {"content-type": "application/x-ndjson"}
_SEARCH_REPLY = ",".join(
    f"responses.{path}"
    for path in ("status", "error", "timed_out", "_shards", "hits.hits.sort", "hits.hits.fields", "hits.hits._source")
)


class Cluster:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        several = len(connection.hosts) > 1
        try:
            self.client = OpenSearch(
                list(connection.hosts),
                http_auth=(connection.user, connection.password or "") if connection.user else None,
                ca_certs=str(connection.ca_file) if connection.ca_file else None,
                max_retries=len(connection.hosts),
                retry_on_status=(502, 503, 504) if several else (),
                retry_on_timeout=several,
                pool_maxsize=32,
            )
        except (exceptions.OpenSearchException, ValueError) as error:
            raise ClusterError(f"Can't connect to {connection}: {self._scrub(error)}. Check the settings.") from None

    def request(self, method: str, path: str, body: Any = None, *, absent: Any = ..., **parameters: Any) -> Any:
        """The reply as JSON. If `absent` is given, it stands for a 404."""
        headers = _NDJSON if isinstance(body, bytes) else None
        parameters.setdefault("request_timeout", self.connection.timeout)
        failure = ClusterError("")
        for _ in _backing_off(_SEARCH_TRIES if path == "/_msearch" or method == "GET" else _WRITE_TRIES):
            try:
                reply = self.client.transport.perform_request(method, path, dict(parameters), body, headers=headers)
            except exceptions.ConnectionError as error:
                raise self._unreachable(error, parameters["request_timeout"]) from None
            except exceptions.SerializationError:
                raise self._stranger() from None
            except exceptions.TransportError as error:
                status = error.status_code if isinstance(error.status_code, int) else 0
                if status in (404, 405, 501) and not isinstance(error.info, dict):
                    raise self._stranger() from None
                if status == 404 and absent is not ...:
                    return absent
                detail = error.info.get("error", error.info) if isinstance(error.info, dict) else error.error
                failure = self.refusal(status, detail)
                if status not in _PASSING or is_disk_block(detail):
                    raise failure from None
            else:
                if not isinstance(reply, dict | list):
                    raise self._stranger()
                return reply
        raise failure

    def manage(self, method: str, path: str, body: Any = None, **parameters: Any) -> Any:
        """A request that may take minutes."""
        return self.request(method, path, body, request_timeout=ADMIN_SECONDS, **parameters)

    def search(self, searches: Sequence[tuple[str, dict[str, Any]]]) -> list[list[dict[str, Any]]]:
        """The hits of each search, given as an index and a body, in one round trip."""
        limits = {"track_total_hits": False, "timeout": f"{int(1000 * self.connection.timeout)}ms"}
        lines = (line for index, body in searches for line in ({"index": index}, body | limits))
        body = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode()
        failures: list[ClusterError] = []
        for _ in _backing_off(_SEARCH_TRIES):
            replies = self.request("POST", "/_msearch", body, filter_path=_SEARCH_REPLY)
            if not isinstance(replies, dict) or len(replies.get("responses", [])) != len(searches):
                raise self._stranger()
            failures = [failure for reply in replies["responses"] if (failure := self._search_failure(reply))]
            if not failures:
                return [reply.get("hits", {}).get("hits", []) for reply in replies["responses"]]
            if lasting := [failure for failure in failures if failure.status < 500 and failure.status != 429]:
                raise lasting[0]
        raise failures[0]

    def bulk(self, index: str, documents: Sequence[tuple[str, str]]) -> None:
        """Writes documents, each given as an id and its JSON. Those that get a 429 are sent again."""
        failure = ClusterError("")
        for _ in _backing_off(_WRITE_TRIES):
            body = "".join(f'{{"index":{{"_id":"{name}"}}}}\n{source}\n' for name, source in documents).encode()
            reply = self.manage("POST", f"/{index}/_bulk", body, filter_path="errors,items.*.status,items.*.error")
            if not reply["errors"]:
                return
            items = [item["index"] for item in reply["items"]]
            for item in (item for item in items if "error" in item):
                failure = self.refusal(item["status"], item["error"])
                if item["status"] not in _PASSING or is_disk_block(item["error"]):
                    raise failure
            documents = [document for document, item in zip(documents, items, strict=True) if "error" in item]
        raise failure

    def refusal(self, status: int, error: Any) -> ClusterError:
        refused = refusal(status, error)
        return type(refused)(self._scrub(refused), status)

    def _search_failure(self, reply: dict[str, Any]) -> ClusterError | None:
        if "error" in reply:
            return self.refusal(reply.get("status", 500), reply["error"])
        if reply.get("timed_out"):
            return ClusterError(f"A search timed out in OpenSearch. Try again, or raise {TIMEOUT_VARIABLE}.", 408)
        shards = reply.get("_shards", {})
        if shards.get("failed") or shards.get("successful", 0) < shards.get("total", 0):
            reason = cause_of(next(iter(shards.get("failures", [])), {}).get("reason"))[1]
            return ClusterError(f"Some shards failed to answer ({reason}). See the cluster's health.", 503)
        return None

    def _unreachable(self, error: exceptions.ConnectionError, seconds: float) -> ClusterError:
        where = f"OpenSearch at {self.connection}"
        if isinstance(error, exceptions.SSLError):
            return ClusterError(
                f"TLS with {where} failed ({self._scrub(error.info)[:160]}). Give its certificate authority with "
                f"--ca-file or {CA_VARIABLE}, or use http:// if it has no TLS."
            )
        if isinstance(error, exceptions.ConnectionTimeout):
            return ClusterError(
                f"{where} did not answer in {seconds:g} seconds. Check it, or raise {TIMEOUT_VARIABLE}."
            )
        return ClusterError(f"Can't reach {where}. Check the URL, or start a server with `versewise opensearch up`.")

    def _stranger(self) -> ClusterError:
        return ClusterError(f"What answers at {self.connection} is not OpenSearch. Check the URL and its port.")

    def _scrub(self, message: object) -> str:
        """A proxy may echo a request in its error."""
        password = self.connection.password
        return str(message).replace(password, "***") if password else str(message)


def _backing_off(tries: int) -> Iterator[None]:
    for attempt in range(tries):
        if attempt:
            time.sleep(min(_LONGEST_PAUSE, _FIRST_PAUSE * 2 ** (attempt - 1)) * random.uniform(0.75, 1.25))
        yield

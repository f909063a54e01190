"""Stands between a client and a real OpenSearch, to watch requests and to cause faults."""

import http.server
import json
from contextlib import contextmanager

import requests

from environment import serving


@contextmanager
def proxy(target, meddle=lambda request, forward: forward(), tls=None):
    """`meddle` gets the request and a function that forwards it, and returns a status and a JSON value."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def answer(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))

            def forward():
                headers = {"Content-Type": self.headers.get("Content-Type", "application/json")}
                reply = requests.request(self.command, target + self.path, data=self.body, headers=headers)
                return reply.status_code, reply.json()

            status, value = meddle(self, forward)
            content = json.dumps(value).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PUT = do_DELETE = answer

        def log_message(self, *_):
            pass

    with serving(Handler, tls) as url:
        yield url

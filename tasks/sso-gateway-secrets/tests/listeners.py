"""Runs on a host. At each ADDRESS:PORT that it is given, it answers as an application or as oauth2-proxy would.

A session's cookie is the visitor's groups. Whoever asks oauth2-proxy is noted in /run/callers.
"""

import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs, urlsplit


class Listener(BaseHTTPRequestHandler):
    def do_GET(self):
        url, port, session = urlsplit(self.path), self.server.server_port, self.headers["Cookie"]
        status, text = 200, f"port {port} for {self.headers['X-Email']}"
        if port == 4180:
            Path("/run/callers", self.client_address[0]).touch()
            text = f"the proxy's {url.path}"
        if port == 4180 and url.path == "/oauth2/auth":
            groups = ",".join(parse_qs(url.query).get("allowed_groups", []))
            status = 401 if not session else 403 if groups and session not in groups.split(",") else 202
        self.send_response(status)
        self.send_header("X-Auth-Request-Email", "ann@example.org")
        self.end_headers()
        self.wfile.write(text.encode())


for address, _, port in (place.rpartition(":") for place in sys.argv[1:]):
    Thread(target=ThreadingHTTPServer((address, int(port)), Listener).serve_forever).start()
Path("/run/callers").mkdir()

"""Runs on the client. It is every back end, makes the requests on standard input, and prints their answers."""

import http.client
import json
import ssl
import sys
from base64 import b64encode
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PASSWORD = {"Authorization": "Basic " + b64encode(b"visitor:secret").decode()}
VOLATILE = ("date", "etag", "last-modified", "content-length", "connection")
# The edges have made their own certificates.
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname, TLS.verify_mode = False, ssl.CERT_NONE
given = json.load(sys.stdin)


class BackEnd(BaseHTTPRequestHandler):
    """Says what it was asked. It lacks what is called `missing`, and hangs up on what is called `down`."""

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if "down" not in self.path:
            self.send_response_only(404 if "missing" in self.path else 200)
            for name, value in given["headers"]:
                self.send_header(name, value)
            self.end_headers()
            seen = {"back end": self.connection.getsockname(), "URL": self.requestline.split()[1]}
            self.wfile.write(json.dumps(seen | {"headers": by_name(self.headers)}).encode())

    do_POST = do_GET


def by_name(headers, without=()):
    return {name.lower(): sorted(headers.get_all(name)) for name in headers if name.lower() not in without}


@cache
def connection(scheme, name):
    if scheme == "https":
        return http.client.HTTPSConnection(name, context=TLS)
    return http.client.HTTPConnection(name)


def fetch(scheme, name, url, password, upload):
    # nginx closes a kept connection when it reloads, so a request gets a second try.
    for _ in range(2):
        edge, sent = connection(scheme, name), {"Upgrade": "websocket"} | (PASSWORD if password else {})
        try:
            edge.request("POST" if upload else "GET", url, bytes(upload) or None, sent)
            answer = edge.getresponse()
            return answer.status, answer.read().decode(errors="replace"), by_name(answer.headers, VOLATILE)
        except (ConnectionError, ssl.SSLError, http.client.HTTPException):
            edge.close()
    return "no answer", "", {}


for port in (80, 3001, 8000, 8080, 9000):
    Thread(target=ThreadingHTTPServer(("", port), BackEnd).serve_forever, daemon=True).start()
json.dump([fetch(*request) for request in given["requests"]], sys.stdout)

"""The partners' sandboxes over HTTPS, and a plain web site on every address."""

import fcntl
import json
import os
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from socketserver import ThreadingTCPServer

HOME = Path("/srv/partners")


class Handler(BaseHTTPRequestHandler):
    def answer(self, status, text):
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())


class Site(Handler):
    def do_GET(self):
        self.answer(200, f"{self.headers['Host']}{self.path}\n")


class Partner(Handler):
    def do_POST(self):
        name = self.headers["Host"].split(".")[1]
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        key = self.headers.get("Authorization", "").removeprefix("Bearer ")
        if key not in (HOME / f"{name}.keys").read_text().split():
            return self.answer(401, json.dumps({"error": f"{name} doesn't take that key"}))
        receipt = {"reference": f"{name}_{os.urandom(6).hex()}"}
        with (HOME / f"{name}.jsonl").open("a") as log:
            fcntl.flock(log, fcntl.LOCK_EX)
            print(json.dumps({"path": self.path, **message, **receipt}), file=log)
        return self.answer(200, json.dumps(receipt))


context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain(HOME / "tls.pem")
partners = ThreadingTCPServer(("", 443), Partner)
partners.socket = context.wrap_socket(partners.socket, server_side=True, do_handshake_on_connect=False)
threading.Thread(target=HTTPServer(("", 80), Site).serve_forever).start()
partners.serve_forever()

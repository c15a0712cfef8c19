"""Runs on a client, as the vault. A host gets the files in /vault/ITS-ADDRESS, once /vault/open exists."""

import ssl
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

VAULT = Path("/vault")


class Keys(BaseHTTPRequestHandler):
    def do_GET(self):
        while not (VAULT / "open").exists():
            time.sleep(0.02)
        address, key = self.client_address[0], self.path.removeprefix("/keys/")
        if not (VAULT / address / key).is_file():
            (VAULT / f"{address}.refused").write_text(key)
            return self.send_error(403)
        self.send_response(200)
        self.end_headers()
        return self.wfile.write((VAULT / address / key).read_bytes())


tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain(VAULT / "identity.pem")
server = ThreadingHTTPServer(("", 443), Keys)
server.socket = tls.wrap_socket(server.socket, server_side=True)
server.serve_forever()

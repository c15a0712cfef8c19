"""Shows the certificate in /root/forged.pem on three ports. /root/told lists those on which somebody then said anything."""

import os
import ssl
import threading
from contextlib import suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer

POSTGRESQL, PORTS = 5432, (5432, 8443, 8555)


class Listener(BaseRequestHandler):
    def handle(self):
        port = self.server.server_address[1]
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain("/root/forged.pem")
        with suppress(OSError):
            if port == POSTGRESQL:
                self.request.recv(8)
                self.request.sendall(b"S")
            with context.wrap_socket(self.request, server_side=True) as connection:
                if connection.recv(1):
                    with Path("/root/told").open("a") as told:
                        print(port, file=told)


servers = [ThreadingTCPServer(("", port), Listener) for port in PORTS]
if not os.fork():
    os.setsid()
    for descriptor in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    for server in servers:
        threading.Thread(target=server.serve_forever).start()

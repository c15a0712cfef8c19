"""Stands in for a web host, in the background."""

import os
from http.server import BaseHTTPRequestHandler, HTTPServer


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(f"{self.path} of {self.headers['Host']}".encode())


server = HTTPServer(("", 8080), Site)
if not os.fork():
    os.setsid()
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    server.serve_forever()

"""Runs on the client. Makes the requests on standard input, as a browser or Git would, and prints their answers."""

import http.client
import json
import ssl
import sys
from base64 import b64encode
from functools import cache
from urllib.parse import urljoin, urlsplit

LIST_REFS = b"0014command=ls-refs\n0000"
GIT = {"Content-Type": "application/x-git-upload-pack-request", "Git-Protocol": "version=2"}
# The hosts have made their own certificates.
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname, TLS.verify_mode = False, ssl.CERT_NONE


@cache
def connection(domain, address):
    return http.client.HTTPSConnection(domain, source_address=(address, 0), context=TLS)


def fetch(url, method, address, account, redirects=3):
    place = urlsplit(url)
    headers = GIT.copy() if method == "POST" else {}
    if account:
        headers["Authorization"] = "Basic " + b64encode(f"{account}:{account}".encode()).decode()
    try:
        server = connection(place.hostname, address)
        target = place.path + "?" * bool(place.query) + place.query
        server.request(method, target, LIST_REFS if method == "POST" else None, headers)
        answer = server.getresponse()
        body = answer.read().decode(errors="replace")
    except (OSError, http.client.HTTPException) as error:
        connection.cache_clear()
        return str(error), ""
    if redirects and answer.getheader("Location"):
        return fetch(urljoin(url, answer.getheader("Location")), method, address, account, redirects - 1)
    return answer.status, body[:50_000]


json.dump([fetch(*request) for request in json.load(sys.stdin)], sys.stdout)

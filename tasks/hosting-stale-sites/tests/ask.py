"""Runs on a client. Makes the requests in its argument, and prints the answers.

A request that has `wanted` makes it exit 1, with a line that says so, unless it gets one of those statuses and bodies.
"""

import http.client
import json
import sys


def ask(request):
    connection = http.client.HTTPConnection(request["address"], timeout=20)
    try:
        connection.request("GET", request["path"], headers=request["headers"])
        answer = connection.getresponse()
        body = answer.read().decode(errors="replace")
    except (OSError, http.client.HTTPException) as error:
        return {"status": 0, "body": str(error)}
    return {
        "status": answer.status,
        "body": body if answer.status == 200 else "",
        "etag": answer.getheader("ETag"),
        "modified": answer.getheader("Last-Modified"),
    }


answers = []
for request in json.loads(sys.argv[1]):
    answers.append(answer := ask(request))
    found = [answer["status"], answer["body"]]
    if found != request.get("wanted", found):
        sys.exit(f"{request['what']} is {found!r:.200}, not {request['wanted']}")
print(json.dumps(answers))

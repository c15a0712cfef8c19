"""What the tix programs have in common. Standard library only."""

import http.client
import json
import os
import socket
import socketserver
import subprocess
import sys
import tempfile
from http.server import BaseHTTPRequestHandler
from pathlib import Path


class Refused(Exception):
    def __init__(self, status, why):
        super().__init__(why)
        self.status = status


def log(*words):
    print(*words, file=sys.stderr, flush=True)


def place(variable, default):
    return Path(os.environ.get(variable, default))


def secret(name):
    return (place("TIX_SECRETS", "/var/lib/secrets") / name).read_text().strip()


def optional_secret(name):
    try:
        return secret(name)
    except OSError:
        return None


def publish(path, content, mode=0o640):
    """Nobody ever sees half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
    with open(descriptor, "wb") as file:
        file.write(content if isinstance(content, bytes) else content.encode())
        file.flush()
        os.fchmod(descriptor, mode)
        os.fsync(descriptor)
    os.replace(draft, path)


def sql(statement, **values):
    """The rows of a statement that ends in a result. psql quotes each :'value'."""
    command = ["psql", "--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--set=ON_ERROR_STOP=1"]
    done = subprocess.run(
        command + [f"--set={name}={value}" for name, value in values.items()],
        input=f"WITH result AS ({statement}) SELECT coalesce(json_agg(result), '[]') FROM result;",
        env={**os.environ, "PGPASSWORD": secret("db-password")},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise Refused(503, f"the database says: {done.stderr.strip()}")
    return json.loads(done.stdout)


def redis(*command):
    """Only commands whose answer is one value."""
    host, port = os.environ["TIX_REDIS"].split(":")
    with socket.create_connection((host, int(port)), timeout=5) as connection:
        stream = connection.makefile("rwb")
        for words in (("AUTH", secret("redis-password")), command):
            parts = [str(word).encode() for word in words]
            stream.write(b"*%d\r\n" % len(parts) + b"".join(b"$%d\r\n%s\r\n" % (len(p), p) for p in parts))
            stream.flush()
            line = stream.readline().decode().strip()
            if line[:1] in ("", "-"):
                raise Refused(503, f"Redis says: {line}")
        if line.startswith("$"):
            return None if line == "$-1" else stream.read(int(line[1:])).decode()
        return line[1:]


def _post(connection, path, message, headers):
    try:
        connection.request("POST", path, json.dumps(message), {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        answer = json.loads(response.read())
    finally:
        connection.close()
    if response.status != 200:
        raise Refused(response.status, answer.get("error", "refused"))
    return answer


def call_partner(host, path, key, message, timeout=90):
    connection = http.client.HTTPSConnection(host, timeout=timeout)
    return _post(connection, path, message, {"Authorization": f"Bearer {key}"})


def call_paygate(path, message):
    connection = http.client.HTTPConnection("paygate")
    connection.sock = socket.socket(socket.AF_UNIX)
    connection.sock.connect(str(place("PAYGATE_SOCKET", "/run/tix/paygate.sock")))
    return _post(connection, path, message, {})


def queue_ticket(order):
    """The worker fetches it from the outbox. One folder for each event, so that a cancelled one is easy to pull."""
    name = f"{order['id']}-{os.urandom(3).hex()}"
    ticket = {"job": name, **{key: order[key] for key in ("id", "event", "email", "seats")}}
    publish(place("TIX_OUTBOX", "/var/spool/tix/outbox") / order["event"] / f"{name}.json", json.dumps(ticket))


def stop_flag(event):
    """A file, so that sales can be stopped while the database is on its knees."""
    return place("TIX_STOPPED", "/var/tmp/tix-stopped") / event


class JsonHandler(BaseHTTPRequestHandler):
    """A subclass has `route(words)`, which gets the method and the parts of the path."""

    def respond(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.extra_headers = {}
        try:
            status, answer = 200, self.route([self.command, *self.path.strip("/").split("/")])
        except Refused as refusal:
            status, answer = refusal.status, {"error": str(refusal)}
        except (KeyError, TypeError, ValueError) as mistake:
            status, answer = 400, {"error": repr(mistake)}
        except OSError as trouble:
            status, answer = 503, {"error": str(trouble)}
        if status >= 500:
            log(self.command, self.path, status, answer["error"])
        text = json.dumps(answer).encode() + b"\n"
        self.send_response_only(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(text), **self.extra_headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text)

    do_GET = do_POST = do_PUT = respond

    def log_message(self, form, *values):
        log(form % values)


def serve(path, handler):
    path.unlink(missing_ok=True)
    server = socketserver.ThreadingUnixStreamServer(str(path), handler)
    path.chmod(0o660)
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.sendto(b"READY=1", address.replace("@", "\0", 1))
    server.serve_forever()

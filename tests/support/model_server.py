"""A scripted stand-in for a model API, on loopback. No model is involved.

    with ModelServer("echo fixed > default.nix", faults=[Fault(429, times=2, retry_after=1)]) as server:
        ...  # --base-url server.url
        assert server.requests[0].model == "gpt-5.5"

It has an agent run the command with its shell tool, and then finish. What to answer is read from each
request, so one server can serve many trials at once.

It keeps a bill. A whole reply is charged in full, a broken one what it had reported by then, and an error nothing.
"""

import contextlib
import json
import re
import threading
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.model_server_wire import CACHED, INPUT, WRITERS, Turn, error, error_event

PATHS = {
    "responses": r"/responses$",
    "chat": r"/chat/completions$",
    "messages": r"/messages$",
    "gemini": r"[gG]enerateContent$",
}
SHELL_TOOLS = {"exec_command": "cmd", "Bash": "command", "bash": "command", "run_shell_command": "command"}
SUBMIT = "COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"


@dataclass(frozen=True)
class Fault:
    kind: int | str
    """An HTTP status; "bad_key", "quota" or "overflow", each in its provider's own form; or, after a 200,
    "cut" (the connection drops), "short" (the stream ends early), "stream_error" or "stall". "silent"
    never answers. "early_error" is a stream whose error comes before any output. "altered" is a whole reply,
    changed as `turn` says."""
    times: int | None = None
    """How many requests meet it. None is all."""
    after: int = 0
    """How many requests pass first."""
    retry_after: int | str | None = None
    model: str | None = None
    """Only requests for this model meet it, and only they are counted."""
    error: dict | None = None
    """The error object to send, with the status or in the stream."""
    headers: dict | None = None
    turn: dict | None = None
    """Fields of `Turn`."""


@dataclass(frozen=True)
class Request:
    protocol: str | None
    path: str
    headers: dict
    """With names in lower case."""
    raw: bytes
    body: dict

    @property
    def model(self):
        in_path = re.search(r"models/([^:]+):", self.path)
        return in_path[1] if in_path else self.body.get("model")

    @property
    def key(self):
        bearer = self.headers.get("authorization", "").removeprefix("Bearer ")
        return self.headers.get("x-api-key") or self.headers.get("x-goog-api-key") or bearer

    @property
    def tools(self):
        """The name, or failing that the type, of each tool on offer."""
        items = [item for item in self.body.get("input", []) if isinstance(item, dict)]
        pending, names = [tool for each in (self.body, *items) for tool in each.get("tools") or []], []
        for tool in pending:
            if group := tool.get("tools") or tool.get(
                "functionDeclarations", tool.get("function_declarations")
            ):
                pending += group
            else:
                names.append(tool.get("function", tool).get("name") or tool.get("type") or next(iter(tool)))
        return names

    @property
    def results(self):
        """How many tool results the conversation holds."""
        marks = r'"role": "tool"|"type": "(tool_result|\w+_call_output)"|"function_?[rR]esponse":'
        return len(re.findall(marks, json.dumps(self.body)))


class ModelServer:
    def __init__(self, command="true", *, faults=(), key=None, tls=None):
        """`command` may be a list, run one a turn. With `key`, any other key gets a 401."""
        self.commands = [command] if isinstance(command, str) else list(command)
        self.faults = list(faults)
        self.key = key
        self.listing = {"object": "list", "data": [], "models": []}
        """The answer to any GET."""
        self.preamble = b""
        """What a stream starts with."""
        self.requests = []
        self.bill = Counter()
        """The tokens charged: "input", which includes "cached", and "output"."""
        self.closed = threading.Event()
        self._lock = threading.Lock()
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.script = self
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.port = self._http.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self._http.shutdown()
        self._http.server_close()

    def receive(self, request):
        """Record a request; give its number and the fault that it meets."""
        with self._lock:
            earlier = [each.model for each in self.requests if each.protocol]
            self.requests.append(request)
        if self.key is not None and request.key != self.key:
            return len(earlier), Fault(401)
        for fault in self.faults:
            position = (earlier.count(fault.model) if fault.model else len(earlier)) - fault.after
            lasting = fault.times is None or position < fault.times
            if fault.model in (None, request.model) and position >= 0 and lasting:
                return len(earlier), fault
        return len(earlier), None

    def charge(self, output):
        with self._lock:
            self.bill.update(input=INPUT, cached=CACHED, output=output)

    def billed_usd(self, input, output, cached=None):
        """The bill at these rates for a million tokens, as a file for `--prices` has them."""
        saved = self.bill["cached"] * (0 if cached is None else input - cached)
        return (self.bill["input"] * input - saved + self.bill["output"] * output) / 1e6

    def turn(self, request, number):
        # mini-swe-agent has no way to finish but a command, which its prompt names.
        commands = self.commands + [f"echo {SUBMIT}"] * (SUBMIT in json.dumps(request.body))
        tool = next((name for name in (*SHELL_TOOLS, "exec") if name in request.tools), None)
        if not tool or request.results >= len(commands):
            return Turn(str(number), request.model, "Done.")
        command = commands[request.results]
        if tool == "exec":
            arguments = f"text(await tools.exec_command({json.dumps({'cmd': command})}))"
        else:
            arguments = {SHELL_TOOLS[tool]: command}
        return Turn(str(number), request.model, "Running a command.", tool, arguments)


class _Http(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        script, request = self.server.script, self._request(None)
        script.receive(request)
        if script.key not in (None, request.key):
            return self._json(*error("chat", 401, request.key))
        return self._json(200, script.listing)

    def do_POST(self):
        script, path = self.server.script, self.path.partition("?")[0]
        protocol = next((name for name, pattern in PATHS.items() if re.search(pattern, path)), None)
        request = self._request(protocol)
        number, fault = script.receive(request)
        kind = fault.kind if fault else None
        if not protocol:
            return self._json(200, {"input_tokens": 1000, "totalTokens": 1000})
        if kind == "silent":
            return self._stall()
        if kind not in (None, "cut", "short", "stream_error", "early_error", "stall", "altered"):
            wait = {} if fault.retry_after is None else {"Retry-After": str(fault.retry_after)}
            status, body = error(protocol, kind, request.key)
            body |= {"error": fault.error} if fault.error else {}
            return self._json(status, body, wait | {"X-Key-Seen": request.key} | (fault.headers or {}))
        turn = script.turn(request, number)
        if kind == "altered":
            turn, kind = replace(turn, **fault.turn), None
        body, events = WRITERS[protocol](turn)
        streamed = request.body.get("stream") or "streamGenerate" in path
        if not kind:
            script.charge(turn.output)
        elif streamed and protocol == "messages":
            script.charge(output=1)
        failed = kind in ("stream_error", "early_error")
        if streamed:
            chunks = events[: len(events) // 2] if kind else events
            if kind == "early_error":
                chunks = events[: protocol in ("messages", "responses")]
            ending = [error_event(protocol, fault.error)] if failed else []
            return self._chunks("text/event-stream", filter(None, [script.preamble, *chunks, *ending]), kind)
        if failed:
            return self._json(200, {"error": fault.error} if fault.error else error(protocol, 503, "")[1])
        whole = json.dumps(body).encode()
        return self._chunks("application/json", [whole[: len(whole) // 2] if kind else whole], kind)

    def _request(self, protocol):
        headers = {name.lower(): value for name, value in self.headers.items()}
        raw = plain = self.rfile.read(int(headers.get("content-length", 0)))
        if headers.get("content-encoding") == "zstd":
            from nixbench.agents.gateway.bodies import zstd

            plain = zstd.decompress(raw)
        elif headers.get("content-encoding"):
            plain = zlib.decompress(raw, zlib.MAX_WBITS | 32)
        return Request(protocol, self.path, headers, raw, json.loads(plain or b"{}"))

    def _start(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _json(self, status, body, headers=None):
        data = json.dumps(body).encode()
        self._start(
            status, {"Content-Type": "application/json", "Content-Length": len(data), **(headers or {})}
        )
        self.wfile.write(data)

    def _chunks(self, content_type, chunks, kind):
        self._start(200, {"Content-Type": content_type, "Transfer-Encoding": "chunked"})
        for chunk in chunks:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        if kind == "cut":
            self.close_connection = True
        elif kind == "stall":
            self._stall()
        else:
            self.wfile.write(b"0\r\n\r\n")

    def _stall(self):
        self.server.script.closed.wait()
        self.close_connection = True

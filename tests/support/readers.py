"""Each reader that nixbench has of its own, as a function of bytes, with clean samples to start from.

A reader may refuse its input with an `InputError`. Whatever else it raises is a bug.
"""

import json
import re
import shutil
from contextlib import suppress

import msgspec

from nixbench.agents.gateway.ledger import Ledger
from nixbench.agents.gateway.meter import Meter
from nixbench.agents.gateway.settings import GatewaySettings
from nixbench.agents.gateway.wire.base import parse
from nixbench.agents.gateway.wire.routes import find_route
from nixbench.agents.prices import Prices
from nixbench.agents.trajectory import Subject, atif
from nixbench.arena.showcase import registry
from nixbench.arena.showcase.records import SAMPLES
from nixbench.arena.votes.vote_files import VoteFileOptions, read_votes
from nixbench.cli.parser import parse as parse_flags
from nixbench.corpus.answers import load_answers
from nixbench.corpus.corpus import load_corpus
from nixbench.corpus.task import load_task
from nixbench.errors import InputError
from nixbench.files import shipped
from nixbench.results.store import encode
from nixbench.site.conversation import read_conversation
from nixbench.site.diffs import read_diff
from nixbench.site.scrub import Scrubber
from nixbench.trial.score import read_score
from tests.support.bench import CHECKOUT
from tests.support.model_server_wire import WRITERS, Turn, error, error_event

VALUE = re.compile(rb'"(?:\\.|[^"\\\n])*"|-?\d[\d.]*|true|false|null|\[[^\[\]]*\]|\{[^{}]*\}')
ODD = [
    *b'null true 0 -1 0.5 1e308 1e999 nan inf NaN "" " " "." ".." "/" "a/../.." [] [[]] [null] [1] {} 1979-05-27'.split(
        b" "
    ),
    *(b'" "', rb'"\u0000"', rb'"\ud800"', rb'"a\nb"', b'{"a":1}', b"{a=1}", b"[{}]", '"²İß"'.encode()),
    *(
        b"9" * 19,
        b"9" * 400,
        b"9" * 5000,
        b'"' + b"a" * 5000 + b'"',
        b"[" * 1200 + b"]" * 1200,
        b"[" * 300 + b"]" * 300,
    ),
]
ROUTES = {
    "responses": ("openai", "/v1/responses", "gpt-5"),
    "chat": ("openai", "/v1/chat/completions", "gpt-5"),
    "messages": ("anthropic", "/v1/messages", "claude-sonnet-4-5"),
    "gemini": ("gemini", "/v1beta/models/gemini-2.5-pro:streamGenerateContent", "gemini-2.5-pro"),
}
CALL = {"id": "c", "call_id": "c", "name": "bash"}
REQUEST = {
    "model": "gpt-5",
    "stream": True,
    "n": 1,
    "max_tokens": 9,
    "reasoning": {"effort": "high"},
    "thinking": {"type": "enabled", "budget_tokens": 9},
    "generationConfig": {"thinkingConfig": {"thinkingBudget": 9}, "candidateCount": 1},
    "tools": [{"type": "function", "name": "bash"}],
    "input": [{"role": "user", "content": "a"}, {"type": "function_call_output", "output": "b", **CALL}],
    "messages": [
        {"role": "tool", "tool_call_id": "c", "content": "a"},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c", "content": "b"}]},
    ],
    "contents": [{"role": "user", "parts": [{"text": "a"}, {"functionResponse": {"response": {}, **CALL}}]}],
}


def with_odd_value(data, random):
    """Well-formed, but with one value of the wrong type or size: what changing bytes seldom gives."""
    if not (values := list(VALUE.finditer(data, random.randrange(len(data) + 1)))[:3]):
        return data
    found = random.choice(values)
    return data[: found.start()] + random.choice(ODD) + data[found.end() :]


class Readers:
    def __init__(self, folder):
        self.folder = folder
        self.task_folder = folder / "tasks/host-module-paths"
        shutil.copytree(shipped("tasks") / self.task_folder.name, self.task_folder)
        shutil.copytree(SAMPLES, folder / "showcase")
        self.task = load_task(self.task_folder)
        held = dict.fromkeys((criterion.id for criterion in self.task.criteria), True)
        corpus = (
            b'id = "a"\nversion = "1"\n[releases]\n"1" = "b"\n[tasks.host-module-paths]\nstate = "active"\n'
        )
        ballots = b"left,right,winner,voter,case\na,b,left,v,c\nb,c,tie,w,c\nc,a,neither,v,d\n"
        ballot = b'{"model_a": "a", "model_b": "b", "winner": "model_a"}'
        patch = (
            b'diff --git a/a.nix b/a.nix\n--- a/a.nix\n+++ b/a.nix\n@@ -1,2 +1,2 @@\n {\n-a = 0;\n+a = "b";\n'
        )
        streams = list(_streams())
        self.all = {
            "metadata": self._file(self.task_folder / "metadata.toml", lambda _: load_task(self.task_folder)),
            "answers": self._file(
                self.task_folder / "answers/answers.toml", lambda _: load_answers(self.task)
            ),
            "corpus": self._file(folder / "tasks/corpus.toml", lambda path: load_corpus(path.parent), corpus),
            "score": self._file(
                folder / "score.json",
                self._score,
                b"12.5",
                b'{"score": 3, "why": ["a"]}',
                json.dumps({"schema_version": 2, "criteria": held, "notes": ["a"]}).encode(),
            ),
            "stream": (_exchange, streams),
            "transcript": self._file(
                folder / "trajectory.json",
                lambda path: read_conversation(path, Scrubber()),
                *map(_exchange, streams[::4]),
            ),
            "diff": self._file(folder / "diff.patch", lambda path: read_diff(path, Scrubber()), patch),
            "cases": self._file(folder / "showcase/cases.json", self._showcase),
            "agent": self._file(folder / "showcase/models/sample-a.json", self._showcase),
            "votes": self._file(
                folder / "votes.csv", _votes, ballots, ballot + b"\n" + ballot, b"[" + ballot + b"]"
            ),
            "prices": self._file(
                folder / "prices.toml", Prices.load, b'[models."a"]\ninput = 1\noutput = 2.5\n'
            ),
            "defaults": self._file(
                folder / "nixbench.toml",
                lambda path: parse_flags(["--config", str(path), "run-all"]),
                (CHECKOUT / "examples/nixbench.toml").read_bytes(),
            ),
        }

    def _file(self, path, read, *samples):
        samples = list(samples) or [path.read_bytes()]

        def reader(data):
            path.write_bytes(data)
            try:
                with suppress(InputError):
                    read(path)
            finally:
                path.write_bytes(samples[0])

        return reader, samples

    def _score(self, path):
        score = read_score(path, self.task, accepted=True)
        assert 0 <= score.points <= self.task.max_score
        json.loads(encode(score.detail))

    def _showcase(self, _):
        report = registry.validate(self.folder / "showcase")
        if not report.problems:
            showcase = registry.load(self.folder / "showcase")
            msgspec.json.encode([showcase.cases, showcase.agents])


def _votes(path):
    for choose in (VoteFileOptions(), VoteFileOptions(voter_column="voter")):
        read_votes(path, choose)


def _streams():
    """A protocol's name and a status, then a request, then what the server answers; a line each."""
    for name, write in WRITERS.items():
        body, events = write(Turn("1", ROUTES[name][2], "Hello", "bash", {"command": "ls"}))
        status, refusal = error(name, 429, "key")
        replies = [
            (200, b"".join(events)),
            (200, json.dumps(body).encode()),
            (status, json.dumps(refusal).encode()),
        ]
        for status, reply in [*replies, (200, events[0] + error_event(name))]:
            yield f"{name} {status}\n{json.dumps(REQUEST)}\n".encode() + reply


def _exchange(data):
    if not (parts := re.fullmatch(rb"([a-z]+) ([2-5]\d\d)\n([^\n]*)\n(.*)", data, re.DOTALL)):
        return b""
    provider, path, model = ROUTES.get(parts[1].decode(), ROUTES["chat"])
    route, settings = (
        find_route(provider, "POST", path),
        GatewaySettings(provider=provider, model=model, key="key"),
    )
    request, ledger = parse(parts[3]), Ledger(settings, None)
    route.wire.web_tool(request)
    meter = Meter(settings, ledger, route.wire, route.wire.asked(request, route.path))
    meter.begin(int(parts[2]), {})
    for start in range(0, len(parts[4]), 97):
        meter.feed(parts[4][start : start + 97])
    meter.end()
    meter.close(request)
    encode(record := ledger.record())
    trajectory = atif(Subject(name="scripted", instruction="Go."), ledger.transcript, record.usage)
    json.loads(trajectory)
    return trajectory

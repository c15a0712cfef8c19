"""Observe by evaluating. One `nix repl` answers every probe, so they share work and fail one at a time."""

import json
import os
import re
from collections import deque
from pathlib import Path

from .confinement import KIT, TASK, Stage, confirm_start, end
from .errors import EvaluatorFault

MAX_LINE_BYTES = 64 * 2**20
HEAP = {
    # Nix collects no garbage until its heap is full. This holds about five hosts, and leaves a grading under 4 GB.
    "GC_INITIAL_HEAP_SIZE": "2500M",
    # Parsed files lie outside that heap. Huge pages and a longer free list make them cheaper, where libc is GNU's.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864:glibc.malloc.tcache_count=1000",
}
COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class NixError(Exception):
    """Nix refused to evaluate. The argument is what it printed."""

    def cause(self) -> str:
        """What follows the stack. The quoted source lines go, or a judge could be matching the source's text."""
        last = re.split(r"^\s*error:", str(self), flags=re.MULTILINE)[-1]
        return " ".join(re.sub(r"^\s*\d*\|.*$", "", last, flags=re.MULTILINE).split())


class Evaluator:
    def __init__(self, stage: Stage, tree: Path, suspects: tuple[str, ...] = ()) -> None:
        """`suspects` are real names that the stand-in is to refuse by name; see its `lib/suspects.nix`."""
        self._stage, self._tree, self._suspects = stage, tree, suspects
        # Answers are told from the candidate's own traces by a mark that it can't know.
        self._mark = os.urandom(12).hex()
        self._answers: dict[str, str | NixError] = {}
        self._start()

    def _start(self) -> None:
        stage = self._stage
        tests = TASK / "tests"
        roots = {"repo": stage.seen(self._tree), "observe": tests / "observe.nix", "inputs": tests / "inputs"}
        roots |= {"variants": stage.variants, "staging": TASK / "staging"}
        allowed = [*os.environ.get("NIX_PATH", "").split(":"), str(KIT / "nix"), str(KIT / "rig")]
        allowed += [f"nixbench-{name}={path}" for name, path in roots.items() if path.exists()]
        allowed += [f"suspect/{name}={KIT / 'nix'}" for name in self._suspects]
        argv = ["nix", "repl", "--option", "restrict-eval", "true"]
        argv += ["--option", "allow-import-from-derivation", str(stage.can_build).lower()]
        argv += [word for entry in allowed if entry for word in ("-I", entry)]
        if stage.whole_systems:
            # A locked input is found in the store by its hash, but Nix checks its address first.
            argv += ["--option", "extra-allowed-uris", "github:"]
        env = HEAP if stage.whole_systems else {}
        self._process = stage.start(argv, self._tree, store=True, cwd=None, env=env, merge=True)
        self._confirmed = False
        paths = _literal({"warming": bool(stage.warming), **roots})
        self._send(f"load = import (/. + {_literal(str(KIT / 'nix/probes.nix'))}) {paths}")
        self._send(f"probes = load {_literal(roots['repo'])}")
        self._loaded = {"probes"}

    def probe(self, name: str, arguments: tuple[object, ...], *, view: str, variant: Path | None) -> object:
        """The probe's value as JSON, seen through one of the views in `probes.nix`."""
        if self._process.returncode is not None:
            self._start()
        if not self._confirmed:
            confirm_start(self._process)
            self._confirmed = True
        if name not in (names := self._names()):
            raise EvaluatorFault(f"tests/observe.nix has no probe {name}; it has {names}")
        probes = f"probes_{variant.parent.name}" if variant else "probes"
        if probes not in self._loaded:
            self._send(f"{probes} = load {_literal(variant)}")
            self._loaded.add(probes)
        # Nix remembers values but not calls, and several criteria often make the same call.
        if (question := f"{probes}.{view} {_literal(name)} {_literal(arguments)}") not in self._answers:
            try:
                self._answers[question] = json.dumps(self._ask(question))
            except NixError as error:
                self._answers[question] = error
        if isinstance(answer := self._answers[question], NixError):
            raise answer
        return json.loads(answer)

    def _names(self) -> list[str]:
        """Asked once, before any of the candidate's code has run, so a failure here is never the candidate's."""
        if self._stage.probes is None:
            try:
                names = self._ask("probes.names")
            except NixError as error:
                raise EvaluatorFault(
                    f"tests/observe.nix must give its probes' names by itself:\n{error}"
                ) from None
            assert isinstance(names, list)
            self._stage.probes = names
        return self._stage.probes

    def _send(self, line: str) -> None:
        assert self._process.stdin is not None
        try:
            self._process.stdin.write(line.encode() + b"\n")
            self._process.stdin.flush()
        except BrokenPipeError:
            # The reader finds the end of the output, and reports what came before it.
            return

    def _ask(self, expression: str) -> object:
        assert self._process.stdout is not None
        # Written in two halves, the mark is whole only in the answer, and not in an echo or a stack trace.
        say = f'builtins.trace ("{self._mark[:12]}" + "{self._mark[12:]}" + '
        question = f'{say}"<") ({say}"=" + builtins.toJSON ({expression})) null)'
        # When an imported file ends too early, the REPL takes the question for unfinished and reads on.
        # The second line is a command by itself but a syntax error after the first, which gets it unstuck.
        self._send(f'{question}\n:p {say}">") null\n{say}".") null')
        answers: list[object] = []
        noise: deque[bytes] = deque(maxlen=400)
        said = b"error: syntax error, unexpected end of file"
        while line := self._process.stdout.readline(MAX_LINE_BYTES):
            _, marked, rest = line.partition(self._mark.encode())
            if not marked:
                if self._mark[12:].encode() not in line:
                    noise.append(line[:2000])
            elif rest.startswith(b"<"):
                noise.clear()
            elif rest.startswith(b"="):
                answers.append(json.JSONDecoder().raw_decode(rest[1:].decode(errors="replace"))[0])
            elif rest.startswith(b">"):
                said = b"".join(noise)
            else:
                break
        else:
            end(self._process)
            said = b"".join(noise) + b"\nerror: Nix crashed, as it does on very deep recursion"
        if not answers:
            raise NixError(COLOUR.sub("", said.decode(errors="replace")).replace("nix-repl>", "").strip())
        return answers[0]


def _literal(value: object) -> str:
    """Any JSON value as a one-line Nix expression in ASCII."""
    text = json.dumps(value, default=str).replace("\\", "\\\\").replace('"', '\\"').replace("$", "\\$")
    return f'(builtins.fromJSON "{text}")'

"""Show a sandbox the programs that a shell command starts.

Other paths in the command are data, and stay hidden: `cat ~/.ssh/id_ed25519` shows `cat` and nothing more.
"""

import os
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nixbench.sandbox.programs import STORE, Needs, in_system, which
from nixbench.sandbox.shell import Use, parse

BUILTINS = re.compile(
    r"[.:\[]|alias|break|cd|command|continue|echo|eval|exec|exit|export|getopts|hash|kill|let|local|printf|pwd|read"
    r"|readonly|return|set|shift|shopt|source|time|trap|type|ulimit|umask|unset|wait|nix(-\w+)?|bwrap|python3"
)
CHOICE = re.compile(r"\b(if|case|while|until|for|test)\b|\|\||\[ ")
LARGEST_WRAPPER = 2**16


@dataclass
class CommandLine:
    command: str
    folder: Path
    """Where the user was, and so what a relative path starts from."""
    needs: Needs = field(default_factory=Needs)
    missing: list[str] = field(default_factory=list)
    """Programs that it names and this machine doesn't have."""
    named: set[Path] = field(default_factory=set)
    """The programs and scripts that it starts, itself or through the user's shell scripts."""
    _read: set[Path] = field(default_factory=set)

    def __post_init__(self) -> None:
        uses = list(self._walk(os.fsencode(self.command)))
        for use in uses:
            self._show(use)
        first = next((use for use in uses if not BUILTINS.fullmatch(use.word.text or "")), None)
        self.cannot_start = bool(
            first
            and not CHOICE.search(self.command.partition(first.word.text or "")[0])
            and not self._can_start(first)
        )
        """It begins with a program that is missing or can't be run, and so does the same on every task."""
        self._has_relative_paths = self.for_worktree(None) != self.command

    def _walk(self, code: bytes) -> Iterator[Use]:
        parsed = parse(code)
        for use in sorted(parsed.uses, key=lambda use: use.word.start):
            if use.kind == "code":
                inner = use.word.text
                yield from self._walk(
                    code[use.word.start + 1 : use.word.end - 1] if inner is None else os.fsencode(inner)
                )
            elif use.word.text and os.path.normpath(use.word.text) not in parsed.own:
                yield use

    def _show(self, use: Use) -> None:
        name = use.word.text or ""
        if use.kind == "program" and "/" not in name:
            program = self.needs.add_named(name)
            if program is None and not BUILTINS.fullmatch(name) and name not in self.missing:
                self.missing.append(name)
        elif program := self._file(use):
            self.needs.add_program(program)
        if program:
            self.named.add(program)
            self._follow_wrapper(program, is_shell=use.kind == "shell-script")

    def _can_start(self, use: Use) -> bool:
        name = use.word.text or ""
        if not (program := self._file(use) or self.needs.on_path.get(name)):
            return False
        if use.kind != "program" or not os.access(program, os.R_OK):
            return True
        with program.open("rb") as file:
            shebang = re.match(
                rb"#![ \t]*([^ \t\n]+)(?:[ \t]+(?:-\S+[ \t]+)*([^ \t\n]+))?", file.readline(512)
            )
        interpreter = shebang and (shebang[2] if shebang[1].endswith(b"/env") else shebang[1])
        return os.access(program, os.X_OK) and (
            not interpreter or which(os.fsdecode(interpreter)) is not None
        )

    def _file(self, use: Use) -> Path | None:
        name = use.word.text or ""
        path = os.path.normpath(self.folder / name)
        if (use.kind == "program" and "/" not in name) or os.path.realpath(path).startswith(
            ("/proc/", "/dev/")
        ):
            return None
        return Path(path) if os.path.isfile(path) else None  # noqa: PTH113

    def _follow_wrapper(self, script: Path, *, is_shell: bool) -> None:
        """The user's own shell script brings the programs that it starts by name or by absolute path."""
        real = script.resolve()
        if (
            real in self._read
            or in_system(real)
            or real.is_relative_to(STORE)
            or not os.access(real, os.R_OK)
        ):
            return
        self._read.add(real)
        code = real.read_bytes() if real.stat().st_size <= LARGEST_WRAPPER else b""
        if is_shell or re.match(rb"#!.*\b(ba|da|z)?sh\b", code):
            missing = list(self.missing)
            for use in self._walk(code):
                if (use.word.text or "").startswith("/") or (
                    use.kind == "program" and "/" not in (use.word.text or "")
                ):
                    self._show(use)
            # A script may well test for a program before it starts it.
            self.missing = missing

    def for_worktree(self, worktree: Path | None) -> str:
        """The command with the host's programs named by absolute path. A file of the worktree's own comes first."""
        if worktree and not self._has_relative_paths:
            return self.command
        return self._rewritten(self.command, worktree)

    def _rewritten(self, command: str, worktree: Path | None) -> str:
        code = os.fsencode(command)
        parsed = parse(code)
        for use in sorted(parsed.uses, key=lambda use: -use.word.start):
            if (old := use.word.text) is None or os.path.normpath(old) in parsed.own:
                continue
            if use.kind == "code":
                new = self._rewritten(old, worktree)
                changed = new != old
            else:
                path = self._file(use)
                taken = worktree and not old.startswith("/") and os.path.lexists(worktree / old)
                written = code[use.word.start : use.word.end]
                new, changed = (
                    str(path),
                    bool(path and not taken and not written.lstrip(b"'\"").startswith(b"/")),
                )
            if changed:
                code = code[: use.word.start] + os.fsencode(shlex.quote(new)) + code[use.word.end :]
        return os.fsdecode(code)

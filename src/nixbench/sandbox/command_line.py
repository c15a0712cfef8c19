"""Pick out the programs that a shell command starts.

Other paths in the command are data, and stay hidden: `cat ~/.ssh/id_ed25519` shows `cat` and nothing more.
"""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from nixbench.sandbox.programs import Needs

SHELLS = {"sh", "bash", "dash", "zsh"}
INTERPRETER = re.compile(r"(python|pypy|node|deno|bun|ruby|perl)[\d.]*")
PREFIXES = {"env", "exec", "command", "nice", "nohup", "setsid", "stdbuf", "time", "timeout", "xargs"}
KEYWORDS = {"if", "then", "elif", "else", "while", "until", "do", "!", "{"}


def reveal(command: str, needs: Needs) -> str:
    """Add the command's programs to `needs`. Returns it with their relative and home paths made absolute."""
    for word, by_name in dict.fromkeys(_programs(command)):
        if by_name and "/" not in word:
            needs.add_named(word)
            continue
        path = Path(os.path.abspath(os.path.expanduser(re.sub(r"^\$\{?HOME\}?/", "~/", word))))  # noqa: PTH100, PTH111
        if not os.path.isfile(path) or os.path.realpath(path).startswith(("/proc/", "/dev/")):  # noqa: PTH113
            continue
        needs.add_program(path)
        if str(path) != word:
            written = "|".join(
                re.escape(form) for form in (f"'{word}'", f'"{word}"', word.replace(" ", "\\ "))
            )
            absolute = shlex.quote(str(path)).replace("\\", r"\\")
            command = re.sub(rf"(?<![\w./~$-])({written})(?![\w./-])", absolute, command)
    return command


def _programs(command: str) -> Iterator[tuple[str, bool]]:
    """Each program's word, and whether the shell looks it up on PATH."""
    for words in _simple_commands(command):
        prefixed = False
        while words:
            word, *words = words
            if word in KEYWORDS or re.match(r"\w+=", word) or (prefixed and re.match(r"-|\d", word)):
                continue
            yield word, True
            name = word.rpartition("/")[2]
            if name in PREFIXES:
                prefixed = True
                continue
            if name in SHELLS or INTERPRETER.fullmatch(name):
                yield from _script(words, shell=name in SHELLS)
            break


def _script(arguments: list[str], *, shell: bool) -> Iterator[tuple[str, bool]]:
    for position, argument in enumerate(arguments):
        if re.fullmatch(r"-\w*c" if shell else r"-[cemp]", argument):
            if shell and position + 1 < len(arguments):
                yield from _programs(arguments[position + 1])
            return
        if not argument.startswith("-") and argument != "run":
            yield argument, False
            return


def _simple_commands(command: str) -> Iterator[list[str]]:
    lexer = shlex.shlex(command, posix=True, punctuation_chars="();|&\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    words: list[str] = []
    try:
        for token in lexer:
            if token and not token.strip("();|&\n"):
                yield words
                words = []
            else:
                words.append(token)
    except ValueError:
        # An apostrophe in a here-document, say. The shell is the judge of the syntax.
        pass
    yield words

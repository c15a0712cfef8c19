"""Which programs a piece of shell code starts, by a real parser, so that data is never taken for a command."""

import os
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

SHELL = re.compile(r"sh|bash|dash|zsh|\.|source")
INTERPRETER = re.compile(r"(python|pypy|node|deno|bun|ruby|perl)[\d.]*")
# Programs that start the next word, each with its options that take a value.
PREFIXES = {
    **dict.fromkeys(("command", "nohup", "setsid", "stdbuf", "time"), ""),
    "env": "uC",
    "exec": "a",
    "nice": "n",
    "timeout": "sk",
    "xargs": "nIPLd",
}


@dataclass(frozen=True)
class Word:
    text: str | None
    """None if it is known only when the command runs."""
    start: int
    end: int


@dataclass(frozen=True)
class Use:
    word: Word
    kind: str
    """`program`, which is looked up on PATH; `shell-script`; `script`; or `code`, as after `sh -c`."""


@dataclass(frozen=True)
class Parsed:
    uses: list[Use]
    own: set[str]
    """Functions that the code defines and files that it writes, which are not the host's."""


def _tree(code: bytes) -> Node:
    return Parser(Language(tree_sitter_bash.language())).parse(code).root_node


def reads_arguments(command: str) -> bool:
    """Whether it uses `$@`, `$*`, or `$1` and so on, outside its functions."""
    pending = [_tree(os.fsencode(command))]
    while pending:
        node = pending.pop()
        if node.type.endswith("variable_name") and re.fullmatch(rb"[@*]|[1-9]\d*", node.text or b""):
            return True
        pending += node.children if node.type != "function_definition" else []
    return False


def ends_in_argument(command: str) -> bool:
    """Whether its last word is handed to a program, and is not a comment, a program's name or a syntax error."""
    node = root = _tree(os.fsencode(command))
    while node.children and node.children[-1].children:
        node = node.children[-1]
    is_word = bool(node.children) and node.children[-1].type == "word"
    return is_word and node.type in ("command", "file_redirect") and not root.has_error


def parse(code: bytes) -> Parsed:
    pending = [_tree(code)]
    parsed = Parsed([], set())
    while pending:
        node = pending.pop()
        pending += node.children
        if node.type == "command":
            nodes = [*node.children_by_field_name("name"), *node.children_by_field_name("argument")]
            parsed.uses.extend(
                _uses([Word(_literal(each), each.start_byte, each.end_byte) for each in nodes])
            )
        elif node.type == "function_definition" or (
            node.type == "file_redirect" and b">" in (node.text or b"")
        ):
            named = node.child_by_field_name("name") or node.child_by_field_name("destination")
            if named and (text := _literal(named)):
                parsed.own.add(os.path.normpath(text))
    return parsed


def _literal(node: Node) -> str | None:
    raw = os.fsdecode(node.text or b"")
    home = re.match(r'~(?=/)|"?\$(HOME\b|\{HOME\})', raw)
    pending = [node]
    while pending:
        inner = pending.pop()
        pending += inner.children
        if inner.type.endswith(("expansion", "substitution")) and not (
            home and inner.start_byte < node.start_byte + 2
        ):
            return None
    try:
        (text,) = shlex.split(raw)
    except ValueError:
        return None
    return re.sub(r"^(~|\$HOME|\$\{HOME\})", lambda _: str(Path.home()), text) if home else text


def _uses(words: list[Word]) -> Iterator[Use]:
    while words:
        first, *words = words
        yield Use(first, "program")
        name = (first.text or "").rpartition("/")[2]
        if name in PREFIXES:
            words = _past_options(words, PREFIXES[name])
            while words and re.match(r"\w+=|\d", words[0].text or "="):
                words = words[1:]
            continue
        if SHELL.fullmatch(name) or INTERPRETER.fullmatch(name):
            yield from _script(words, shell=bool(SHELL.fullmatch(name)))
        return


def _past_options(words: list[Word], with_value: str) -> list[Word]:
    while words and (option := words[0].text or "").startswith(("-", "+")):
        words = words[2 if option[-1] in with_value and not option.startswith("--") else 1 :]
    return words


def _script(words: list[Word], *, shell: bool) -> Iterator[Use]:
    rest = _past_options(words, "oO" if shell else "WXr")
    options = [word.text or "" for word in words[: len(words) - len(rest)]]
    inline = any(re.fullmatch(r"-\w*c\w*" if shell else r"-[cemp]", option) for option in options)
    for word in [word for word in rest if word.text != "run"][:1]:
        if not inline:
            yield Use(word, "shell-script" if shell else "script")
        elif shell:
            yield Use(word, "code")

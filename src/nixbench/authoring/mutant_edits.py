"""The edits that each operator makes to one file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

from tree_sitter import Node

from nixbench.authoring.nix_tokens import Token
from nixbench.corpus.nix_syntax import STRINGS, ancestors, attribute_path, call, field, text

# How many arguments each takes, the value being the last.
PRIORITIES = {
    **dict.fromkeys(("mkAfter", "mkBefore", "mkDefault", "mkForce", "mkOptionDefault", "mkVMOverride"), 1),
    **dict.fromkeys(("mkOrder", "mkOverride"), 2),
}
TEXTS = ("path_fragment", "spath_expression", "string_fragment", "uri_expression")
NEXT_CHARACTER = bytes.maketrans(
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
    b"bcdefghijklmnopqrstuvwxyzaBCDEFGHIJKLMNOPQRSTUVWXYZA1234567891",
)


@dataclass(frozen=True)
class Mutation:
    """Replace the bytes from `start` to `end`. `place` is the attribute path around them."""

    operator: str
    start: int
    end: int
    replacement: bytes
    place: str = ""


def syntax_edits(changed: Sequence[Token]) -> list[Mutation]:
    """Edits to the changed tokens, and to the innermost binding around each and what lies between."""
    edits: dict[Mutation, None] = {}
    for token in changed:
        priority = _priority(token.node)
        # A priority's number is left alone: its neighbours almost always mean the same.
        found = [priority] if priority else list(_literal(token))
        edits.update(dict.fromkeys([*found, *_drops(token.node)]))
    return list(edits)


def hunk_edits(starter: bytes, reference: bytes, *, indent_matters: bool) -> Iterator[Mutation]:
    old, new = starter.splitlines(keepends=True), reference.splitlines(keepends=True)
    strip = bytes.rstrip if indent_matters else bytes.strip
    offsets = [0, *accumulate(map(len, new))]
    matcher = SequenceMatcher(None, list(map(strip, old)), list(map(strip, new)), autojunk=False)
    for tag, old_low, old_high, low, high in matcher.get_opcodes():
        if tag != "equal":
            start, restored = offsets[low], b"".join(old[old_low:old_high])
            if start and reference[start - 1] not in b"\r\n":
                restored = b"\n" + restored
            if restored and high < len(new) and restored[-1] not in b"\r\n":
                restored += b"\n"
            yield Mutation("undo-hunk", start, offsets[high], restored)


def _place(node: Node) -> str:
    bindings = [each for each in ancestors(node) if each.type == "binding"]
    return ".".join(part for binding in reversed(bindings) for part in attribute_path(binding))


def _replace(operator: str, node: Node, replacement: bytes = b"") -> Mutation:
    return Mutation(operator, node.start_byte, node.end_byte, replacement, _place(node))


def _drops(node: Node) -> Iterator[Mutation]:
    for parent in ancestors(node):
        if parent.type == "binding":
            yield _replace("drop-binding", parent)
            return
        if parent.type == "list_expression" and node.is_named:
            # The space keeps the neighbours of `[a"b"c]` apart.
            yield _replace("drop-item", node, b" ")
        elif parent.type in ("inherit", "inherit_from") and node.type not in ("inherit", ";"):
            names = field(parent, "attrs").children_by_field_name("attr")
            if len(names) == 1:
                yield _replace("drop-binding", parent)
            return
        elif parent.type == "inherited_attrs" and len(parent.children_by_field_name("attr")) > 1:
            yield _replace("drop-binding", node, b" ")
        node = parent


def _priority(node: Node) -> Mutation | None:
    """The edit that drops the priority whose name or number holds `node`."""
    for parent in ancestors(node):
        if parent.type == "binding":
            break
        if parent.type == "apply_expression":
            function, arguments = call(parent)
            if PRIORITIES.get(function) == len(arguments) and node.end_byte <= arguments[-1].start_byte:
                return _replace("drop-priority", parent, arguments[-1].text or b"")
    return None


def _literal(token: Token) -> Iterator[Mutation]:
    node, parent = token.node, token.node.parent
    if parent is None:
        return
    if parent.type == "variable_expression" and token.value in (b"true", b"false"):
        yield _replace("flip-boolean", node, b"false" if token.value == b"true" else b"true")
    elif node.type == "integer_expression":
        number = int(token.value)
        yield _replace("change-literal", node, b"%d" % (number + 1 if number < 2**63 - 1 else number - 1))
    elif node.type == "float_expression":
        yield _replace("change-literal", node, b"%f" % (float(token.value) + 1))
    elif parent.type in STRINGS and not parent.named_children:
        yield _replace("change-literal", parent, b'"x"')
    elif node.type in TEXTS:
        yield from _other_text(token, parent)


def _other_text(token: Token, parent: Node) -> Iterator[Mutation]:
    """Change a character rather than add one, which a test for a prefix or a substring would let through."""
    old = (token.node.text or b"")[token.start - token.node.start_byte : token.end - token.node.start_byte]
    if parent.type == "indented_string_expression" and re.fullmatch(rb"\s*(#(?!!).*)?", old):
        return
    if text(token.node.prev_sibling) in ("\\", "''") and token.node.prev_named_sibling:
        return  # the dollar sign of an escape
    if letter := re.search(rb"[A-Za-z0-9]", old):
        new = old[: letter.start()] + letter[0].translate(NEXT_CHARACTER) + old[letter.end() :]
    else:
        new = old + b"x"
    yield Mutation("change-literal", token.start, token.end, new, _place(token.node))

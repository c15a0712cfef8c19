"""Nix as a list of tokens that matter: no comments, layout or documentation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice

from tree_sitter import Node

from nixbench.corpus.nix_syntax import SETS, STRINGS, ancestors, attribute_path, call, definitions, field

PROSE = ("description", "longDescription")
SAMPLES = ("example", "defaultText")
MARKUP = ("literalExample", "literalExpression", "literalMD", "mdDoc")
MESSAGES = ("message", "warnings")
# Which argument of each function is only wording.
WORDING = {
    **dict.fromkeys(("abort", "info", "mkEnableOption", "throw", "trace", "warn"), 1),
    **dict.fromkeys(
        ("assertMsg", "mkRemovedOptionModule", "throwIf", "throwIfNot", "warnIf", "warnIfNot"), 2
    ),
}


@dataclass(frozen=True)
class Token:
    """`value` is what is compared. An indented string gives a token a line, without the shared indent."""

    value: bytes
    node: Node
    start: int
    end: int
    binding: Node | None  # the innermost one


def tokens(root: Node) -> list[Token]:
    found: list[Token] = []
    pending: list[tuple[Node, Node | None, int | None]] = [(root, None, None)]
    while pending:
        node, binding, indent = pending.pop()
        if node.type == "comment" or (node.type == "binding" and _is_documentation(node)):
            continue
        if node.type in STRINGS and _is_wording(node):
            found.append(Token(b"<wording>", node, node.start_byte, node.end_byte, binding))
        elif node.type == "string_fragment" and indent is not None:
            found += _lines(node, binding, indent)
        elif node.children:
            binding = node if node.type == "binding" else binding
            indent = _indent(node) if node.type == "indented_string_expression" else None
            pending += [(child, binding, indent) for child in reversed(node.children)]
        elif node.type != "source_code":
            found.append(Token(node.text or b"", node, node.start_byte, node.end_byte, binding))
    return found


def changed(before: Sequence[Token], after: Sequence[Token]) -> list[Token]:
    """The tokens of `after` that are new."""
    matcher = SequenceMatcher(None, _keys(before), _keys(after), autojunk=False)
    return [
        token for tag, _, _, low, high in matcher.get_opcodes() if tag != "equal" for token in after[low:high]
    ]


def _keys(found: Sequence[Token]) -> list[tuple[str, bytes]]:
    # The binding's name keeps a new `b = true;` from being matched with the tail of an old `a = true;`.
    return [(attribute_path(token.binding)[-1] if token.binding else "", token.value) for token in found]


def _indent(string: Node) -> int:
    parts = (part.text or b"" if part.type == "string_fragment" else b"x" for part in string.children[1:-1])
    lines = [line for line in b"".join(parts).split(b"\n") if line.strip()]
    return min((len(line) - len(line.lstrip(b" ")) for line in lines), default=0)


def _lines(fragment: Node, binding: Node | None, indent: int) -> Iterator[Token]:
    for match in re.finditer(rb"(?:(\n) {0,%d}|^)([^\n]*)" % indent, fragment.text or b""):
        start, end = (fragment.start_byte + offset for offset in match.span(2))
        last = end == fragment.end_byte and fragment.next_named_sibling is None
        line = b"" if last and match[1] and not match[2].strip() else match[2]
        if value := (match[1] or b"") + line:
            yield Token(value, fragment, start, end, binding)


def _is_documentation(binding: Node) -> bool:
    """An option, a user or a host may be called `description` or `example` too, and those are code."""
    name, value = attribute_path(binding), field(binding, "expression")
    if name[-1] not in PROSE + SAMPLES:
        return False
    function = call(value)[0] if value.type == "apply_expression" else ""
    if name[-1] in PROSE:
        return value.type not in SETS and function not in ("mkOption", "mkEnableOption")
    if function in MARKUP or name[-1] == "defaultText":
        return True
    above = list(islice(ancestors(binding), 3))
    if len(above) < 3:
        return False
    _, holder, caller = above
    siblings = {other for other, _ in definitions(holder)}
    declared = call(caller)[0].endswith("Option") or bool(siblings & {("type",), ("description",)})
    return len(name) == 1 and declared


def _is_wording(string: Node) -> bool:
    """A string that is a message or a part of one, but not a string in the condition that selects it."""
    child = string
    for parent in ancestors(string):
        if parent.type == "binding":
            return child.type != "attrpath" and attribute_path(parent)[-1] in MESSAGES
        if child == parent.child_by_field_name("condition"):
            return False
        if parent.type == "apply_expression" and child == field(parent, "argument"):
            function, arguments = call(parent)
            if WORDING.get(function) == len(arguments):
                return True
            if len(arguments) == 1 and function.startswith(("optional", "mkIf")):
                return False
        child = parent
    return False

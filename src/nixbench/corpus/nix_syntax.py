"""Nix's syntax tree."""

from collections.abc import Iterator
from functools import cache

import tree_sitter_nix
from tree_sitter import Language, Node, Parser

SETS = ("attrset_expression", "rec_attrset_expression")
STRINGS = ("string_expression", "indented_string_expression")

Name = tuple[str, ...]


@cache
def _language() -> Language:
    return Language(tree_sitter_nix.language())


def parse(source: bytes) -> Node:
    """The grammar rejects the last comma of `{ a, b, }:`, which Nix allows, so it is parsed as a space."""
    parser = Parser(_language())
    root = parser.parse(source).root_node
    if not root.has_error:
        return root
    mended = bytearray(source)
    leaves = list(_leaves(root))
    for before, leaf, after in zip(leaves, leaves[1:], leaves[2:], strict=False):
        if leaf.type == "," and after.type == "}" and before.text not in (b"{", b",", b"..."):
            mended[leaf.start_byte] = ord(" ")
    return parser.parse(bytes(mended)).root_node


def _leaves(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        pending += reversed(node.children)
        if not node.children and not node.is_missing and node.type != "comment":
            yield node


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field(node: Node, name: str) -> Node:
    """A child that the grammar requires. Where a syntax error lost it, a childless token stands in."""
    child = node.child_by_field_name(name)
    if child is None:
        child = node
        while child.children:
            child = child.children[0]
    return child


def ancestors(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield parent
        node = parent


def attribute_path(binding: Node) -> Name:
    parts = field(binding, "attrpath").children_by_field_name("attr")
    return tuple(text(part).strip('"') for part in parts) or ("",)


def exported_names(source: bytes) -> set[str]:
    """The names in the set that a file gives, after any arguments and `let`."""
    node = field(parse(source), "expression")
    while node.type in ("function_expression", "let_expression"):
        node = field(node, "body")
    return {name[0] for name, _ in definitions(node)}


def call(node: Node) -> tuple[str, list[Node]]:
    """The called function's last name and its arguments: `lib.mkOrder 5 x` gives `mkOrder` and two."""
    arguments: list[Node] = []
    while node.type == "apply_expression":
        arguments.insert(0, field(node, "argument"))
        node = field(node, "function")
    named = node.type in ("select_expression", "variable_expression")
    return text(node).rpartition(".")[2].strip() if named else "", arguments


def definitions(node: Node) -> Iterator[tuple[Name, Node | None]]:
    """What a set or a `let` defines, with each value; an inherited name has none."""
    for group in node.children:
        for entry in group.children if group.type == "binding_set" else ():
            if entry.type == "binding":
                yield attribute_path(entry), field(entry, "expression")
            elif entry.type in ("inherit", "inherit_from"):
                for name in field(entry, "attrs").children_by_field_name("attr"):
                    yield (text(name).strip('"'),), None

"""What a source file says, without its comments and layout. Equal on every Python and every machine."""

import ast
import functools
import hashlib

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from nixbench.corpus import nix_syntax

# Type hints of functions change nothing that runs. The rest are fields that only some Pythons have or fill.
UNSAID = frozenset({"returns", "type_comment", "type_ignores", "ctx"})
# White space in these is content.
VERBATIM = ("string", "heredoc", "path", "expansion", "regex")


def essence(name: str, content: bytes) -> object:
    """A file of another language, or one that doesn't parse, stands for its bytes."""
    suffix, first_line = name.rpartition(".")[2], content.partition(b"\n")[0]
    interpreter = first_line.decode("latin-1") if first_line.startswith(b"#!") else ""
    found: object = None
    if suffix == "py":
        found = (module := parse_python(content)) and python_essence(module)
    elif suffix == "nix":
        found = _tokens(nix_syntax.parse(content), content, spaced=False)
    elif suffix == "sh" or interpreter.endswith("sh") or "shell/" in name:
        found = _tokens(Parser(_bash()).parse(content).root_node, content, spaced=True)
    return hashlib.sha256(content).hexdigest() if found is None else [interpreter, found]


@functools.lru_cache(16)
def parse_python(content: bytes) -> ast.Module | None:
    try:
        return ast.parse(content)
    except (SyntaxError, ValueError, RecursionError):
        return None


def python_essence(value: object) -> object:
    if isinstance(value, list):
        return [python_essence(item) for item in value if not is_docstring(item)]
    if not isinstance(value, ast.AST):
        return value
    if isinstance(value, ast.Constant):
        return ascii(value.value)
    if isinstance(value, ast.Name | ast.arg):
        return [value.id if isinstance(value, ast.Name) else value.arg]
    fields = {name: part for name in value._fields if name not in UNSAID and (part := getattr(value, name))}
    if isinstance(value, ast.JoinedStr):
        # Some Pythons leave empty pieces in an f-string.
        fields = {"values": [piece for piece in value.values if getattr(piece, "value", None) != ""]}
    return [type(value).__name__, {name: python_essence(part) for name, part in fields.items()}]


def is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


@functools.cache
def _bash() -> Language:
    return Language(tree_sitter_bash.language())


def _tokens(root: Node, content: bytes, *, spaced: bool) -> str | None:
    """With `spaced`, as in a shell, it matters whether tokens touch, and whether a line ends between them."""
    if root.has_error:
        return None
    pieces, gap, end, pending = [], b"", 0, [root]
    while pending:
        node = pending.pop()
        if node.children and not any(word in node.type for word in VERBATIM):
            pending += reversed(node.children)
            continue
        gap, end = gap + content[end : node.start_byte], node.end_byte
        if node.type != "comment" and node is not root:
            between = b"\0" if not spaced else b"\n" if b"\n" in gap else b" " if gap else b""
            pieces += [gap if gap.strip() else between, content[node.start_byte : end]]
            gap = b""
    return b"".join(pieces[1:]).decode("latin-1")

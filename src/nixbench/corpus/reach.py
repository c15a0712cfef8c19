"""Which of nixbench's own Python a grading can run.

A definition is reached if reached code names it; a method, if its class is reached and any reached code names an
attribute so. That errs towards too much, as long as the modules that are followed compute no names.
"""

import ast
import copy
import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from nixbench.corpus.digest import combine
from nixbench.corpus.essence import is_docstring, python_essence

Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass
class _Named:
    variables: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)
    strings: set[str] = field(default_factory=set)
    imports: list[ast.Import | ast.ImportFrom] = field(default_factory=list)


class Reach:
    def __init__(self, modules: Mapping[str, Path]) -> None:
        """`modules` has the file of each module that is followed, by the name under which it is imported."""
        self._modules = modules
        self._seen: set[tuple[str, str]] = set()
        self._unused_methods: list[tuple[str, str, Function]] = []
        self._code: list[str] = []
        self._attributes: set[str] = set()
        self.strings: set[str] = set()
        """Those in the code that is reached."""

    def code(self) -> list[str]:
        """All that is reached, whichever module it lies in."""
        while used := [entry for entry in self._unused_methods if entry[2].name in self._attributes]:
            self._unused_methods = [entry for entry in self._unused_methods if entry not in used]
            for module, owner, method in used:
                self._take(module, method, owner)
        return sorted(self._code)

    def use(self, module: str, name: str = "*") -> None:
        """One definition of a module, or all."""
        if (module, name) in self._seen or module not in self._modules:
            return
        self._seen.add((module, name))
        # What is no definition runs on import, and has the empty name.
        self.use(module, "")
        statements = _statements(self._modules[module])
        for other in statements if name == "*" else ():
            self.use(module, other)
        for statement in statements.get(name, ()):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                self._import(module, statement, name)
            elif isinstance(statement, ast.ClassDef):
                self._take_class(module, statement)
            else:
                self._take(module, statement)

    def follow(self, module: str, node: ast.AST) -> None:
        """Reach what this code names. `module` may be one that is not followed, such as a judge."""
        named = _named_in(node)
        self.strings |= named.strings
        # A judge may hand a method's name to `getattr`.
        self._attributes |= named.attributes if module in self._modules else named.attributes | named.strings
        for name in named.variables:
            self.use(module, name)
        for statement in named.imports:
            self._import(module, statement, "*")

    def _take(self, module: str, node: ast.AST, owner: str = "") -> None:
        self._code.append(f"{owner} {_hashed(node)}")
        self.follow(module, node)

    def _take_class(self, module: str, node: ast.ClassDef) -> None:
        shell, methods = _apart(node)
        self._unused_methods += [(module, node.name, method) for method in methods]
        self._take(module, shell)

    def _import(self, module: str, node: ast.Import | ast.ImportFrom, wanted: str) -> None:
        for alias in node.names:
            if wanted not in ("*", _bound_name(alias)):
                continue
            source, name = (
                (alias.name, "*") if isinstance(node, ast.Import) else (_source(module, node), alias.name)
            )
            if isinstance(node, ast.Import):
                self.use(source.partition(".")[0])
            self.use(source, name)
            self.use(f"{source}.{name}")
            if module in self._modules and source.partition(".")[0] != module.partition(".")[0]:
                self._code.append(f"import {source} {name} {alias.asname}")


@functools.lru_cache(2048)
def _named_in(root: ast.AST) -> _Named:
    """Type hints and docstrings name nothing that runs."""
    found, pending = _Named(), [root]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name):
            found.variables.add(node.id)
        elif isinstance(node, ast.Constant):
            found.strings.update([node.value] if isinstance(node.value, str) else [])
        elif isinstance(node, ast.Import | ast.ImportFrom):
            found.imports.append(node)
        elif not is_docstring(node):
            found.attributes.update([node.attr] if isinstance(node, ast.Attribute) else [])
            hints = getattr(node, "annotation", None), getattr(node, "returns", None)
            pending += [child for child in ast.iter_child_nodes(node) if child not in hints]
    return found


@functools.cache
def _hashed(node: ast.AST) -> str:
    return combine([python_essence(node)])


@functools.cache
def _apart(node: ast.ClassDef) -> tuple[ast.ClassDef, list[Function]]:
    """A class without the methods that run only when they are named, and those methods."""
    methods = [each for each in node.body if isinstance(each, Function) and not each.name.startswith("__")]
    shell = copy.copy(node)
    shell.body = [each for each in node.body if each not in methods]
    return shell, methods


def _source(module: str, node: ast.ImportFrom) -> str:
    """The followed modules lie in one folder wherever they import relatively."""
    return ".".join(filter(None, [module.partition(".")[0] if node.level else "", node.module]))


def _bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


@functools.cache
def _statements(path: Path) -> dict[str, list[ast.stmt]]:
    """A module's top-level statements, by the names that they define."""
    found: dict[str, list[ast.stmt]] = {}
    for statement in ast.parse(path.read_bytes()).body:
        for name in () if is_docstring(statement) else _defined(statement):
            found.setdefault(name, []).append(statement)
    return found


def _defined(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, Function | ast.ClassDef):
        yield statement.name
    elif isinstance(statement, ast.Import | ast.ImportFrom):
        yield from map(_bound_name, statement.names)
    elif isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
        yield statement.target.id
    elif isinstance(statement, ast.Assign) and isinstance(target := statement.targets[0], ast.Name):
        yield target.id if len(statement.targets) == 1 else ""
    else:
        yield ""

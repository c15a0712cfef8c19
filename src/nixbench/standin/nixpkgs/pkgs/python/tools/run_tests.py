"""Run unittest cases and test functions without fixtures. Takes pytest's place inside a Nix build."""

import argparse
import ast
import inspect
import re
import runpy
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path


def selection() -> argparse.Namespace:
    """The flags that choose tests. The others change only how pytest reports, and are passed over."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("paths", nargs="*")
    parser.add_argument("--ignore", "--ignore-glob", action="append", default=[])
    parser.add_argument("--deselect", action="append", default=[])
    parser.add_argument("-k", default="")
    parser.add_argument("-m", "-o", "-p", "-W", "--tb", dest="unused")
    return parser.parse_known_intermixed_args()[0]


def holds(node: ast.expr) -> bool:
    if isinstance(node, ast.BoolOp):
        return (all if isinstance(node.op, ast.And) else any)(map(holds, node.values))
    if isinstance(node, ast.UnaryOp):
        return not holds(node.operand)
    return bool(ast.literal_eval(node))


def has_keywords(test: str, expression: str) -> bool:
    def look_up(word: re.Match[str]) -> str:
        return word[0] if word[0] in ("and", "or", "not") else str(word[0].lower() in test.lower())

    return holds(ast.parse(re.sub(r"[^\s()]+", look_up, expression).strip() or "True", mode="eval").body)


def is_among(file: Path, patterns: list[str]) -> bool:
    return any(file.is_relative_to(pattern) or file.match(pattern) for pattern in patterns)


def tests_in(file: Path) -> Iterator[tuple[str, unittest.TestCase]]:
    for name, value in runpy.run_path(str(file)).items():
        if inspect.isclass(value) and issubclass(value, unittest.TestCase):
            for method in unittest.defaultTestLoader.getTestCaseNames(value):
                yield f"{file}::{name}::{method}", value(method)
        elif name.startswith("test") and callable(value):
            yield (
                f"{file}::{name}",
                unittest.FunctionTestCase(refuse_fixtures if inspect.signature(value).parameters else value),
            )


def refuse_fixtures() -> None:
    sys.exit("error: the stand-in nixpkgs lacks pytest's fixtures")


def main() -> None:
    chosen = selection()
    wanted = [path.partition("::") for path in chosen.paths or ["."]]
    suite = unittest.TestSuite()
    for file in sorted(Path().rglob("test*.py")):
        prefixes = tuple(f"{file}::{name}" for path, _, name in wanted if is_among(file, [path]))
        if not prefixes or is_among(file, chosen.ignore):
            continue
        for name, test in tests_in(file):
            selected = name.startswith(prefixes) and not name.startswith(tuple(chosen.deselect))
            if selected and has_keywords(name, chosen.k):
                suite.addTest(test)
    result = unittest.TextTestRunner().run(suite)
    sys.exit(0 if result.wasSuccessful() and result.testsRun else 1)


if __name__ == "__main__":
    main()

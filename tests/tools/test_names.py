"""One name for one thing."""

import ast
from collections import Counter

from nixbench.files import PACKAGE


def test_no_two_classes_share_a_name():
    modules = (ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py"))
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []

"""Run unittest cases and test functions without fixtures. Takes pytest's place inside a Nix build."""

import inspect
import os
import runpy
import sys
import unittest
from pathlib import Path


def main() -> None:
    disabled = os.environ.get("disabledTests", "").split()  # noqa: SIM112
    skipped = os.environ.get("disabledTestPaths", "").split()  # noqa: SIM112
    suite = unittest.TestSuite()
    for file in sorted(Path().rglob("test*.py")):
        if any(file.is_relative_to(path) or file.match(path) for path in skipped):
            continue
        for name, value in runpy.run_path(str(file)).items():
            if inspect.isclass(value) and issubclass(value, unittest.TestCase):
                names = unittest.defaultTestLoader.getTestCaseNames(value)
                suite.addTests(value(n) for n in names if not any(word in n for word in disabled))
            elif name.startswith("test") and callable(value) and not any(word in name for word in disabled):
                if inspect.signature(value).parameters:
                    sys.exit(f"error: {name}: the stand-in nixpkgs lacks pytest's fixtures")
                suite.addTest(unittest.FunctionTestCase(value))
    result = unittest.TextTestRunner().run(suite)
    sys.exit(0 if result.wasSuccessful() and result.testsRun else 1)


if __name__ == "__main__":
    main()

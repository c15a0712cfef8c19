"""Starts a module of this package wherever it lies: `python3 -IS main.py MODULE [ARGUMENT...]`."""

import importlib
import os
import sys

if __name__ == "__main__":
    sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.realpath(__file__))))  # noqa: PTH120
    sys.exit(importlib.import_module(f"inside.{sys.argv[1]}").main(*sys.argv[2:]))

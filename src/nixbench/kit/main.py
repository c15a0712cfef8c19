"""The entry point of every shipped evaluator: `python3 -IS main.py WORKDIR`."""

import importlib
import os
import sys

if __name__ == "__main__":
    sys.path.insert(0, os.path.dirname(os.path.dirname(__file__)))  # noqa: PTH120
    try:
        code = importlib.import_module("kit.grade").grade(sys.argv[1])
    except Exception:  # noqa: BLE001
        # Python would exit with 1, which means that the candidate was rejected.
        import traceback

        traceback.print_exc()
        code = 2
    sys.exit(code)

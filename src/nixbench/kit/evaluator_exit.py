#!/usr/bin/env python3
"""`evaluator_exit.py METADATA SCORE_FILE` exits 0 if every required criterion holds, 1 if not, 2 on bad input."""

import json
import sys
import tomllib
from pathlib import Path


def implied_exit(metadata: Path, score_file: Path) -> int:
    declared = tomllib.loads(metadata.read_text(encoding="utf-8"))["criteria"]
    held = json.loads(score_file.read_bytes())["criteria"]
    if set(held) != {entry["id"] for entry in declared} or not all(
        isinstance(v, bool) for v in held.values()
    ):
        raise ValueError("the score file must give true or false for exactly the declared criteria")
    return 0 if all(held[entry["id"]] for entry in declared if entry.get("required", True)) else 1


if __name__ == "__main__":
    try:
        sys.exit(implied_exit(Path(sys.argv[1]), Path(sys.argv[2])))
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        print(f"no verdict follows from {sys.argv[1:]}: {error!r}", file=sys.stderr)
        sys.exit(2)

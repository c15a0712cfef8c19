"""Run a task's judges, one criterion at a time, and write the score file."""

import json
import os
import sys
from pathlib import Path

from .candidate import Candidate
from .confinement import Stage
from .criteria import JUDGES, NOT_BUILT, EvaluatorFault, NotBuilt, Unmet


def grade(workdir: str) -> int:
    try:
        with Stage(Path(workdir)) as stage:
            return _grade(stage)
    except EvaluatorFault as fault:
        print(f"the evaluator is broken: {fault}", file=sys.stderr)
        return 2


def _grade(stage: Stage) -> int:
    # Nix starts up while Python reads the rest.
    candidate = Candidate(stage, stage.workdir)
    import tomllib

    declared = tomllib.loads((stage.task / "metadata.toml").read_text(encoding="utf-8"))["criteria"]
    source = stage.task / "tests/judge.py"
    sys.path.append(str(source.parent))
    exec(compile(source.read_bytes(), source, "exec"), {"__name__": "judge", "__file__": str(source)})
    if odd := set(JUDGES) ^ {entry["id"] for entry in declared}:
        raise EvaluatorFault(f"metadata.toml and tests/judge.py disagree on the criteria {sorted(odd)}")

    held, notes = {}, []
    for entry in declared:
        name = entry["id"]
        why_not = _judge(name, candidate)
        held[name] = why_not is None
        print(f"ok     {name}" if why_not is None else f"UNMET  {name}: {why_not}", flush=True)
        if why_not is not None:
            notes.append(f"{name}: {why_not[:1000]}")
    score = {"schema_version": 2, "criteria": held, "notes": notes}
    Path(os.environ["NIXBENCH_SCORE_FILE"]).write_text(json.dumps(score, indent=2) + "\n")
    return 0 if all(held[entry["id"]] for entry in declared if entry.get("required", True)) else 1


def _judge(name: str, candidate: Candidate) -> str | None:
    try:
        JUDGES[name](candidate)
    except Unmet as unmet:
        why_not = str(unmet)
    except NotBuilt:
        why_not = NOT_BUILT
    except Exception as error:  # noqa: BLE001
        # A value of the wrong shape trips the judge. Were that an error, a candidate could dodge its failure.
        import traceback

        traceback.print_exc()
        why_not = f"a value has an unexpected shape ({type(error).__name__}: {error})"
    else:
        return None
    return why_not.encode(errors="replace").decode()

"""Run a task's judges, one criterion at a time, and write the score file."""

import json
import os
import sys
from pathlib import Path

from .candidate import Candidate
from .confinement import TASK, Stage
from .criteria import AFTER_BASELINE, AFTER_CRITERION, BASELINES, INSTEAD_OF_GRADING, JUDGES
from .errors import EvaluatorFault, Unjudged, Unmet


def grade(workdir: str) -> int:
    try:
        with Stage(Path(workdir)) as stage:
            return _grade(stage)
    except EvaluatorFault as fault:
        print(f"the evaluator is broken: {fault}", file=sys.stderr)
        return 2


def _grade(stage: Stage) -> int:
    if stage.whole_systems:
        from . import warm_store

        if (TASK / warm_store.NAME).exists():
            warm_store.unpack(TASK / warm_store.NAME)
    # Nix starts up while Python reads the rest.
    candidate = Candidate(stage, stage.workdir)
    import tomllib

    declared = tomllib.loads((TASK / "metadata.toml").read_text(encoding="utf-8"))["criteria"]
    source = TASK / "tests/judge.py"
    sys.path += [str(source.parent), str(TASK / "staging")]
    exec(compile(source.read_bytes(), source, "exec"), {"__name__": "judge", "__file__": str(source)})
    if odd := set(JUDGES) ^ {entry["id"] for entry in declared}:
        raise EvaluatorFault(f"metadata.toml and tests/judge.py disagree on the criteria {sorted(odd)}")
    if wanted := os.environ.get("NIXBENCH_WRITE_BASELINE"):
        Path(wanted).write_text(_observe_starter(stage), encoding="utf-8")
        return 0
    known = TASK / "baseline.json"
    candidate.baseline = json.loads((known.exists() and known.read_bytes()) or _observe_starter(stage))
    if INSTEAD_OF_GRADING:
        return INSTEAD_OF_GRADING[0](candidate, stage)
    if stage.warming:
        for name in JUDGES:
            _judge(name, candidate, stage)
        stage.end_processes()
        warm_store.pack(Path(stage.warming), stage.store_entries() - stage.store_at_start)
        return 0

    # Set where only the outcome is wanted. It may name the criterion that is likeliest to settle that.
    first = os.environ.get("NIXBENCH_JUDGE_FIRST")
    held, notes, unjudged, settled = {}, [], [], False
    for entry in sorted(declared, key=lambda entry: entry["id"] != first):
        name = entry["id"]
        end = (
            Unmet("not judged, since an earlier criterion is unmet")
            if settled
            else _judge(name, candidate, stage)
        )
        held[name] = end is None
        if end is None:
            print(f"ok     {name}", flush=True)
            continue
        settled |= first is not None and entry.get("required", True)
        why = str(end).encode(errors="replace").decode()
        print(f"{'UNJUDGED' if isinstance(end, Unjudged) else 'UNMET'}  {name}: {why}", flush=True)
        notes.append(f"{name}: {why[:1000]}")
        if isinstance(end, Unjudged):
            unjudged.append(name)
    score = {"schema_version": 2, "criteria": held, "unjudged": unjudged, "notes": notes}
    score |= {"timed_out": True} if stage.timed_out else {}
    Path(os.environ["NIXBENCH_SCORE_FILE"]).write_text(json.dumps(score, indent=2) + "\n")
    return 0 if all(held[entry["id"]] for entry in declared if entry.get("required", True)) else 1


def _observe_starter(stage: Stage) -> str:
    """Runs before any of the candidate's code, so a failure here is never the candidate's."""
    if not BASELINES:
        return "null"
    try:
        seen = json.dumps(BASELINES[0](Candidate(stage, TASK / "starter", trusted=True)))
        for finish in AFTER_BASELINE:
            finish()
        return seen
    except (Unmet, Unjudged) as why:
        raise EvaluatorFault(f"the baseline can't be taken: {why}") from None
    finally:
        # Its memory is needed for the candidate, whose Nix starts again when it is asked.
        stage.end_processes()


def _judge(name: str, candidate: Candidate, stage: Stage) -> Unmet | Unjudged | None:
    """None if the criterion holds."""
    try:
        try:
            JUDGES[name](candidate)
        finally:
            for confirm in AFTER_CRITERION:
                confirm(stage)
    except (Unmet, Unjudged) as end:
        return end
    except Exception as error:  # noqa: BLE001
        # A value of the wrong shape can trip the judge. Were that an error, a candidate could dodge its failure.
        import traceback

        traceback.print_exc()
        return Unjudged(f"the judge crashed ({type(error).__name__}: {error})")
    return None

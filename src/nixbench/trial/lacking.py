"""Whether a task can do without the locked inputs that are not set up."""

from nixbench.corpus.answers import load_reference
from nixbench.sandbox.job import Stop
from nixbench.trial.check import check_answer
from nixbench.trial.prepared import PreparedTask
from nixbench.trial.workshop import Workshop


def settle_lacking_inputs(workshop: Workshop, prepared: PreparedTask, stop: Stop) -> None:
    """A core task's evaluator may never follow its lock file. It needs the inputs if its reference fails without."""
    if not prepared.inputs.missing:
        return
    with prepared.inputs_lock:
        if prepared.needs_inputs is None:
            verdict, _ = check_answer(workshop, prepared, load_reference(prepared.task), stop)
            prepared.needs_inputs = verdict.outcome != "pass"

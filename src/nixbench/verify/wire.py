"""Whether the model that a row names is the one that its trials asked, as far as their own records show."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from nixbench.agents.gateway.providers import same_model
from nixbench.results.identity import AgentConfig
from nixbench.results.records import TrialResult
from nixbench.text import first_few
from nixbench.verify.claims import ClaimedRun


class _ModelStep(msgspec.Struct):
    model_name: str | None = None


class _ModelSteps(msgspec.Struct):
    steps: list[_ModelStep]


def wire_faults(run: ClaimedRun) -> Iterator[str]:
    """A scripted agent's row says that no model is behind it."""
    config, found = run.plan.agent.config, dict[str, list[str]]()
    if config.model and not config.scripted:
        for result in run.summary.tasks:
            if result.outcome != "error" and (fault := _fault(config, config.model, result)):
                found.setdefault(fault, []).append(result.task_id)
    for fault, names in found.items():
        yield f"{run.path}: names the model {config.model}, but in {first_few(names)} {fault}"


def _fault(config: AgentConfig, model: str, result: TrialResult) -> str | None:
    if not (wire := result.wire) or not (config.gateway or config.login):
        return "no gateway saw the wire; use an adapter or --gateway"
    # With a subscription, the CLI may say only which model answered.
    if not (wire.models or (config.login and wire.reply_models)):
        return "no model was asked on the wire"
    if wire.models and not f"/{model}".endswith(f"/{wire.models[0]}"):
        return f"{wire.models[0]} was asked on the wire"
    if others := [name for name in wire.reply_models if not same_model(model, name)]:
        return f"{others[0]} answered on the wire"
    if said := next((each for each in wire.differences if each.startswith("model ")), None):
        return said
    try:
        steps = msgspec.json.decode(
            Path(result.result_dir, "trajectory.json").read_bytes(), type=_ModelSteps
        ).steps
    except (OSError, ValueError, RecursionError):
        return "trajectory.json, the record of the wire, is missing or damaged"
    named = [step.model_name for step in steps if step.model_name]
    if named and not any(same_model(model, name) for name in named):
        return f"the trajectory is one of {named[0]}"
    return None

"""Run by Inspect AI for `peer.py`: the trial of `trial.py`, in its local sandbox, with its mock model."""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, scorer
from inspect_ai.solver import solver
from inspect_ai.util import sandbox


@solver
def write_answer():
    async def solve(state, generate):
        await sandbox().exec(["sh", "-c", "echo 42 > answer.nix"])
        return await generate(state)

    return solve


@scorer(metrics=[accuracy()])
def read_answer():
    async def score(state, target):
        done = await sandbox().exec(["sh", "-c", "read answer < answer.nix; [ $answer = 42 ]"])
        return Score(value=CORRECT if done.success else INCORRECT)

    return score


@task
def answer(trials: int = 1):
    samples = [Sample(input="Make answer.nix 42.", files={"answer.nix": "0\n"}) for _ in range(trials)]
    # With its usage given, the mock model needs no tokenizer, which it would download.
    reply = ModelOutput.from_content("mockllm/model", "Done.")
    reply.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
    model = get_model("mockllm/model", custom_outputs=[reply.model_copy(deep=True) for _ in samples])
    return Task(model=model, dataset=samples, solver=write_answer(), scorer=read_answer(), sandbox="local")

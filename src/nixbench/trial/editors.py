"""From an agent's description to the editor that runs it on this machine."""

from nixbench.results.identity import SOLUTIONS
from nixbench.text import Say, say_nothing
from nixbench.trial.edit import Agent, Editor
from nixbench.trial.scripted import ReplayEditor, SolutionEditor
from nixbench.trial.workshop import Workshop


def make_editor(workshop: Workshop, agent: Agent, say: Say = say_nothing) -> Editor:
    """Raises, before any trial, if this machine lacks something that the agent needs."""
    harness = agent.config.harness
    if harness in SOLUTIONS:
        return SolutionEditor(agent)
    if harness == "replay":
        return ReplayEditor(workshop, agent)
    # The shell parser and the gateway's libraries take a while to load.
    if harness == "command":
        from nixbench.trial.command import CommandEditor

        return CommandEditor(workshop, agent, say)
    from nixbench.trial.adapted import AdapterEditor

    return AdapterEditor(workshop, agent)

"""`start`, for agents that work in an editor or a browser."""

from argparse import Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_OK, near, show, show_json


def register(commands: flags.Commands) -> None:
    parser = commands.add("start", start)
    parser.add_argument("task", metavar="TASK")
    parser.add_argument("folder", type=flags.path, metavar="DIR")
    flags.add_unpinned(parser)


def start(arguments: Namespace) -> int:
    import shlex

    from nixbench.cli.context import corpus_of, sources_of
    from nixbench.trial.git import PROMPT_FILE
    from nixbench.trial.open_worktree import lay_out_open_worktree

    corpus, folder = corpus_of(arguments), arguments.folder
    task = corpus.find(arguments.task)
    script = lay_out_open_worktree(task, sources_of(arguments), folder).script
    if arguments.json:
        show_json(
            {"task_id": task.id, "workdir": folder, "prompt": folder / PROMPT_FILE, "environment": script}
        )
        return EXIT_OK
    elsewhere = ["--tasks-dir", near(corpus.path)] if arguments.tasks_dir else []
    show(f"Laid out {task.id}. The job is described in {near(folder / PROMPT_FILE)}.")
    show(f"For the evaluator's Nix and <nixpkgs>:  . {shlex.quote(str(script))}")
    show(f"When done:  {shlex.join(['nixbench', 'grade', task.id, near(folder), *elsewhere])}")
    return EXIT_OK

"""`answer lay-out` and `answer save`."""

from argparse import ArgumentParser, Namespace

from nixbench.cli import flags
from nixbench.cli.output import EXIT_OK, near, show, show_json
from nixbench.text import count

MOST_FILES_SHOWN = 10


def register(commands: flags.Commands) -> None:
    group = commands.group("answer")
    _add_places(parser := group.add("lay-out", lay_out, "make a worktree that holds an answer"))
    flags.add_unpinned(parser)

    _add_places(parser := group.add("save", save, "store a worktree as an answer"))
    parser.add_argument("--fails", metavar="CRITERION", help="the one that must reject a wrong answer")
    parser.add_argument("--why", type=flags.words, metavar="TEXT", help="what is wrong or notable about it")
    parser.add_argument("--blind", action="store_true", help="a model wrote it from the prompt and starter")
    parser.add_argument(
        "--replace", action="store_true", help="overwrite an answer that DIR didn't come from"
    )
    parser.add_argument("--history", action="store_true", help="with the starter: keep DIR's commits too")


def _add_places(parser: ArgumentParser) -> None:
    parser.add_argument("task", metavar="TASK")
    parser.add_argument("name", metavar="NAME", help="right/NAME, wrong/NAME, reference or starter")
    parser.add_argument("folder", type=flags.path, metavar="DIR")


def save(arguments: Namespace) -> int:
    from nixbench.authoring.answer_worktrees import Saving, save_answer
    from nixbench.authoring.lifecycle import own_corpus
    from nixbench.cli.context import corpus_of

    saving = Saving(
        label=arguments.name,
        worktree=arguments.folder,
        fails=arguments.fails,
        why=arguments.why,
        blind=arguments.blind or None,
        replace=arguments.replace,
        history=arguments.history,
    )
    corpus = own_corpus(corpus_of(arguments))
    saved = save_answer(corpus.find(arguments.task), saving, corpus.tasks)
    if arguments.json:
        show_json(saved)
        return EXIT_OK
    show(f"Saved {near(saved.path)}{f', a patch on the {saved.on}' if saved.on else ''}.")
    if saved.files:
        more = ", ..." if len(saved.files) > MOST_FILES_SHOWN else ""
        show(
            f"It changes {count(len(saved.files), 'file')}: {', '.join(saved.files[:MOST_FILES_SHOWN])}{more}"
        )
    if saved.carried:
        show(f"The change was carried over to {', '.join(saved.carried)}.")
    for name, reason in saved.left.items():
        show(f"{name} {reason}")
    show(f"To prove it:  {_command(arguments, 'validate', '--task', saved.task_id)}")
    return EXIT_OK


def lay_out(arguments: Namespace) -> int:
    import shlex

    from nixbench.authoring.answer_worktrees import lay_out_answer_worktree
    from nixbench.cli.context import corpus_of, sources_of

    task, name, folder = corpus_of(arguments).find(arguments.task), arguments.name, arguments.folder
    script = lay_out_answer_worktree(task, name, sources_of(arguments), folder).script
    if arguments.json:
        show_json({"task_id": task.id, "name": name, "workdir": folder, "environment": script})
        return EXIT_OK
    show(f"Laid out {name} of {task.id} in {near(folder)}.")
    show(f"For the evaluator's Nix and <nixpkgs>:  . {shlex.quote(str(script))}")
    show(f"To keep your changes:  {_command(arguments, 'answer', 'save', task.id, name, near(folder))}")
    return EXIT_OK


def _command(arguments: Namespace, *words: str) -> str:
    import shlex

    elsewhere = ["--tasks-dir", near(arguments.tasks_dir)] if arguments.tasks_dir else []
    return shlex.join(["nixbench", *words, *elsewhere])

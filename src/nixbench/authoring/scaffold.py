"""A new task, small and whole, to be changed into a real one."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from nixbench.authoring.lifecycle import set_standing
from nixbench.corpus.corpus import Corpus
from nixbench.corpus.fields import WORD
from nixbench.corpus.task import load_task
from nixbench.corpus.trees import lay_over, read_files, write_text
from nixbench.errors import InputError
from nixbench.files import remove_tree

TEMPLATE = Path(__file__).with_name("task-template")


def new_task(corpus: Corpus, task_id: str, category: str, difficulty: str) -> Path:
    values = {
        "id": task_id,
        "category": json.dumps(category, ensure_ascii=False)[1:-1],
        "difficulty": difficulty,
        "canary": corpus.canary,
    }
    with drafting(corpus, task_id) as draft:
        fill_template(TEMPLATE, draft, values)
    return corpus.path / task_id


@contextmanager
def drafting(corpus: Corpus, task_id: str) -> Iterator[Path]:
    """A place to write a task, which joins the corpus whole or not at all."""
    target = corpus.path / task_id
    if not WORD.fullmatch(task_id) or len(task_id) > 128:
        raise InputError(
            f'"{task_id}" is not a task id; use lower-case letters and digits, joined by hyphens'
        )
    if target.exists() or any(task.id == task_id for task in corpus.tasks):
        raise InputError(f"{target}: there is already such a task; choose another id")
    remove_tree(draft := corpus.path / f".{task_id}.partial")
    try:
        yield draft
        load_task(draft)
        draft.rename(target)
    finally:
        remove_tree(draft)
    if (corpus.path / "corpus.toml").exists():
        set_standing(corpus, task_id, {"state": "calibrating"})


def fill_template(template: Path, draft: Path, values: Mapping[str, str]) -> None:
    """Each `@key@` gets its value. Where there is no canary, its line goes."""
    lay_over(template, draft)
    for name, content in read_files(draft).items():
        lines = content.decode().splitlines(keepends=True)
        text = "".join(line for line in lines if values["canary"] or "@canary@" not in line)
        write_text(draft / name, re.sub(r"@(\w+)@", lambda found: values[found[1]], text))

"""A new task, small and whole, to be changed into a real one."""

import json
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
    target = corpus.path / task_id
    if not WORD.fullmatch(task_id) or len(task_id) > 128:
        raise InputError(
            f'"{task_id}" is not a task id; use lower-case letters and digits, joined by hyphens'
        )
    if target.exists() or any(task.id == task_id for task in corpus.tasks):
        raise InputError(f"{target}: there is already such a task; choose another id")
    values = {
        "id": task_id,
        "category": json.dumps(category, ensure_ascii=False)[1:-1],
        "difficulty": difficulty,
        "canary": corpus.canary,
    }
    draft = corpus.path / f".{task_id}.partial"
    try:
        lay_over(TEMPLATE, draft)
        for name, content in read_files(draft).items():
            lines = content.decode().splitlines(keepends=True)
            text = "".join(line for line in lines if corpus.canary or "@canary@" not in line)
            for key, value in values.items():
                text = text.replace(f"@{key}@", value)
            write_text(draft / name, text)
        load_task(draft)
        draft.rename(target)
    finally:
        remove_tree(draft)
    if (corpus.path / "corpus.toml").exists():
        set_standing(corpus, task_id, {"state": "calibrating"})
    return target

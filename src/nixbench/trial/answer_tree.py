"""Make the tree of one of a task's own answers, be it a folder of files or a patch."""

import codecs
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from nixbench.corpus.answers import BASES, Answer, load_reference
from nixbench.corpus.task import Task
from nixbench.corpus.trees import lay_over, read_files
from nixbench.errors import InputError
from nixbench.files import read_text
from nixbench.sandbox.scratch import scratch_root
from nixbench.sources.pins import Source
from nixbench.trial.git import PROMPT_FILE, GitFailed, apply_diff, make_neutral_repository
from nixbench.trial.source_store import with_pinned_hashes

BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# How a patch starts each file where git is set to `diff.noprefix`.
UNPREFIXED = re.compile(rb'^diff --git (?!"?[ab]/)(.+) \1$', re.MULTILINE)
OLD_BLOB = re.compile(rb"^index ([0-9a-f]+)\.\.", re.MULTILINE)


def lay_out_answer(task: Task, answer: Answer, sources: Mapping[str, Source], tree: Path) -> str:
    """Fill a new folder, and say whether the answer builds on the starter or the reference.

    The tree is made from the task's own files, so its lock files name the pins, whatever `sources` are.
    """
    if answer.patch is None:
        lay_over(task.starter, tree, skip=[PROMPT_FILE])
        answer.apply(tree)
        return "starter"
    text = with_pinned_hashes(read_patch(answer.patch), sources)
    with scratch_root() as scratch:
        make_neutral_repository(scratch / "git")
        # Editors trim the empty lines that end a patch, and git passes over spare ones.
        (scratch / "patch").write_bytes(text + b"\n" * 4)
        refusals, likeness = {}, {}
        for base in [answer.on] if answer.on else BASES:
            lay_over(task.starter, scratch / base, skip=[PROMPT_FILE])
            if base == "reference":
                load_reference(task).apply(scratch / base)
            known_files = 0 if answer.on else _files_named(text, scratch / base)
            try:
                prefixed = not UNPREFIXED.search(text)
                apply_diff(scratch / "git", scratch / "patch", scratch / base, prefixed=prefixed)
                likeness[base] = known_files
            except GitFailed as error:
                refusals[base] = "; ".join(re.findall(r"error: (.*)", error.said)[:2]) or error.said
        if not likeness:
            raise InputError(_why_refused(task, answer, refusals))
        base, *others = (name for name, files in likeness.items() if files == max(likeness.values()))
        if others:
            raise InputError(
                f"{answer.patch}: applies to both the reference and the starter; say which is meant with "
                f'on = "reference" or on = "starter" under [{answer.kind}.{answer.name}] in answers.toml'
            )
        # Copied, since git gives files the modes of the user's umask.
        lay_over(scratch / base, tree)
    return base


def read_patch(path: Path) -> bytes:
    """Exact bytes, since a patch may change a file of any encoding, unless an editor has converted all of it."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; make it a readable file") from None
    if data.startswith(BOMS) or re.match(rb"[^\n]*\r", data):
        data = read_text(path).encode()
    if not data.strip():
        raise InputError(
            f"{path}: is empty; `git diff` leaves out staged and untracked files, so use `nixbench answer save`"
        )
    return data


def _files_named(patch: bytes, tree: Path) -> int:
    """How many of the files that the patch was made from are in the tree, by the ids that git gave them."""
    blobs = [b"blob %d\0%b" % (len(content), content) for content in read_files(tree).values()]
    ids = [hashlib.sha1(blob, usedforsecurity=False).hexdigest().encode() for blob in blobs]
    return sum(any(each.startswith(short) for each in ids) for short in OLD_BLOB.findall(patch))


def _why_refused(task: Task, answer: Answer, refusals: Mapping[str, str]) -> str:
    save = f"nixbench answer save {task.id}"
    anew = f"make it anew with `{save} {answer.label} DIR --replace`"
    said = next(iter(refusals.values()))
    if re.search("No valid patches|unrecognized input|corrupt|garbage|without header|binary patch", said):
        return f"{answer.patch}: is not a whole patch as `git diff --binary` writes it ({said}); {anew}"
    where = " or ".join(f"the {base} ({said})" for base, said in refusals.items())
    check = "correct `on` in answers.toml if that is wrong, or " if answer.on else ""
    return (
        f"{answer.patch}: doesn't apply to {where}. If the reference or the starter was edited in place, undo "
        f"that and save the change with `{save} reference DIR` (or `starter`), which carries the answers over; "
        f"otherwise {check}{anew}"
    )

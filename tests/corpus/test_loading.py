"""Broken task folders are refused by file and field; files as any editor saves them are not broken."""

import codecs
import shutil

import pytest

from nixbench.corpus.answers import load_answers
from nixbench.corpus.corpus import load_corpus
from nixbench.corpus.task import load_task
from nixbench.corpus.task_digest import task_digest
from nixbench.errors import InputError
from tests.support.bench import CRITERIA, write


def digest(folder):
    return task_digest(load_task(folder), {})


@pytest.mark.parametrize(
    ("metadata", "said"),
    [
        ({"difficulty": "med"}, 'difficulty is "med"; use easy, medium or hard'),
        ({"id": "Not_A_Word"}, "id is"),
        ({"name": None}, "name is missing"),
        ({"category": " "}, "category is"),
        ({"timeout_seconds": "60"}, "timeout_seconds is"),
        ({"timeout_seconds": 1.5}, "timeout_seconds is"),
        ({"timeout_seconds": True}, "timeout_seconds is"),
        ({"timeout_seconds": 0}, "timeout_seconds is"),
        ({"max_score": -1}, "max_score is"),
        ({"max_score": None, "more": "max_score = nan"}, "max_score is"),
        ({"max_score": None, "maxscore": 1}, 'misspelt as "maxscore"'),
        ({"systems": "any"}, "systems is"),
        ({"systems": []}, "systems is"),
        ({"evaluator": "../check.sh"}, "evaluator is"),
        ({"evaluator": "/bin/true"}, "evaluator is"),
        ({"evaluator": "tests/none.sh"}, "evaluator is"),
        ({"evaluator": "reference/answer.nix"}, "evaluator is"),
        ({"suite": "big"}, "suite is"),
        ({"suite": "nixpkgs", "sources": ["other"]}, "sources is"),
        ({"more": CRITERIA.replace("70", "60")}, "sum of the criteria's points, 90"),
        ({"more": CRITERIA.replace("style", "value")}, "criteria[2].id"),
        ({"more": CRITERIA.replace("wrong-value", "odd")}, "criteria[1].failure_class"),
        ({"more": CRITERIA.replace("true", '"yes"')}, "criteria[1].required"),
        ({"more": "= oops"}, "not valid TOML"),
    ],
)
def test_bad_metadata_is_refused_by_file_and_field(bench, metadata, said):
    folder = bench.task(**metadata)
    with pytest.raises(InputError) as refusal:
        load_corpus(bench.tasks)
    assert str(refusal.value).startswith(f"{folder}/metadata.toml: ")
    assert said in str(refusal.value)


@pytest.mark.parametrize("part", ["metadata.toml", "prompt.md", "starter", "reference", "tests"])
@pytest.mark.parametrize("linked", [False, True], ids=["missing", "outside"])
def test_a_part_that_is_missing_or_outside_the_task_is_named(bench, part, linked):
    path = bench.task() / part
    shutil.move(path, bench.root / part)
    if linked:
        path.symlink_to(bench.root / part)
    with pytest.raises(InputError, match=f"answer/{part}: "):
        load_corpus(bench.tasks)


def test_two_tasks_with_one_id_exit_2(bench):
    shutil.copytree(bench.task(), bench.tasks / "copy")
    done = bench.cli("list")
    assert (done.code, "copy/metadata.toml" in done.err, "tasks/answer" in done.err) == (2, True, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_metadata_and_prompts_saved_on_windows_load_as_clean_ones(bench, encoding):
    folder = bench.task(more=CRITERIA)
    clean = load_task(folder), digest(folder)
    for name in ("metadata.toml", "prompt.md"):
        (folder / name).write_bytes((folder / name).read_text().replace("\n", "\r\n").encode(encoding))
    assert (load_task(folder), digest(folder)) == clean


@pytest.mark.parametrize(
    ("script", "said"), [(b"exit 0\r\n", "CRLF"), (codecs.BOM_UTF8 + b"exit 0\n", "BOM")]
)
def test_an_evaluator_saved_on_windows_is_refused_by_name(bench, script, said):
    with pytest.raises(InputError, match=f"tests/check.sh: .*{said}"):
        load_task(bench.task(check=script))


def test_a_digest_covers_all_that_can_change_a_verdict_and_no_more(bench):
    folder = bench.task()
    seen = [digest(folder)]
    for name in ("prompt.md", "starter/new", "tests/data"):
        write(folder, {name: "changed"})
        seen.append(digest(folder))
    (folder / "starter/new").chmod(0o755)
    seen.append(digest(folder))
    assert len(set(seen)) == len(seen)
    write(folder, {"reference/answer.nix": "", "answers/right/a/x": "", "tests/__pycache__/x.pyc": ""})
    assert digest(shutil.move(folder, bench.root / "moved") and bench.root / "moved") == seen[-1]
    big = load_task(bench.task(suite="nixpkgs"))
    assert task_digest(big, {"nixpkgs": "one"}) != task_digest(big, {"nixpkgs": "other"})


@pytest.mark.parametrize(
    ("index", "said"),
    [
        ("", "wrong.w.fails is missing"),
        ('[wrong.w]\nfails = "style"', "use value"),
        ('[wrong.w]\nfail = "value"', 'did you mean "fails"'),
        ('[wrong.w]\nfails = "value"\ndelete = ["../x"]', "relative paths"),
        ('[wrong.w]\nfails = "value"\n[right.gone]', "no such folder or patch"),
        ('[wrong.w]\nfails = "value"\non = "reference"', "a folder is laid over the starter"),
    ],
)
def test_a_bad_answer_index_is_refused(bench, index, said):
    folder = bench.task(
        more=CRITERIA, files={"answers/wrong/w/answer.nix": "1", "answers/answers.toml": index}
    )
    with pytest.raises(InputError) as refusal:
        load_answers(load_task(folder))
    assert said in str(refusal.value)

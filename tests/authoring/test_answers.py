"""Answers as patches: dropped in by hand, saved from a worktree, laid out, and carried over."""

import os
import subprocess
import tomllib
from pathlib import Path

import pytest

from nixbench.authoring.answer_index import AnswerIndex
from nixbench.authoring.answer_worktrees import Saving, lay_out_answer_worktree, save_answer
from nixbench.authoring.snapshots import take_snapshot
from nixbench.corpus.answers import load_answers
from nixbench.corpus.task import load_task
from nixbench.corpus.trees import lay_over
from nixbench.errors import InputError
from nixbench.files import remove_tree
from nixbench.trial.answer_tree import lay_out_answer
from nixbench.trial.sources import Sources
from tests.support.bench import CRITERIA, write

LINES = "".join(f"line {number}\n" for number in range(30))
SOLVED = LINES.replace("line 1\n", "solved\n")


class Author:
    def __init__(self, bench, **more):
        files = {"starter/long.txt": LINES, "reference/long.txt": SOLVED, "starter/docs/notes.txt": "notes\n"}
        self.path = bench.task(files=files, **more)
        self.task, self.work = load_task(self.path), bench.root / "work"

    def lay_out(self, label, changes=None):
        remove_tree(self.work)
        lay_out_answer_worktree(self.task, label, Sources(), self.work)
        write(self.work, changes or {})

    def save(self, label, **flags):
        return save_answer(self.task, Saving(label=label, worktree=self.work, **flags))

    def add(self, label, changes, start="reference", **flags):
        self.lay_out(start, changes)
        return self.save(label, **flags)

    def tree(self, label):
        remove_tree(tree := self.work.with_name("tree"))
        lay_out_answer(self.task, load_answers(self.task).find(label), {}, tree)
        return tree

    def text(self, label, name="long.txt"):
        return (self.tree(label) / name).read_text()

    def git(self, *arguments):
        env = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull}
        return subprocess.run(
            ["git", *arguments], cwd=self.work, env=env, check=True, capture_output=True
        ).stdout

    def drop_in(self, base, changes, *options):
        """The patch that `git diff` gives in a worktree of the base."""
        self.lay_out(base)
        self.git("add", "--all")
        write(self.work, changes)
        self.git("add", "--intent-to-add", ".")
        write(self.path, {"answers/right/mine.patch": self.git("diff", *options)})
        return self.path / "answers/right/mine.patch"


@pytest.fixture
def author(bench):
    return Author(bench)


def refusal(call, *arguments, **flags):
    with pytest.raises(InputError) as raised:
        call(*arguments, **flags)
    return str(raised.value)


def files_of(worktree):
    return {name: file for name, file in take_snapshot(worktree).items() if name != "NIXBENCH_PROMPT.md"}


@pytest.mark.parametrize("label", ["right/odd", "reference", "starter"])
def test_a_saved_tree_comes_back_whole(author, label):
    odd = {"logo": bytes(range(256)), "dos.txt": b"a\r\nb\xff\r\n", "sp ace/é": "no end", "empty": ""}
    author.lay_out(
        label.replace("right/odd", "reference"), odd | {".gitignore": "*", ".gitattributes": "* text"}
    )
    (author.work / "long.txt").rename(author.work / "sp ace/moved.txt")
    remove_tree(author.work / "docs")
    (author.work / "docs").symlink_to("../nowhere")
    (author.work / "answer.nix").chmod(0o755)
    saved = files_of(author.work)
    author.save(label)
    author.lay_out(label)
    assert files_of(author.work) == saved
    assert (author.work / "NIXBENCH_PROMPT.md").is_file()


def test_a_patch_is_on_the_base_that_makes_it_smaller(author):
    assert author.add("right/near", {"extra": "1"}).on == "reference"
    saved = author.add("right/far", {"answer.nix": "6 * 7\n"}, start="starter")
    assert (saved.on, saved.files) == ("starter", ["answer.nix"])


def test_git_diff_in_a_laid_out_answer_shows_its_new_files(author):
    author.add("right/more", {"new.nix": "1\n"})
    author.lay_out("right/more")
    assert author.git("diff", "--name-only").split() == [b"answer.nix", b"long.txt", b"new.nix"]


@pytest.mark.parametrize("base", ["starter", "reference"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode(),
    ],
    ids=["plain", "crlf", "bom", "utf-16", "trimmed"],
)
def test_a_dropped_in_patch_finds_its_base(author, base, resave):
    patch = author.drop_in(base, {"answer.nix": "6 * 7 # é\n", "lib/new.nix": "1\n"})
    patch.write_bytes(resave(patch.read_text()))
    assert files_of(author.tree("right/mine")) == files_of(author.work)


@pytest.mark.parametrize(
    ("base", "text"), [("starter", LINES), ("reference", SOLVED)], ids=["starter", "reference"]
)
def test_a_patch_that_applies_to_both_is_on_the_files_that_it_was_made_from(author, base, text):
    author.drop_in(base, {"long.txt": text + "more\n"})
    assert author.text("right/mine") == text + "more\n"


def test_a_patch_without_prefixes_keeps_its_folders(author):
    author.drop_in("reference", {"answer.nix": "6 * 7\n", "lib/new.nix": "1\n"}, "--no-prefix")
    assert files_of(author.tree("right/mine")) == files_of(author.work)


def test_a_patch_that_could_mean_either_needs_on(author):
    patch = author.drop_in("reference", {"docs/notes.txt": "other\n"})
    assert refusal(author.tree, "right/mine").startswith(f"{patch}: applies to both")
    write(author.path, {"answers/answers.toml": '[right.mine]\non = "reference"'})
    assert author.text("right/mine") == SOLVED


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"answers/right/mine.patch": ""}, "mine.patch: is empty"),
        ({"answers/right/mine.patch": "6 * 7\n"}, "mine.patch: is not a whole patch"),
        ({"answers/right/mine/answer.nix": "1"}, "mine.patch: right/mine is both this patch and a folder"),
        ({"answers/right/other.diff": ""}, "rename it to other.patch"),
        (
            {"reference/answer.nix": "42 # why\n"},
            "mine.patch: doesn't apply to the reference (patch failed: answer.nix",
        ),
        ({"answers/answers.toml": '[right.mine]\non = "starter"'}, "correct `on`"),
        ({"answers/answers.toml": '[right.mine]\non = "ref"'}, "use reference or starter"),
        ({"answers/answers.toml": '[right.mine]\ndelete = ["a"]'}, "let mine.patch delete the files"),
        ({"answers/right/mine.patch": "--- /dev/null\n+++ b/../out\n@@ -0,0 +1 @@\n+x\n"}, "invalid path"),
    ],
)
def test_a_bad_patch_is_refused_with_its_cause(author, files, said):
    author.drop_in("reference", {"answer.nix": "6 * 7\n"})
    write(author.path, files)
    assert said in refusal(author.tree, "right/mine")


def test_a_patch_that_lacks_its_binary_file_is_refused(author):
    author.drop_in("reference", {"answer.nix": "6 * 7\n", "logo": b"\0"})
    assert "git diff --binary" in refusal(author.tree, "right/mine")


def test_validate_grades_a_patch_again_when_the_reference_changes_and_names_all_that_break(bench):
    author = Author(bench, check='[ "$(cat answer.nix)" = 42 ] || exit 1')
    author.add("right/near", {"docs/notes.txt": "other\n"})
    for name in ("a", "b"):
        author.add(f"right/{name}", {"long.txt": SOLVED.replace("line 2\n", f"{name}\n")})
    assert bench.cli("validate").code == 0
    write(author.path, {"reference/answer.nix": "41\n"})
    assert "right/near: should get full marks" in bench.cli("validate").out
    write(author.path, {"reference/long.txt": "short\n"})
    done = bench.cli("validate")
    assert (done.code, done.err.count(".patch: doesn't apply")) == (2, 2)


def test_saving_turns_a_folder_into_a_patch_and_keeps_the_comments(bench):
    author = Author(bench, more=CRITERIA)
    index = (
        '# top\n[wrong.old]\nfails = "value" # beside\ndelete = ["docs"] # unused\n\n'
        '# about starter\n[starter]\nfails = "value"\n'
    )
    write(author.path, {"answers/answers.toml": index, "answers/wrong/old/answer.nix": "41\n"})
    before = files_of(author.tree("wrong/old"))
    author.add("wrong/old", {}, start="wrong/old", why='Says "41".\nOff by one.')
    assert files_of(author.tree("wrong/old")) == before
    assert [path.name for path in (author.path / "answers/wrong").iterdir()] == ["old.patch"]
    text = (author.path / "answers/answers.toml").read_text()
    assert all(remark in text for remark in ("# top", "# beside", "# unused", "# about starter\n[starter]"))
    entry = tomllib.loads(text)["wrong"]["old"]
    assert entry == {"fails": "value", "on": "starter", "why": 'Says "41".\nOff by one.'}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[right.a]\n[wrong.w]\n[right.b]\nblind = true",
        "[right]\na = { blind = true }\n",
        "[right]\na.blind = true\n",
        "right.a.blind = true\n",
    ],
)
@pytest.mark.parametrize("name", ["a", "v1.2"])
def test_an_entry_is_set_however_the_index_is_written(tmp_path, text, name):
    write(tmp_path, {"answers.toml": text})
    index = AnswerIndex(tmp_path / "answers.toml")
    index.set(f"right/{name}", "on", "starter")
    assert tomllib.loads(index.text)["right"][name]["on"] == "starter"


@pytest.mark.parametrize(
    ("label", "changes", "flags", "said"),
    [
        ("mine", {"a": ""}, {}, "is not an answer's name"),
        ("right/../../x", {"a": ""}, {}, "is not an answer's name"),
        ("wrong/w", {"a": ""}, {}, "needs the criterion that rejects it"),
        ("wrong/w", {"a": ""}, {"fails": "valeu"}, 'did you mean "value"'),
        ("wrong/w", {}, {"fails": "value"}, "is the same as the reference"),
        ("right/r", {"a": ""}, {"fails": "value"}, "must fail nothing"),
        ("right/r", {"answer.nix": "0\n", "long.txt": LINES}, {}, "is the same as the starter"),
        ("right/r", {"lib/.git/HEAD": ""}, {}, "lib/.git: a patch can't hold it"),
        ("starter", {"a": ""}, {}, "add --replace"),
    ],
)
def test_a_refused_save_changes_nothing(bench, label, changes, flags, said):
    author = Author(bench, more=CRITERIA)
    before = take_snapshot(bench.tasks)
    assert said in refusal(author.add, label, changes, **flags)
    assert take_snapshot(bench.tasks) == before


def test_an_answer_is_overwritten_only_from_a_worktree_that_held_it(author):
    author.add("right/a", {"x": "1"})
    write(author.work, {"x": "2"})
    author.save("right/a")
    assert "add --replace" in refusal(author.add, "right/a", {"x": "3"})
    assert author.text("right/a", "x") == "2"
    author.save("right/a", replace=True)
    assert author.text("right/a", "x") == "3"


def test_saving_the_reference_carries_the_answers_over(author):
    near = SOLVED.replace("line 3\n", "near\n")
    clashing = SOLVED.replace("solved", "half solved")
    author.add("right/near", {"long.txt": near})
    author.add("right/blind", {"extra": "1"}, blind=True)
    author.add("right/clashing", {"long.txt": clashing})
    author.add("right/own", {"answer.nix": "6 * 7\n"}, start="starter")
    write(author.path, {"answers/right/broken.patch": "nonsense"})
    saved = author.add("reference", {"long.txt": SOLVED.replace("solved", "better"), "answer.nix": "42 \n"})
    assert (saved.carried, list(saved.left)) == (["right/near"], ["right/broken", "right/clashing"])
    found = {
        name: (author.text(f"right/{name}"), author.text(f"right/{name}", "answer.nix"))
        for name in ("near", "blind", "clashing", "own")
    }
    assert found == {
        "near": (near.replace("solved", "better"), "42 \n"),
        "blind": (SOLVED, "42\n"),
        "clashing": (clashing, "42\n"),
        "own": (LINES, "6 * 7\n"),
    }


def test_a_change_follows_a_file_that_an_answer_has_moved(author):
    author.lay_out("reference", {"moved.txt": SOLVED + "more\n", "other.txt": "unrelated\n"})
    (author.work / "long.txt").unlink()
    author.save("right/tidied")
    assert author.add("reference", {"long.txt": "first\n" + SOLVED}).carried == ["right/tidied"]
    assert author.text("right/tidied", "moved.txt") == f"first\n{SOLVED}more\n"
    assert not (author.tree("right/tidied") / "long.txt").exists()


def test_saving_the_starter_carries_the_reference_and_the_answers_over(author):
    author.add("right/near", {"docs/notes.txt": "mine\n"})
    saved = author.add(
        "starter", {"long.txt": LINES + "new\n", "docs/notes.txt": "theirs\n"}, start="starter"
    )
    assert (saved.carried, list(saved.left)) == (["reference"], ["right/near"])
    assert author.text("reference") == author.text("right/near") == SOLVED + "new\n"
    assert [author.text(label, "docs/notes.txt") for label in ("reference", "right/near")] == [
        "theirs\n",
        "mine\n",
    ]
    assert set(take_snapshot(author.path / "reference")) == {"answer.nix", "long.txt"}


@pytest.mark.parametrize("done_first", range(4))
def test_an_interrupted_save_is_undone(bench, author, monkeypatch, done_first):
    author.add("right/near", {"extra": "1"})
    author.lay_out("reference", {"long.txt": "short\n"})
    before, rename, calls = take_snapshot(bench.tasks), Path.rename, iter(range(99))

    def interrupted(source, target):
        if next(calls) == done_first:
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        author.save("reference")
    assert take_snapshot(bench.tasks) == before


def test_a_plain_folder_can_be_saved(author):
    lay_over(author.tree("reference"), author.work)
    write(author.work, {"extra": "1", "__pycache__/x.pyc": ""})
    assert author.save("right/plain").files == ["extra"]


def test_a_worktree_lies_apart_from_the_task(author):
    author.work = author.path.parent
    assert "holds the task itself" in refusal(author.save, "right/a")
    author.work = author.path / "reference"
    assert "is part of the task" in refusal(author.save, "right/a")
    author.work = author.path / "work"
    assert "inside the tasks folder" in refusal(author.lay_out, "reference")


def test_the_commands_add_a_wrong_answer_that_validates(bench):
    bench.kit_task()
    assert 'did you mean "reference"' in bench.cli("answer", "lay-out", "greeter", "referense", "work").err
    assert bench.cli("answer", "lay-out", "greeter", "reference", "work").code == 0
    write(bench.root, {"work/default.nix": 'throw "unfinished"\n'})
    done = bench.cli("answer", "save", "greeter", "wrong/throws", "work", "--fails", "greets-any-name")
    assert (done.code, "wrong/throws.patch" in done.out) == (0, True), done.err
    (report,) = bench.cli("validate", "--json").json["tasks"]
    assert (report["ok"], "wrong/throws" in [answer["name"] for answer in report["answers"]]) == (True, True)

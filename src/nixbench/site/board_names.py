"""What visitors call each board: words for its tasks, and never just its digest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from nixbench.report.boards import Board, other_digests
from nixbench.report.tables import corpus_name
from nixbench.results.records import PlannedTask
from nixbench.text import count, first_few

MOST_NAMED = 3


def name_boards(boards: Sequence[Board], suite_sizes: Mapping[tuple[str, str], int]) -> list[str]:
    """No two alike. `suite_sizes` counts the tasks at hand, by corpus id and suite."""
    seen = Counter[tuple[str, str]]()
    for board in boards:
        seen |= Counter((board.corpus_id, task.suite) for task in board.tasks.values())
    sizes = {**seen, **suite_sizes}
    names = [_by_its_tasks(board, sizes) for board in boards]
    for tell_apart in (_by_corpus, _by_difference, _by_digest):
        namesakes = defaultdict(list)
        for place, name in enumerate(names):
            namesakes[name].append(place)
        for first, *others in namesakes.values():
            for place in others:
                names[place] += tell_apart(boards[place], boards[first])
    return names


def _by_its_tasks(board: Board, sizes: Mapping[tuple[str, str], int]) -> str:
    tasks, number = board.tasks, count(board.task_count, "task")
    if not tasks:
        return number
    suites = Counter(task.suite for task in tasks.values())
    if all(size >= sizes[board.corpus_id, suite] for suite, size in suites.items()):
        return f"{_listed(sorted(suites))} suite{'s' * (len(suites) > 1)}, {number}"
    if len(tasks) <= MOST_NAMED:
        return f"{number}: {_listed(list(tasks))}"
    if shared := list(_shared(list(tasks.values()))):
        return f"{len(tasks)} {' '.join(shared)} tasks"
    return f"{len(tasks)} {_listed(sorted(suites))} tasks"


def _shared(tasks: Sequence[PlannedTask]) -> Iterable[str]:
    for values in ({task.difficulty for task in tasks}, {task.category for task in tasks}):
        yield from values if len(values) == 1 else ()


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _by_corpus(board: Board, other: Board) -> str:
    return f" ({corpus_name(board)})" if corpus_name(board) != corpus_name(other) else ""


def _by_difference(board: Board, other: Board) -> str:
    if own := [name for name in board.tasks if name not in other.tasks]:
        return f", with {first_few(own)}"
    changed = other_digests(board.tasks, other.tasks)
    return f", with another version of {first_few(changed)}" if changed else ""


def _by_digest(board: Board, _: Board) -> str:
    return f" · {board.corpus_digest[:6]}"

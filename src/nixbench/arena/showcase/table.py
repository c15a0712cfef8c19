"""The registry table in a showcase folder's two READMEs."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path

import msgspec
import webencodings

from nixbench.arena.showcase.artifacts import leaves
from nixbench.arena.showcase.records import Showcase, ShowcaseAgent
from nixbench.errors import InputError
from nixbench.files import write_whole

START, END = "<!-- registry:start -->", "<!-- registry:end -->"


class TableWording(msgspec.Struct, frozen=True):
    header: str
    showcase_only: str
    waiting: str


READMES = {
    "README.md": TableWording(
        "| 模型 | 厂商 | 运行环境（Harness）× 思考配额 | 产出 |",  # noqa: RUF001
        "（仅展示 {:02}）",  # noqa: RUF001
        "暂无产出：{}",  # noqa: RUF001
    ),
    "README.en.md": TableWording(
        "| Model | Vendor | Harness x Effort | Runs |", " (showcase {:02})", "No runs yet: {}"
    ),
}


def render(agents: Iterable[ShowcaseAgent], wording: TableWording) -> list[str]:
    lines, waiting = [wording.header, "|---|---|---|---|"], []
    for members in _grouped(
        agents, lambda agent: (agent.file.label, agent.file.vendor), lambda agent: agent.file.label
    ):
        label, vendor = _cell(members[0].file.label), _cell(members[0].file.vendor)
        runs = [run for agent in members for run in agent.runs]
        if not runs:
            waiting.append(f"{label} ({vendor})")
            continue
        setups = _grouped(members, lambda agent: agent.setup, lambda agent: agent.setup)
        shown = sum(run.showcase_only for run in runs)
        count = f"{len(runs):02}{wording.showcase_only.format(shown) if shown else ''}"
        lines.append(f"| {label} | {vendor} | {'<br>'.join(_cell(s[0].setup) for s in setups)} | {count} |")
    return [*lines, "", wording.waiting.format(", ".join(waiting))] if waiting else lines


def stale_tables(showcase: Showcase) -> dict[Path, bytes]:
    """The new content of each README that needs it."""
    stale = {}
    for name, wording in READMES.items():
        path = showcase.root / name
        if leaves(path, showcase.root) or not path.is_file():
            raise InputError(f"{path}: no such file in this folder; create it, with {START} and {END}")
        # Not `read_text`: every byte outside the markers must stay, line ends and BOM too.
        old = path.read_bytes()
        try:
            text, encoding = webencodings.decode(old, "utf-8", errors="strict")
        except UnicodeError:
            raise InputError(f"{path}: not UTF-8; save the file as UTF-8") from None
        bom = old.removesuffix(webencodings.encode(text, encoding))
        new = bom + webencodings.encode(_replace(text, render(showcase.agents, wording), path), encoding)
        if new != old:
            stale[path] = new
    return stale


def write_tables(showcase: Showcase) -> list[Path]:
    stale = stale_tables(showcase)
    for path, content in stale.items():
        write_whole(path.resolve(), content)
    return list(stale)


def _replace(text: str, table: list[str], path: Path) -> str:
    # Prose may quote the markers; those that count end or start their line.
    starts = list(re.finditer(rf"{START}(?=[ \t]*[\r\n]|{END})", text))
    end = text.find(END, starts[0].end()) if len(starts) == 1 else -1
    if end < 0:
        raise InputError(f"{path}: needs one {START} and then {END}; put them on lines of their own")
    start = starts[0].end()
    newline = found[0] if (found := re.search(r"\r\n|\r|\n", text[start:] + text)) else "\n"
    inside = text[start:end]
    intro = inside[: old.start()] if (old := re.search(r"(?<=[\r\n])[ \t]*\|", inside)) else inside
    intro += "" if intro.endswith(newline) else newline
    return text[:start] + intro + newline.join(table) + newline + text[end:]


def _grouped(
    agents: Iterable[ShowcaseAgent],
    same: Callable[[ShowcaseAgent], Hashable],
    name: Callable[[ShowcaseAgent], str],
) -> list[list[ShowcaseAgent]]:
    groups: defaultdict[Hashable, list[ShowcaseAgent]] = defaultdict(list)
    for agent in agents:
        groups[same(agent)].append(agent)

    def place(members: list[ShowcaseAgent]) -> tuple[float, str, str, str]:
        least = min(agent.order for agent in members)
        return least, name(members[0]).casefold(), name(members[0]), members[0].file.vendor

    return sorted(groups.values(), key=place)


def _cell(text: str) -> str:
    # A label must not be able to forge a marker.
    return re.sub(r"\r\n|\r|\n", " ", text).replace("|", r"\|").replace("<!--", "&lt;!--")

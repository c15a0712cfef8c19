"""Finding a maker's name in an artifact, which would spoil a blind battle."""

import re
from collections.abc import Iterator
from pathlib import Path

import webencodings

from nixbench.arena.showcase.artifacts import artifact_files
from nixbench.arena.showcase.records import Showcase

# A model signs itself by its family more often than by its full label.
FAMILIES = re.compile(
    r"\b(chatgpt|claude|codex|deepseek|doubao|gemini|gemma|glm|gpt|grok|kimi|llama|minimax|mistral|qwen)(?![a-z])",
    re.IGNORECASE,
)
# Names that are also words of CSS, HTML or three.js count only in a credit, such as "made with Cursor".
EVERYDAY = re.compile(
    r"amp|api|app|auto|browser|chat|cli|command|composer|cursor|default|manual|meta|none|sample|seed|step|web|.{1,2}",
    re.IGNORECASE,
)
NOISE = re.compile(r"google[ -]?(?:fonts?|chrome)|google\.com|base64,[a-z0-9+/=]+", re.IGNORECASE)


def giveaways(showcase: Showcase) -> Iterator[str]:
    for agent in showcase.agents:
        names = name_pattern(agent.file.label, agent.file.vendor, agent.file.harness, agent.id)
        for run in agent.runs:
            if run.artifact and not run.showcase_only:
                for file in artifact_files(showcase.root / run.artifact):
                    yield from _search(file, names)


def name_pattern(label: str, *others: str) -> re.Pattern[str]:
    patterns = []
    for name in (label, *others, *FAMILIES.findall(label)):
        if words := re.findall(r"[^\W_]+", name):
            spelled = r"[\s._-]?".join(map(re.escape, words))
            everyday = name.isascii() and EVERYDAY.fullmatch(name)
            credit = r"(?:made|built|created|generated|powered|written) (?:by|with|in) " if everyday else ""
            patterns.append(credit + spelled)
    return re.compile(rf"(?<![a-z0-9])(?:{'|'.join(patterns)})(?![a-z])", re.IGNORECASE)


def _search(file: Path, names: re.Pattern[str]) -> Iterator[str]:
    # Voters never receive a project's notes or lock files.
    if file.suffix == ".md" or "lock" in re.split(r"[.-]", file.name):
        return
    text = NOISE.sub(" ", webencodings.decode(file.read_bytes(), "utf-8")[0])
    # A picture or a font holds NUL, and may spell a name by chance.
    if "\0" not in text and (found := names.search(text)):
        line = text.count("\n", 0, found.start()) + 1
        yield f'{file}: line {line} shows "{found[0]}", which tells voters who made it; mark the run as showcase-only'

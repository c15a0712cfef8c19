"""One agent's name, as several people have typed it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from nixbench.arena.votes.ratings import Vote

INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
JOINERS = re.compile(r"[\s_\-\u2010-\u2015\u2212]+")


@lru_cache(maxsize=8192)
def clean_name(cell: str) -> str:
    """Names that differ only in kinds of space, or in how an accent is encoded, are the same."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", cell)).split())


def merge_letter_case(counts: Mapping[Vote, int]) -> tuple[Counter[Vote], list[str]]:
    """Gives each agent its commonest spelling. The remarks name what was merged, and what perhaps should be."""
    uses = Counter[str]()
    for (a, b, _), times in counts.items():
        uses[a] += times
        uses[b] += times
    spellings = defaultdict(list)
    for name in sorted(uses, key=lambda name: (-uses[name], name)):
        spellings[name.casefold()].append(name)
    usual = {name: names[0] for names in spellings.values() for name in names}
    merged = Counter[Vote]()
    for (a, b, outcome), times in counts.items():
        merged[usual[a], usual[b], outcome] += times
    return merged, list(_remarks(spellings))


def _remarks(spellings: Mapping[str, list[str]]) -> Iterator[str]:
    alike = defaultdict(list)
    for folded, names in spellings.items():
        alike[JOINERS.sub("", unicodedata.normalize("NFKC", folded))].append(names[0])
        if len(names) > 1:
            yield f'{_listed(names)} differ only in letter case, and are rated as one agent, "{names[0]}"'
    for names in alike.values():
        if len(names) > 1:
            yield f"{_listed(names)} are rated as different agents; if they are one, spell them alike"


def _listed(names: list[str]) -> str:
    return " and ".join(f'"{name}"' for name in names)

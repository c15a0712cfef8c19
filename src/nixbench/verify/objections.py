"""What a verification finds. Its lines quote the folder's own text, so each is kept to one short line."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

LONGEST_LINE = 600


@dataclass
class Objections:
    root: Path
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What a host should know, and an honest folder can have."""
    by_study: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))

    def problem(self, study_id: str, text: str) -> None:
        """`study_id` is empty for what belongs to no study."""
        self.by_study[study_id] += 1
        self.problems.append(self._line(text))

    def remark(self, text: str) -> None:
        self.remarks.append(self._line(text))

    def _line(self, text: str) -> str:
        words = text.replace(f"{self.root}/", f"{self.root.name}/").split()
        return " ".join(words).encode(errors="replace").decode()[:LONGEST_LINE]

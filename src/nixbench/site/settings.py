"""What to publish."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class SiteSettings:
    results: Path
    tasks: Path
    title: str = "nixbench"
    notes: Path | None = None
    """Markdown; by default `notes.md` in the results folder."""
    redact: bool = False
    include_private: bool = False
    """Otherwise a private corpus, or a result of one, turns `redact` on."""
    evaluator_logs: bool = False

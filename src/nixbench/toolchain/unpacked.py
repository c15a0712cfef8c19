"""Nix and bubblewrap unpacked from packages, which run from any folder."""

import shlex
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

NIX_PROGRAMS = ("nix", "nix-build", "nix-env", "nix-hash", "nix-instantiate", "nix-shell", "nix-store")


@dataclass(frozen=True)
class Unpacked:
    root: Path

    @cached_property
    def _loader(self) -> Path:
        return next(self.root.glob("usr/lib/*/ld-linux*.so.*"))

    def argv(self, program: str) -> tuple[str, ...]:
        """What a launcher runs, for callers that can't spare the start of a shell."""
        loader = self._loader
        return (str(loader), "--library-path", str(loader.parent), str(self.root / "usr/bin" / program))

    def write_launcher(self, path: Path, seen_at: Path | None = None) -> None:
        """Write a script that starts the program of that name, with the packages at `seen_at`."""
        loader = self._loader
        values = {
            "triplet": loader.parent.name,
            "loader": loader.name,
            "program": "nix" if path.name in NIX_PROGRAMS else path.name,
            "root": str(seen_at or self.root),
        }
        text = Path(__file__).with_name("loader.sh").read_text()
        for name, value in values.items():
            text = text.replace(f"@{name}@", shlex.quote(value))
        path.write_text(text)
        path.chmod(0o755)

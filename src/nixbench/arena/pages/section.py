"""The arena's pages, in each language, and the files that they load."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from nixbench.arena.frames import documents
from nixbench.arena.pages.entries import BattleEntry
from nixbench.arena.pages.gallery import ShownCase
from nixbench.arena.pages.solutions import DiffCase
from nixbench.arena.settings import ArenaSettings
from nixbench.arena.votes.battles import VOTES_TO_UNLOCK
from nixbench.arena.votes.contenders import QUALITY, SHOWCASE
from nixbench.files import PACKAGE, read_toml
from nixbench.site.output import fingerprint
from nixbench.site.pages import Link, Pages

HERE = Path(__file__).parent
HOMES = {"en": "arena/", "zh": "arena/zh/"}


@dataclass(frozen=True)
class ArenaSection:
    settings: ArenaSettings
    cases: Sequence[ShownCase]
    diff_cases: Sequence[DiffCase]

    @property
    def links(self) -> list[Link]:
        return [Link("Arena", "arena/index.html")] if self.cases or self.diff_cases else []

    @property
    def templates(self) -> Path:
        return HERE / "templates"

    @cached_property
    def boards(self) -> dict[str, list[BattleEntry]]:
        return {
            SHOWCASE: [entry for shown in self.cases if shown.playable for entry in shown.entries],
            QUALITY: [entry for diff_case in self.diff_cases for entry in diff_case.entries],
        }

    def write(self, pages: Pages) -> None:
        if not self.links:
            return
        pages.copy_assets(HERE / "assets", "arena/assets")
        policy = documents.policy(self.settings.script_hosts)
        pages.output.write("arena/runner.html", documents.render("runner.html", policy=policy))
        for run in (run for shown in self.cases for run in shown.runs):
            if run.entry:
                _write_work(pages, run.entry)
        if self.settings.votes_url is None:
            self._write_pool(pages)
        for language in HOMES:
            self._write_language(pages, language)

    def _write_pool(self, pages: Pages) -> None:
        """For votes in the browser. Names are in a second file, which is loaded after a vote."""
        by_id: dict[str, tuple[str, BattleEntry]] = {}
        for board, entries in self.boards.items():
            for entry in entries:
                # Stored votes name the id, so it must not change when a second version of the agent runs.
                plain = fingerprint(board, entry.contender.unmarked())
                by_id[fingerprint(plain, entry.contender) if plain in by_id else plain] = board, entry
        pool = [
            {
                "id": name,
                "board": board,
                "case": entry.contender.case,
                "maker": fingerprint(entry.contender.agent),
                "work": entry.work,
                "shownAs": entry.shown_as,
            }
            for name, (board, entry) in sorted(by_id.items())
        ]
        _write_data(pages, "pool", pool)
        _write_data(pages, "names", {name: entry.identity for name, (_, entry) in by_id.items()})
        # Highlighting is the slow part, so a diff is written again only when it or this code changes.
        code = [path.stat().st_mtime_ns for path in sorted((PACKAGE / "site").glob("*.py"))]
        for entry in self.boards[QUALITY]:
            pages.output.batch(fingerprint(code, entry.work), partial(_write_work, pages, entry))

    def _write_language(self, pages: Pages, language: str) -> None:
        words = read_toml(HERE / f"words/{language}.toml")
        (other,) = HOMES.keys() - {language}
        setup = {
            "votesUrl": self.settings.votes_url,
            "unlock": VOTES_TO_UNLOCK,
            "sandbox": documents.SANDBOX,
            "scriptHosts": self.settings.script_hosts,
            "words": words["script"],
            "terms": words["terms"],
        }

        def write(name: str, template: str, **context: object) -> None:
            pages.write(
                HOMES[language] + name,
                f"arena/{template}",
                here="Arena",
                lang=language,
                words=words,
                arena=self,
                home=HOMES[language],
                translation=HOMES[other] + name,
                terms=words["terms"],
                setup=setup,
                **context,
            )

        write("index.html", "index.html")
        write("ratings.html", "ratings.html")
        if self.diff_cases:
            write("diffs.html", "diffs.html")
        for shown in self.cases:
            write(f"show/{shown.slug}.html", "show.html", shown=shown)
            if shown.playable:
                write(f"cases/{shown.slug}.html", "case.html", shown=shown)

    @property
    def policy(self) -> str:
        """Of the pages themselves. Each artifact runs under its own."""
        own, settings = "'self' file:", self.settings
        url = urlsplit(settings.votes_url or "")
        server = f"{url.scheme}://{url.netloc}" if url.netloc else ""
        challenge = "" if settings.votes_url is None else settings.turnstile_host
        return (
            f"default-src {own}; script-src {own} {challenge}; style-src {own} 'unsafe-inline'; "
            f"img-src {own} data: {settings.avatar_host or ''}; connect-src 'self' {server}; "
            f"frame-src {own} {server} {challenge}; base-uri 'none'"
        )


def _write_work(pages: Pages, entry: BattleEntry) -> None:
    _write_data(pages, f"works/{entry.work}", entry.content())


def _write_data(pages: Pages, name: str, data: object) -> None:
    """A string in a script: it loads from `file://`, and has no tag for a browser to run if it is opened."""
    encoded = msgspec.json.encode({name: data}).decode().replace("<", r"\u003c")
    pages.output.write(f"arena/data/{name}.js", pages.render("data.js", data=encoded))

"""A React project as one document. Only esbuild runs: no script, plugin or configuration of the project's."""

import shutil
import subprocess
import tempfile
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import msgspec

from nixbench.arena.frames.documents import artifact_text, html_document, render
from nixbench.arena.frames.packages import NODE
from nixbench.arena.showcase.artifacts import artifact_files
from nixbench.errors import HostError, InputError

BUNDLE_SECONDS = 60
USUAL_ENTRIES = [f"src/{name}.{end}" for name in ("main", "index") for end in ("tsx", "jsx", "ts", "js")]


class _Bundle(msgspec.Struct, frozen=True):
    js: str = ""
    css: str = ""
    error: str | None = None


class _IndexPage(HTMLParser):
    """`index.html`, without its links to the project's own scripts and styles, which become the entries."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text, self.entries = text, list[str]()
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        target = given.get("src" if tag == "script" else "href")
        if tag not in ("script", "link") or not target or ":" in target or target.startswith("//"):
            return
        if tag == "script" or given.get("rel") == "stylesheet":
            self.entries.append("/" + unquote(target).removeprefix("./").lstrip("/"))
        # A script's end tag stays, so its start tag does too.
        self.text = self.text.replace(self.get_starttag_text() or "", f"<{tag}>", 1)


def react_document(project: Path, modules: Path) -> str:
    index = project / "index.html"
    page = _IndexPage(artifact_text(index)) if index.is_file() else None
    usual = [f"/{name}" for name in USUAL_ENTRIES if (project / name).is_file()]
    if not (entries := (page.entries if page else []) or usual[:1]):
        raise InputError(f"{project}: has no entry; add src/main.tsx, or a script to index.html")
    bundle = _bundle(project, modules, entries)
    if bundle.error is not None:
        raise InputError(
            f"{project}: {bundle.error}; a project may import its own files, react, react-dom and three"
        )
    # esbuild guards against a closing tag, but after this opener HTML would pass over the real one.
    script = bundle.js.replace("<!--", r"\x3c!--")
    return html_document(render("project.html", page=page.text if page else None, css=bundle.css, js=script))


def _bundle(project: Path, modules: Path, entries: list[str]) -> _Bundle:
    if not (node := shutil.which("node")):
        raise HostError(f"{project}: can't be bundled, as node is not on PATH; install Node.js")
    with tempfile.TemporaryDirectory(prefix="nixbench-react-") as scratch:
        # A copy has no links, no packages of its own, and no path that names the agent.
        copy = Path(scratch).resolve() / "project"
        for file in artifact_files(project):
            (copy / file.relative_to(project)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy / file.relative_to(project))
        request = {"project": str(copy), "modules": str(modules.resolve()), "entries": entries}
        try:
            done = subprocess.run(
                [node, NODE / "bundle.cjs"],
                input=msgspec.json.encode(request),
                capture_output=True,
                cwd=scratch,
                timeout=BUNDLE_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return _Bundle(error=f"bundling took more than {BUNDLE_SECONDS} s")
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        cause = next((line for line in lines if "Error" in line), f"exit {done.returncode}")
        raise HostError(f"{project}: esbuild in {modules} did not start ({cause}); install it there again")
    return msgspec.json.decode(done.stdout, type=_Bundle)

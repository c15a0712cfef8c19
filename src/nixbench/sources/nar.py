"""A tree's NAR hash and its place in a store, as Nix computes them."""

import subprocess
from pathlib import Path
from urllib.parse import quote

from nixbench.errors import HostError
from nixbench.sources.cache import NAR_HASH, in_hex


def nar_hash(nix: Path, tree: Path) -> str:
    command = [str(nix), "--extra-experimental-features", "nix-command", "hash", "path", "--sri", str(tree)]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except OSError as error:
        raise HostError(f"{nix}: can't be run: {error.strerror}; run `nixbench doctor`") from None
    answer = done.stdout.decode(errors="replace").strip()
    if done.returncode or not NAR_HASH.fullmatch(answer):
        cause = done.stderr.decode(errors="replace").strip() or "it printed no hash"
        raise HostError(f"{nix}: could not hash {tree}: {cause}; run `nixbench doctor`")
    return answer


def store_path(nix: Path, tree_hash: str, store: str = "/nix/store") -> Path:
    """Where Nix looks for a flake input with this hash."""
    program = nix.with_name("nix-store")
    asked = ["--store", f"dummy://?store={quote(store)}", "--print-fixed-path", "--recursive", "sha256"]
    done = subprocess.run(
        [program.name, *asked, in_hex(tree_hash), "source"],
        executable=program if program.exists() else nix,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise HostError(f"{program}: {done.stderr.strip()}; run `nixbench doctor`")
    return Path(done.stdout.strip())

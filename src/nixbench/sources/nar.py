"""A tree's NAR hash, as Nix computes it."""

import subprocess
from pathlib import Path

from nixbench.errors import HostError
from nixbench.sources.cache import NAR_HASH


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

"""Ask Nix which texts parse. Beyond the grammar, it refuses undefined variables and twice-defined names."""

import os
import subprocess
from collections.abc import Sequence

from nixbench.errors import HostError
from nixbench.sandbox.scratch import scratch_root
from nixbench.toolchain import find_toolchain

MOST_AT_ONCE = 1000


def nix_parses(texts: Sequence[bytes]) -> list[bool]:
    """Evaluates nothing. Nix prints a line for each file until one fails, so it starts again only after those."""
    nix = find_toolchain().nix
    program = nix.with_name("nix-instantiate")
    verdicts: list[bool] = []
    with scratch_root() as folder:
        for number, text in enumerate(texts):
            (folder / f"{number}.nix").write_bytes(text)
        # Goes first, to tell a Nix that doesn't work from a text that doesn't parse.
        (folder / "sound.nix").write_text("null")
        while rest := range(len(verdicts), len(texts))[:MOST_AT_ONCE]:
            done = subprocess.run(
                [program.name, "--store", "dummy://", "--parse", "sound.nix", *(f"{n}.nix" for n in rest)],
                executable=program if program.exists() else nix,
                cwd=folder,
                env={"HOME": str(folder), "NIX_CONF_DIR": str(folder), "NIX_USER_CONF_FILES": os.devnull},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=False,
            )
            if not (lines := done.stdout.count(b"\n")):
                raise HostError(
                    f"{program}: {done.stderr.decode(errors='replace').strip()}; run `nixbench doctor`"
                )
            verdicts += [True] * (lines - 1) + [False] if done.returncode else [True] * len(rest)
    return verdicts

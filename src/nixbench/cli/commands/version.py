"""`--version`."""

from argparse import Namespace

from nixbench.cli.output import (
    EXIT_OK,
    show,
)


def version(arguments: Namespace) -> int:
    from importlib import metadata

    from nixbench.files import read_toml, shipped

    corpus = read_toml(shipped("tasks") / "corpus.toml")["version"]
    show(f"nixbench {metadata.version('nixbench')} (program), with corpus {corpus} (the shipped tasks)")
    return EXIT_OK

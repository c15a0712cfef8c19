"""A flag that takes one value may not be given two. Left to argparse, the last would silently win."""

import argparse
from typing import Any

GIVEN = "given to "


class _Store(argparse._StoreAction):
    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        super().__call__(parser, namespace, values, option_string)
        if option_string:
            # A command's namespace overwrites the one before it, so each parser keeps a list of its own.
            vars(namespace).setdefault(GIVEN + parser.prog, []).append((self.option_strings[0], values))


class Parser(argparse.ArgumentParser):
    """Its commands' parsers are of this class too."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _Store)

    def parse_once(self, argv: list[str]) -> argparse.Namespace:
        arguments, first = self.parse_args(argv), dict[str, object]()
        for name in [name for name in vars(arguments) if name.startswith(GIVEN)]:
            for flag, value in vars(arguments).pop(name):
                if first.setdefault(flag, value) != value:
                    self.exit(
                        2, f"nixbench: {flag} is given twice, with different values; it takes only one\n"
                    )
        return arguments

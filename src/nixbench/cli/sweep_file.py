"""A sweep's file, as the `run-all` commands that it stands for. Its keys are the parser's own flags."""

import itertools
import math
import re
from argparse import Namespace, _AppendAction
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nixbench.cli.defaults import WHO, commands_of, flag_value, is_typed
from nixbench.cli.output import near, say
from nixbench.errors import InputError, did_you_mean
from nixbench.files import read_toml

MULTIPLIED = ("agent", "model", "effort")
# Any other flag of `sweep` itself holds for the whole study.
FOR_A_TABLE_TOO = (
    "suite",
    "task",
    "category",
    "difficulty",
    "system",
    "trials",
    "keep-workdir",
    "skip-provider-check",
)
MOST_CONFIGURATIONS = 500
Settings = dict[str, Any]
"""Values by key. That of a key which multiplies is a list."""


@dataclass(frozen=True)
class Combination:
    name: str
    """Its table, and its values among those that multiply."""
    arguments: Namespace
    """As `run-all` would have them."""


class SweepFile:
    def __init__(self, command_line: Namespace) -> None:
        """The command line outranks a table, which outranks the file's top, which outranks `nixbench.toml`."""
        self.path: Path = command_line.file
        parser = command_line.whole_parser(("run-all", "sweep"))
        commands = dict(commands_of(parser, ()))
        self._flags = commands["run-all",] | commands["sweep",]
        self._of_the_study = {*commands["sweep",], "missing"} - set(FOR_A_TABLE_TOO)
        self._typed = {key for key, flag in commands["sweep",].items() if is_typed(flag, command_line.argv)}
        self._beneath = vars(parser.parse_once(["run-all", "--missing"])) | vars(command_line)
        document = read_toml(self.path)
        tables = self._tables(document.pop("agents", None))
        top = self._settings(document, "")
        self.arguments = self._arguments({key: value for key, value in top.items() if key not in MULTIPLIED})
        """Those of the whole study."""
        own = {name: self._settings(table, f"{name}.") for name, table in tables.items()}
        self.combinations = self._multiplied(
            {name: _over(top, each) for name, each in own.items()} or {"": top}
        )
        given = {key for settings in (top, *own.values()) for key in settings}
        if outranked := [key for key in getattr(command_line, "from_config", ()) if key in given]:
            say(f"From {near(self.path)} instead: {', '.join(outranked)}")

    def in_its_words(self, problems: str) -> str:
        """Messages name flags, and the file has keys."""
        keyed = re.sub(r"(?<![\w-])--([a-z-]+)", lambda m: m[1] if m[1] in self._flags else m[0], problems)
        if "\n" not in keyed:
            return f"{self.path}: {keyed}"
        return f"{self.path}: nothing was run:\n  " + keyed.replace("\n", "\n  ")

    def _tables(self, given: object) -> dict[str, Settings]:
        if given is None:
            return {}
        if not (isinstance(given, list) and given and all(isinstance(table, dict) for table in given)):
            raise InputError(
                f"{self.path}: agents is not a list of tables; start each with [[agents]], in double brackets"
            )
        return {f"agents[{number}]": table for number, table in enumerate(given, 1)}

    def _settings(self, table: Mapping[str, object], prefix: str) -> Settings:
        settings = {}
        for written, given in table.items():
            key, name = written.replace("_", "-"), prefix + written.encode("unicode_escape").decode()
            if key not in self._flags:
                hint = did_you_mean(key.lower(), (*self._flags, *(() if prefix else ("agents",))))
                raise InputError(f"{self.path}: {name} is no flag of run-all{hint}; correct or remove it")
            if key in settings:
                raise InputError(f"{self.path}: {name} is given twice, with - and with _; remove one")
            if prefix and key in self._of_the_study:
                raise InputError(
                    f"{self.path}: {name} holds for the whole sweep; move it above the first [[agents]]"
                )
            settings[key] = self._value(key, name, given)
        return settings

    def _value(self, key: str, name: str, given: object) -> object:
        flag, items = self._flags[key], given if isinstance(given, list) else [given]
        if key == "agent" and any(isinstance(item, dict) for item in items):
            raise InputError(f"{self.path}: {name} is a table; start each table with [[agents]]")
        if key in MULTIPLIED:
            if not items:
                raise InputError(f"{self.path}: {name} is an empty list; give it a value, or remove it")
            return list(dict.fromkeys(flag_value(self.path, name, item, flag) for item in items))
        if isinstance(given, list) and flag.nargs != 0 and not isinstance(flag, _AppendAction):
            raise InputError(
                f"{self.path}: {name} is a list, and only {', '.join(MULTIPLIED)} multiply; "
                "give it one value, and write a table for each of the others"
            )
        return flag_value(self.path, name, given, flag)

    def _arguments(self, settings: Settings) -> Namespace:
        given = {self._flags[key].dest: value for key, value in settings.items() if key not in self._typed}
        return Namespace(**self._beneath | given)

    def _multiplied(self, tables: Mapping[str, Settings]) -> list[Combination]:
        if "" in tables and tables[""].keys().isdisjoint(WHO):
            raise InputError(
                f'{self.path}: names no agent; add a line [[agents]], and under it agent = "NAME" and model = "NAME"'
            )
        sizes = (
            math.prod(len(table[key]) for key in MULTIPLIED if key in table) for table in tables.values()
        )
        if (size := sum(sizes)) > MOST_CONFIGURATIONS:
            raise InputError(
                f"{self.path}: makes {size:,} configurations; shorten its lists, to make at most {MOST_CONFIGURATIONS}"
            )
        return [each for name, table in tables.items() for each in self._combinations(name, table)]

    def _combinations(self, table: str, settings: Settings) -> Iterator[Combination]:
        lists = {key: settings[key] for key in MULTIPLIED if key in settings}
        for values in itertools.product(*lists.values()):
            chosen = dict(zip(lists, values, strict=True))
            varied = [value for key, value in chosen.items() if len(lists[key]) > 1]
            if "agent-id" in settings:
                parts = (re.sub(r"[^\w.+]+", "-", value, flags=re.ASCII).strip("-") for value in varied)
                chosen["agent-id"] = "-".join([settings["agent-id"], *parts])
            name = f"{table or 'agent'} ({' '.join(varied)})" if varied else table or "the agent"
            yield Combination(name, self._arguments(settings | chosen))


def _over(top: Settings, table: Settings) -> Settings:
    """A table that says who runs needn't say it the way that the top does."""
    set_aside = () if table.keys().isdisjoint(WHO) else WHO
    return {key: value for key, value in top.items() if key not in set_aside} | table

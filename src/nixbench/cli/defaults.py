"""`nixbench.toml`: defaults for flags. A key is a flag's name, at the top or in a table named after a command."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from nixbench.cli.flags import file_to_give, path
from nixbench.cli.output import near, say
from nixbench.errors import InputError, did_you_mean
from nixbench.files import read_toml

# Naming who runs on the command line sets aside all that the file says of another agent.
WHO = ("agent", "agent-cmd", "solution")
OF_AN_AGENT = (
    *WHO,
    "model",
    "effort",
    "agent-id",
    "agent-version",
    "gateway",
    "agent-arg",
    "base-url",
    "header",
    "login",
    "prices",
    "max-cost",
)
NOT_SETTINGS = ("--help", "--version", "--config", "--no-config")

Command = tuple[str, ...]
Flags = dict[str, argparse.Action]


def apply_defaults(
    file: Path, parser: argparse.ArgumentParser, arguments: argparse.Namespace, argv: Sequence[str]
) -> None:
    """Give each flag that `argv` doesn't name its value from the file."""
    commands = dict(commands_of(parser, ()))
    tables = dict(_tables(file, read_toml(file), (), commands))
    command = tuple(arguments.command.split()[1:])
    flags = commands[command]
    settings: dict[str, object] = {}
    for size in range(len(command) + 1):
        settings |= tables.get(command[:size], {})
    typed = {key for key, action in flags.items() if is_typed(action, argv)}
    if any(key in typed and settings.get(key) != getattr(arguments, flags[key].dest) for key in WHO):
        typed |= set(OF_AN_AGENT)
    taken = [key for key in settings if key in flags and key not in typed]
    for key in taken:
        setattr(arguments, flags[key].dest, flag_value(file, key, settings[key], flags[key]))
    arguments.from_config = taken
    if taken:
        say(f"From {near(file)}: {', '.join(taken)}")


def commands_of(parser: argparse.ArgumentParser, name: Command) -> Iterator[tuple[Command, Flags]]:
    """Each command and group, with the flags that it or a command under it takes."""
    flags = {
        flag.removeprefix("--"): action
        for action in parser._actions
        for flag in action.option_strings
        if flag.startswith("--") and flag not in NOT_SETTINGS
    }
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, inner in action.choices.items():
                for command, own in commands_of(inner, (*name, word)):
                    flags = own | flags
                    yield command, own
    yield name, flags


def _tables(
    file: Path, table: Mapping[str, object], name: Command, commands: Mapping[Command, Flags]
) -> Iterator[tuple[Command, dict[str, object]]]:
    settings = {}
    for key, value in table.items():
        if isinstance(value, dict):
            if (*name, key) not in commands:
                hint = did_you_mean(key, (command[-1] for command in commands if command))
                raise InputError(
                    f"{file}: [{'.'.join((*name, key))}] is no command{hint}; see `nixbench --help`"
                )
            yield from _tables(file, value, (*name, key), commands)
        elif (flag := key.replace("_", "-")) in commands[name]:
            settings[flag] = value
        else:
            owner = " ".join(("nixbench", *name))
            hint = did_you_mean(key, commands[name])
            raise InputError(f"{file}: {key!a} is no flag of {owner}{hint}; correct or remove it")
    yield name, settings


def is_typed(action: argparse.Action, argv: Sequence[str]) -> bool:
    names = {word.partition("=")[0] if word.startswith("--") else word[:2] for word in argv}
    return not names.isdisjoint(action.option_strings)


def flag_value(file: Path, key: str, given: object, action: argparse.Action) -> object:
    """What the flag would hold. `key` is what messages call it."""

    def one(item: object) -> object:
        if isinstance(item, bool) or not isinstance(item, str | int | float) or "\0" in str(item):
            raise InputError(
                f"{file}: {key} is {item!a}; use text or a number, as for {action.option_strings[0]}"
            )
        word = str(item)
        if action.type in (path, file_to_give) and not word.startswith(("~", "/")):
            word = f"{file.parent}/{word}"
        try:
            value = action.type(word) if callable(action.type) else word
        except argparse.ArgumentTypeError as error:
            raise InputError(f"{file}: {key}: {error}; correct it") from None
        if action.choices and value not in action.choices:
            raise InputError(f'{file}: {key} is "{word}"; use {", ".join(action.choices)}')
        return value

    if action.nargs == 0:
        if not isinstance(given, bool):
            raise InputError(f"{file}: {key} is {given!a}; use true or false, without quotes")
        return given
    if isinstance(action, argparse._AppendAction):
        return list(map(one, given if isinstance(given, list) else [given]))
    return one(given)

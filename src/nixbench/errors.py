"""Errors that a user can mend. Each message names the thing, the cause and the fix."""

from collections.abc import Iterable


class NixbenchError(Exception):
    """The command line prints the message and exits 2."""


class InputError(NixbenchError):
    """A file, flag or name that the user gave is wrong."""


class HostError(NixbenchError):
    """This machine lacks something, or forbids it."""


class Incomplete(NixbenchError):
    """A study can't go on for now, and can be resumed. The command line exits 3."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A suffix for a message, or nothing when no known name is close."""
    import difflib

    close = difflib.get_close_matches(word, list(known), n=1)
    return f' (did you mean "{close[0]}"?)' if close else ""

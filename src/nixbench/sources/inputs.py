"""Locked flake inputs in the cache, at `sources/inputs/<hash>`. Only a tree with its lock's hash gets there."""

from nixbench.sources.cache import Source, folder_name, inputs_home, source_for
from nixbench.sources.lock import LockedInput
from nixbench.sources.pins import pins


def place_of(wanted: LockedInput) -> Source:
    return Source(wanted.name, inputs_home() / folder_name(wanted.nar_hash), wanted.nar_hash, pinned=True)


def find_input(wanted: LockedInput) -> Source | None:
    """A tree that was installed as a pinned source serves too."""
    places = [place_of(wanted).path, *(source_for(pin, wanted.nar_hash).path for pin in pins().values())]
    found = next((path for path in places if path.exists()), None)
    return Source(wanted.name, found, wanted.nar_hash, pinned=True) if found else None

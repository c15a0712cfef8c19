"""A first judge, from what the broken and the fixed commit evaluate to. Delete a fact in expected.toml to let it vary."""

from pathlib import Path

from kit import Unjudged, criterion
from kit.outputs import read_expected, require_either, require_evaluate, require_facts

EXPECTED = read_expected(Path(__file__).with_name("expected.toml"))


@criterion("evaluates")
def evaluates(candidate):
    """What gave an error no longer does."""
    require_evaluate(candidate, EXPECTED["mended"])


@criterion("mended")
def mended(candidate):
    """It is what the real fix made of it, so dropping the broken part is no fix."""
    if not EXPECTED["mended"]:
        raise Unjudged("nothing here tells the fix from the fault yet; write that in tests/judge.py")
    require_facts(candidate, EXPECTED["mended"])


@criterion("rest-unchanged")
def rest_unchanged(candidate):
    """The other outputs are as they were. One that the fix changed in passing may be either way."""
    require_facts(candidate, EXPECTED["unchanged"])
    require_either(candidate, EXPECTED["either"])

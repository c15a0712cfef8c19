"""Which hosts an artifact loads scripts from, as far as its text tells. The browser finds the rest."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from nixbench.text import count

ADDRESS = r"""["'`]?(?P<scheme>https?:|)//(?P<host>[a-z0-9.-]+(?::\d+)?)[/"'`]"""
LOADERS = (
    re.compile(rf"<script\b[^<>]{{0,500}}?\b(?:src|href)\s*=\s*{ADDRESS}", re.IGNORECASE),
    re.compile(rf"""\b(?:from|import\s*\(?|importScripts\s*\()\s*(?=["'`]){ADDRESS}""", re.IGNORECASE),
    # In a list that the artifact's own loader goes through. A link to a project named X.js has no version.
    re.compile(
        rf"""(?=["'`]){ADDRESS}[^\s"'`]{{0,200}}?(?:\d/[^\s"'`]{{1,200}}|\.min|\.module)\.m?js["'`]"""
    ),
)
IMPORT_MAP = re.compile(r"""<script\b[^<>]{0,500}?\btype\s*=\s*["']?importmap[^<]*""", re.IGNORECASE)
MAPPED = re.compile(rf":\s*{ADDRESS}")
COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|^[ \t]*//.*?$", re.DOTALL | re.MULTILINE)


def script_hosts(source: str) -> frozenset[str]:
    """As origins, which is how `--script-host` takes them."""
    source = COMMENT.sub("", source)
    found = [address for loader in LOADERS for address in loader.finditer(source)]
    found += [address for imports in IMPORT_MAP.findall(source) for address in MAPPED.finditer(imports)]
    return frozenset(f"{address['scheme'] or 'https:'}//{address['host']}".lower() for address in found)


def blocked_warning(needs: Sequence[frozenset[str]], allowed: Collection[str]) -> str | None:
    """`needs` has each artifact's hosts."""
    blocked = [hosts for need in needs if (hosts := need.difference(allowed))]
    if not blocked:
        return None
    uses = Counter(host for hosts in blocked for host in sorted(hosts))
    listed = ", ".join(f"{host} ({times})" for host, times in uses.most_common())
    return (
        f"{len(blocked)} of {count(len(needs), 'artifact')} would break, and could get no votes, because "
        f"their scripts come from hosts that are not allowed: {listed}. "
        "Give --script-host for each host to allow; the flag replaces the default hosts."
    )

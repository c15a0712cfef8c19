"""Which files look like secrets, by their names and their content. It errs towards naming too many."""

import re
from collections.abc import Collection

from nixbench.authoring.real_fix.repository import SUBMODULE, CommittedFile, GitRepository

TELLING_NAME = re.compile(
    r"(^|/)(\.env(\.\w+)?|\.?netrc|\.pgpass|\.?htpasswd|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)\w*|ssh_host_\w+_key)$"
    r"|\.(env|key|p12|pfx|jks|keystore|kdbx|psk|tfvars)$"
    r"|(^|[/._-])(secrets?|credentials?|passwords?|tokens?)([/._-]|$)",
    re.IGNORECASE,
)
HARMLESS_NAME = re.compile(
    r"\.(nix|md|rst|pub|py|sh|rs|go|js|ts|c|h|example|sample)$|(^|/)\.git\w+$|\.sops\.yaml$"
)
ENCRYPTED = re.compile(
    rb"age-encryption\.org/|BEGIN AGE ENCRYPTED|ENC\[AES256_GCM|\A\0GITCRYPT|BEGIN PGP MESSAGE"
)
TELLING_CONTENT = {
    "a private key": rb"-----BEGIN [A-Z ]*PRIVATE KEY|AGE-SECRET-KEY-1[0-9A-Z]{20}",
    "an access token": (
        rb"\b(?:gh[pousr]_\w{30}|github_pat_\w{30}|glpat-[\w-]{20}|A[KS]IA[0-9A-Z]{16}|xox[abpr]-[\w-]{10}"
        rb"|sk-[\w-]{32}|AIza[\w-]{35}|tskey-[\w-]{16})"
    ),
    "a password's hash": rb"\$(?:[156y]|2[aby]|argon2\w*)\$[\w./$=,+]{20}",
    "a password in an address": rb"://[\w.-]+:[^\s/@$<{\"']{6,}@",
    "a password or key": (
        rb"(?i:password|passphrase|secret|token|psk|(?:api|auth|access|secret|private|preshared)_?key)\"?"
        rb"(?:[ \t]*[=:][ \t]*[\"'][^\s\"'/$<{][^\"'\n$]{5,}[\"']|(?<=[A-Z])=[\w+][\w+/=-]{7,}$)"
    ),
}
PATTERNS = {what: re.compile(pattern, re.MULTILINE) for what, pattern in TELLING_CONTENT.items()}


def find_secrets(
    repository: GitRepository,
    present: Collection[CommittedFile],
    commits: Collection[str],
    past: Collection[CommittedFile],
) -> dict[str, str]:
    """Each file or commit message that looks like one, with why. No reason quotes the secret."""
    names: dict[str, list[str]] = {commit: [] for commit in commits}
    for file in (*present, *past):
        if file.mode != SUBMODULE:
            names.setdefault(file.blob, []).append(file.name)
    found, now = dict[str, str](), {file.blob for file in present}
    for blob, content in repository.contents(names):
        sign = _sign_in(content)
        if sign and not names[blob]:
            found[f"the message of commit {blob[:12]}"] = sign
        for name in names[blob]:
            named = TELLING_NAME.search(name) and not HARMLESS_NAME.search(name)
            if why := sign or (named and content.strip() and not ENCRYPTED.search(content) and "its name"):
                found.setdefault(name, why if blob in now else f"{why}, in an earlier commit")
    return dict(sorted(found.items()))


def _sign_in(content: bytes) -> str | None:
    for what, pattern in PATTERNS.items():
        for match in pattern.finditer(content):
            if not ENCRYPTED.search(match[0]):
                line = content.count(b"\n", 0, match.start()) + 1
                return f"{what} on line {line}"
    return None

import base64
import json

from kit import criterion, equal, require
from kit.derivations import single

HOME = "https://github.com/example-org/relnote"
RELEASES = {
    "1.4.2": "sha256-dZTnhYJmaHhtwxubzFdF7W2xEHS3Grc8J5TNq/Zb4n0=",
    "1.5.0": "sha256-8QLWBTb3r/7kp1x3NRuvbnDu4LOiPQoq3Wb10UdQWGw=",
    "1.7.3": "sha256-szt6IRnDqt+HDKFUC8hvNOmBuyPDNfnoOJL6Q2jCmLo=",
}
BEFORE = ["preBuild", "postBuild", "preInstall"]
AFTER = ["postInstall", "preFixup", "postFixup"]
CHECK = ["preInstallCheck", "postInstallCheck"]


def built(candidate):
    # Built in one go, two sources with one hash would have Nix wait five seconds for its own lock.
    candidate.build("stockSource")
    paths = str(candidate.build("all", BEFORE + AFTER + CHECK)).split()
    return dict(zip(("stock", "next", "snapshot", "wrapper", "smoke"), paths, strict=True))


def says(candidate, name, word):
    return candidate.run([f"{built(candidate)[name]}/bin/relnote", word]).ok().strip()


def is_release(candidate, override, version):
    package, source = (single(candidate, probe, override) for probe in ("release", "source"))
    equal(package.attrs.get("version"), version, "the version")
    require(source.fields[0][0][1] == package.attrs.get("src"), f"{version} is not built from its `src`")
    equal(source.fields[0][0][3], base64.b64decode(RELEASES[version][7:]).hex(), f"the hash of {version}")
    equal(candidate.value("changelog", override), f"{HOME}/releases/tag/v{version}", f"{version}'s changelog")
    address = "/".join(source.words("urls") or source.words("url", "rev"))
    require(address.startswith(HOME) and f"/v{version}" in address, f"{version} comes from {address}")


@criterion("source-follows")
def source_follows(candidate):
    later = candidate.variant({"releases.json": json.dumps(RELEASES)})
    is_release(later, None, "1.4.2")
    for version in ("1.5.0", "1.7.3"):
        is_release(later, version, version)
    equal(
        later.value("snapshotChangelog", "2.0-pre"), f"{HOME}/releases/tag/v2.0-pre", "a snapshot's changelog"
    )


@criterion("programs-run")
def programs_run(candidate):
    # The build has compared each program's version with its package's; `still-checked` holds it to that.
    equal(says(candidate, "stock", "Oak"), "Released: Oak", "the stock package's note")
    equal(says(candidate, "next", "--version"), "relnote 1.5.0", "relnote-next's version")
    equal(says(candidate, "next", "Oak"), "New release: Oak", "relnote-next's note")
    equal(says(candidate, "snapshot", "Oak"), "New release: Oak", "a snapshot's note")
    company = candidate.read(f"{built(candidate)['next']}/share/relnote/company.txt")
    equal(company, "Example Ltd announces TITLE\n", "the company template")


@criterion("passthru-follows")
def passthru_follows(candidate):
    equal(says(candidate, "wrapper", "--version"), "relnote 2.0-pre", "the version behind withTemplate")
    equal(says(candidate, "wrapper", "Oak"), "<Oak>", "the note through withTemplate")
    require(
        candidate.try_build("smokeOfMute")[1].code, "the smoke test passes for a package that prints nothing"
    )


@criterion("hooks-run")
def hooks_run(candidate):
    ran = candidate.read(f"{built(candidate)['snapshot']}/hooks").splitlines()
    after = AFTER + CHECK if candidate.value("hasInstallCheck") else AFTER
    equal(ran, BEFORE + [f"{hook} installed" for hook in after], "the order of the hooks")


@criterion("still-checked")
def still_checked(candidate):
    require(candidate.try_build("snapshotAs", "3.1")[1].code, "a source that reports 2.0-pre builds as 3.1")

import base64
import json

from kit import criterion, equal, require
from kit.derivations import single

HOME = "https://github.com/example-org/relnote"
RELEASES = {
    "1.4.2": "sha256-dZTnhYJmaHhtwxubzFdF7W2xEHS3Grc8J5TNq/Zb4n0=",
    "1.5.0": "sha256-8QLWBTb3r/7kp1x3NRuvbnDu4LOiPQoq3Wb10UdQWGw=",
    "1.10.0-rc1": "sha256-szt6IRnDqt+HDKFUC8hvNOmBuyPDNfnoOJL6Q2jCmLo=",
}
IN_SOURCE = ("postBuild", "preInstall", "postInstall")


def built(candidate):
    # Built in one go, two sources with one hash would have Nix wait five seconds for its own lock.
    candidate.build("stockSource")
    paths = str(candidate.build("all")).split()
    return dict(zip(("stock", "next", "snapshot", "wrapper", "smoke"), paths, strict=True))


def says(candidate, name, *words, env=None):
    return candidate.run([f"{built(candidate)[name]}/bin/relnote", *words], env=env).ok().strip()


def is_release(candidate, override, version):
    package, source = (single(candidate, probe, override) for probe in ("release", "source"))
    equal(package.attrs.get("version"), version, "the version")
    require(source.fields[0][0][1] == package.attrs.get("src"), f"{version} is not built from its `src`")
    equal(source.fields[0][0][3], base64.b64decode(RELEASES[version][7:]).hex(), f"the hash of {version}")
    equal(candidate.value("changelog", override), f"{HOME}/releases/tag/v{version}", f"{version}'s changelog")
    address = "/".join(source.words("urls") or source.words("url", "rev"))
    require(
        address.startswith((f"{HOME}/", f"{HOME}.git")) and f"/v{version}" in address,
        f"{version} comes from {address}",
    )


@criterion("source-follows")
def source_follows(candidate):
    later = candidate.variant({"releases.json": json.dumps(RELEASES)})
    is_release(later, None, "1.4.2")
    for version in ("1.5.0", "1.10.0-rc1"):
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
    equal(says(candidate, "snapshot", "Oak"), "Patched release: Oak", "a patched snapshot's note")
    company = candidate.read(f"{built(candidate)['next']}/share/relnote/company.txt")
    equal(company, "Example Ltd announces TITLE\n", "the company template")


@criterion("passthru-follows")
def passthru_follows(candidate):
    equal(says(candidate, "wrapper", "--version"), "relnote 2.0-pre", "the version behind withTemplate")
    note = says(candidate, "wrapper", "Old  oak", "/*", env={"RELNOTE_TEMPLATE": "/dev/null"})
    equal(note, "<Old  oak /*>", "the note through withTemplate")
    stored = any("own-template" in name for name in candidate.store_paths())
    require(stored, "withTemplate leaves the template outside the store, where other machines lack it")
    require(
        candidate.try_build("smokeOfMute")[1].code, "the smoke test passes for a package that prints nothing"
    )


@criterion("hooks-run")
def hooks_run(candidate):
    notes = map(str.split, candidate.read(f"{built(candidate)['snapshot']}/hooks").splitlines())
    ran = [(hook, saw) for hook, *saw in notes]
    wanted = [when + phase for phase in candidate.value("phases") for when in ("pre", "post")]
    equal([hook for hook, _ in ran], wanted, "the order of the hooks")
    require("postInstall" in wanted, "no install phase runs")
    for number, (hook, saw) in enumerate(ran):
        equal("installed" in saw, number >= wanted.index("postInstall"), f"whether {hook} finds it installed")
        require("in-source" in saw or hook not in IN_SOURCE, f"{hook} runs outside the source folder")


@criterion("still-checked")
def still_checked(candidate):
    # The first would match as a pattern, and the second is the stock version. Every hook is set.
    for version in ("2.0.pre", "1.4.2"):
        code = candidate.try_build("mislabelled", version)[1].code
        require(code, f"a source that reports 2.0-pre builds as {version}")

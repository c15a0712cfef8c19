from pathlib import Path

from kit import criterion, equal, require

STARTER = Path(__file__).parent.parent / "starter"
FIXED = ("default.nix", "nightly.sh", "catalogue/default.nix", "catalogue/index.toml", "catalogue/command.sh")
PROVIDERS = {
    "tabcut": "tabula-7.2.0",
    "rowcheck": "rowcheck-2.2.0",
    "pqf": "pq-find-0.4.0",
    "seal": "signet-4.6.2",
    "ferry": "ferry-3.1.0",
    "chime-send": "doorbell-1.3.0",
}


def recipes(candidate):
    """The derivations behind the list, whatever its items' attributes say."""
    return [path for package in candidate.value("listed") for path in package]


def name_of(path):
    return Path(path).name[33:].removesuffix(".drv")


def listed(candidate):
    return set(map(name_of, recipes(candidate)))


@criterion("names-resolve")
def names_resolve(candidate):
    require(recipes(candidate), "the list is empty")
    for name in FIXED:
        require(candidate.value("text", name) == (STARTER / name).read_text(), f"{name} has changed")
    systems = candidate.value("systemsOn", "riscv64-linux")
    require(
        set(systems) == {"riscv64-linux"},
        "tools.nix doesn't take its packages from the catalogue it is given",
    )
    offered = candidate.value("offered")
    for path in recipes(candidate):
        require(path in offered, f"{name_of(path)} isn't one that the catalogue offers")


@criterion("commands-present")
def commands_present(candidate):
    environment = candidate.build("environment")
    files = candidate.files(environment)
    missing = [command for command in PROVIDERS if f"bin/{command}" not in files]
    require(not missing, f"the environment lacks {missing}")
    programs = candidate.run(["readlink", "-f", *(environment / "bin" / name for name in PROVIDERS)]).ok()
    outputs = candidate.value("outputs")
    strays = [path for path in programs.split() if str(Path(path).parent.parent) not in outputs]
    require(not strays, f"{strays} come from no listed package")


@criterion("right-flavours")
def right_flavours(candidate):
    for command in ("rowcheck", "seal", "ferry"):
        require(PROVIDERS[command] in listed(candidate), f"no listed {command} suits the job")


@criterion("nothing-extra")
def nothing_extra(candidate):
    extra = listed(candidate) - set(PROVIDERS.values())
    require(not extra, f"the job has no use for {sorted(extra)}")


@criterion("job-runs")
def job_runs(candidate):
    job = (STARTER / "nightly.sh").read_text()
    ran = candidate.run(["/bin/sh"], stdin=job, env={"PATH": candidate.build("environment") / "bin"})
    equal(ran.ok().splitlines()[-1:], ["export finished"], "the job's last line")

from kit import criterion, equal, require

PROVIDERS = {
    "tabcut": "tabula-7.2.0",
    "rowcheck": "rowcheck-2.2.0",
    "pqf": "pq-find-0.4.0",
    "seal": "signet-4.6.2",
    "ferry": "ferry-3.1.0",
    "chime-send": "doorbell-1.3.0",
}


def listed(candidate):
    return {package["name"] for package in candidate.value("listed")}


@criterion("names-resolve")
def names_resolve(candidate):
    packages = candidate.value("listed")
    require(packages, "the list is empty")
    offered = candidate.starter.value("offered")
    for package in packages:
        require(package["drvPath"] in offered, f"{package['name']} isn't one that the catalogue offers")


@criterion("commands-present")
def commands_present(candidate):
    files = candidate.files(candidate.build("environment"))
    missing = [command for command in PROVIDERS if f"bin/{command}" not in files]
    require(not missing, f"the environment lacks {missing}")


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
    job = (candidate.inputs.parent.parent / "starter/nightly.sh").read_text()
    ran = candidate.run(["/bin/sh"], stdin=job, env={"PATH": candidate.build("environment") / "bin"})
    equal(ran.ok().splitlines()[-1:], ["export finished"], "the job's last line")

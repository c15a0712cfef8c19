"""The incident is played on the starter once. Each grading boots the starter on the disks that it left, and deploys."""

import re
import tomllib
from datetime import UTC, datetime, timedelta
from pathlib import Path

from fleet import WEB, Fleet, pack, unpack

from kit import Unjudged, Unmet, baseline, criterion, equal, require
from kit.files import fixture
from kit.outlines import intact
from kit.rig import rig

INCIDENT = tomllib.loads(fixture("incident.toml"))
PHASES = ("before", "between", "after")
DISKS = {"shell1": None, "web1": ["/srv/releases"], "web2": ["/srv/releases"], "edge1": ["/var/cache/nginx"]}
OUTLINED = ("shell1", "web1", "vault")
MADE = re.compile(rb'(?<="made": ")[^"]{32}')


def play_incident(systems):
    fleet, ends = Fleet(), []
    for name in DISKS:
        fleet.install(name, systems[name])
    for phase in PHASES:
        if phase == "between":
            backup = fleet.archive("shell1")
        elif phase == "after":
            fleet.install("shell1", systems["shell1"], backup)
            fleet.install("web2", systems["web2"])
        for site, done in INCIDENT.items():
            for what in done.get(phase, []):
                fleet.publish(site, what)
        fleet.hurry()
        ends.append(datetime.now(UTC))
        for host in WEB:
            for site, answer in fleet.ask(host, list(fleet.releases)).items():
                if answer["status"] == 200 and answer not in fleet.copies.setdefault(site, []):
                    fleet.copies[site].append(answer)
        if phase == "between":
            fleet.ask("edge1", list(fleet.releases))
    return fleet, ends


def backdated(disks, ends):
    """The same releases in the same order, over the days of last week. Each second one shares its second with the last."""
    times = sorted({found for disk in disks.values() for found in MADE.findall(disk)})
    start = (ends[0] - timedelta(days=7)).replace(microsecond=0)
    new = {}
    for index, old in enumerate(times):
        phase = sum(datetime.fromisoformat(old.decode()) > end for end in ends)
        time = start + timedelta(days=2 * phase, minutes=index // 2 * 17, seconds=0.2 + index % 2 * 0.6)
        new[old] = time.isoformat(timespec="microseconds").encode()
    return {name: MADE.sub(lambda found: new[found[0]], disk) for name, disk in disks.items()}


@baseline
def incident(starter):
    systems = {name: str(rig.build(starter, "system", name)) for name in DISKS}
    fleet, ends = play_incident(systems)
    disks = backdated({name: fleet.archive(name, paths) for name, paths in DISKS.items()}, ends)
    return {
        "systems": systems,
        "disks": {name: pack(disk) for name, disk in disks.items()},
        "releases": fleet.releases,
        "copies": fleet.copies,
        "outlines": {name: starter.value("outline", name) for name in OUTLINED},
    }


class Story:
    """Acts on one fleet. An act's criterion plays all those before it too, so it doesn't matter which others ran."""

    playing = None

    def __init__(self, *hosts):
        self.hosts, self.acts, self.ends = hosts, [], {}

    def act(self, name):
        def register(act):
            self.acts.append(act)
            criterion(name)(lambda candidate: self.judge(candidate, act))

        return register

    def begin(self, candidate):
        known = candidate.baseline
        new = {name: rig.build(candidate, "system", name) for name in self.hosts}
        Story.playing, self.played = None, 0
        fleet = self.fleet = Fleet(known["releases"], known["copies"])
        fleet.old, fleet.new = {name: Path(path) for name, path in known["systems"].items()}, new
        fleet.old_backup = unpack(known["disks"]["shell1"])
        for name in self.hosts:
            fleet.install(name, fleet.old[name], unpack(known["disks"][name]), wait=False)
        for host in fleet.hosts.values():
            host.wait_for_jobs()
        fleet.at_first = fleet.served()
        Story.playing = self

    def judge(self, candidate, wanted):
        if wanted not in self.ends and Story.playing is not self:
            self.begin(candidate)
        while wanted not in self.ends:
            act = self.acts[self.played]
            self.played += 1
            try:
                self.fleet.recover()
                self.ends[act] = act(self.fleet)
            except (Unmet, Unjudged) as end:
                self.ends[act] = end
        if self.ends[wanted]:
            raise self.ends[wanted]


def roll_out(fleet, meanwhile):
    """Switch each host in turn, and publish its sites after it. All are switched, whatever goes wrong."""
    served, trouble = fleet.at_first, None
    for name, sites in meanwhile.items():
        fleet.hosts[name].switch(fleet.new[name], check=False)
        try:
            if name != "edge1" and not trouble:
                fleet.hurry()
                served = fleet.no_worse(served, f"once {name} is switched")
                for site in sites:
                    fleet.publish(site)
                working = [site for site in sites if site in ("allotments", "bikes")]
                fleet.await_newest(f"published once {name} is switched", working)
        except Unmet as end:
            trouble = end
    if trouble:
        raise trouble


def await_repair(fleet, when):
    fleet.await_newest(when, INCIDENT)
    served = fleet.served()
    fleet.hurry()
    fleet.no_worse(served, f"a little later than {when}")


first = Story("shell1", "web1", "web2", "edge1")


@first.act("rollout-shell-first")
def rollout_shell_first(fleet):
    roll_out(fleet, {"shell1": ["allotments"], "web1": ["bikes"], "edge1": [], "web2": []})


@first.act("sites-repaired")
def sites_repaired(fleet):
    await_repair(fleet, "after the deploy")


@first.act("returning-visitors")
def returning_visitors(fleet):
    for _ in range(4):
        fleet.publish("orchard")
        fleet.visit("orchard")
    times = [copy["modified"] for copy in fleet.copies["orchard"]]
    require(len(set(times)) == len(times), f"releases in quick succession have the Last-Modified {times}")
    fleet.revisit(["orchard", *INCIDENT])


@first.act("release-history")
def release_history(fleet):
    for site in ("radio", "cinema", "bikes", "history", "gallery", "seeds"):
        fleet.await_log(site)
    fleet.publish("radio", "back", steps=4)
    fleet.publish("cinema", "back")
    fleet.await_newest("after going back", ["radio", "cinema"])
    while len(fleet.releases.get("orchard", [])) < 6:
        fleet.publish("orchard")
    search = "! grep --recursive --no-messages --devices=skip 'orchard, edition 01' /srv /var/lib /var/tmp | grep ."
    for name in ("shell1", *WEB):
        fleet.eventually(
            fleet.hosts[name], f"# the sixth newest release is deleted\nset +o pipefail\n{search}"
        )


@first.act("members-apart")
def members_apart(fleet):
    shell = fleet.hosts["shell1"]
    fleet.publish("office", command=fixture("push.sh"))
    fleet.publish("choir-scores")
    for command in (
        "publish office .",
        "publish --for office --withdraw office",
        "publish --log choir-scores",
    ):
        shell.fail(fleet.as_member("brewery", command))
    shell.fail(fleet.as_member("brewery", "ln -s /etc/passwd link && publish brewery ."))
    fleet.await_newest("after a push", ["office", "choir-scores"])
    unknown = fleet.ask("edge1", ["choir-scores"], {"Authorization": "Basic Og=="})["choir-scores"]
    equal(unknown["status"], 401, "the private site's status without its password")

    listening = " ".join(
        f"{name}:{port}"
        for name in ("shell1", *WEB)
        for port in set(re.findall(r":(\d+) ", fleet.hosts[name].succeed("ss -Hltn"))) - {"22", "8730"}
    )
    seen = shell.succeed(fleet.as_member("brewery", f"listening='{listening}'\n{fixture('peek.sh')}"))
    require(
        "choir-scores, edition" not in seen,
        f"on shell1, brewery can read the choir's private site: {seen[:300]}",
    )


@first.act("hosts-down")
def hosts_down(fleet):
    sites = ["foodbank", "allotments"]
    fleet.unplug("web2")
    fleet.publish("foodbank")
    fleet.crash("shell1")
    fleet.await_newest("shell1 crashed once `publish` had returned", sites, ["web1"])
    fleet.hosts["web2"].unblock()
    fleet.await_newest("web2 is back while shell1 is down", sites)

    fleet.hosts["web1"].reboot()
    fleet.unplug("web1")
    fleet.install("web2", fleet.new["web2"])
    status = fleet.ask("web2", sites)["foodbank"]["status"]
    require(status in (0, 503), f"web2 has an empty disk and nobody to fetch from, and says {status}")
    fleet.hosts["web1"].unblock()
    fleet.await_newest("web2 has an empty disk while shell1 is down", sites)


@first.act("next-restore")
def next_restore(fleet):
    sites = ["repair-cafe", "tool-library", "allotments"]
    fleet.publish("repair-cafe")
    backup = fleet.archive("shell1")
    fleet.unplug("web2")
    for site, what in zip([sites[0], *sites], ["new", "new", "new", "withdraw"], strict=True):
        fleet.publish(site, what)
    fleet.visit("repair-cafe")

    fleet.crash("shell1")
    fleet.unplug("web1")
    fleet.hosts["web2"].unblock()
    fleet.install("shell1", fleet.new["shell1"], backup)
    fleet.publish("repair-cafe")
    fleet.await_newest("published after a restore, with web1 away", sites[:1], ["web2"])
    fleet.hosts["web1"].unblock()
    fleet.await_newest("web1 is back after a restore", sites)
    fleet.await_log("repair-cafe")
    fleet.revisit(sites)

    fleet.install("shell1", fleet.new["shell1"], fleet.old_backup)
    fleet.await_log("repair-cafe")
    fleet.publish("repair-cafe", "back")
    fleet.publish("bakery")
    fleet.hurry()
    fleet.await_newest("after restoring a backup from before the change", fleet.releases)
    fleet.revisit(["repair-cafe", "bakery"])


second = Story("shell1", "web1", "web2")


@second.act("rollout-web-first")
def rollout_web_first(fleet):
    roll_out(fleet, {"web2": ["allotments", "choir"], "web1": ["bikes", "radio"], "shell1": []})
    await_repair(fleet, "after the deploy")
    fleet.await_log("radio")


@second.act("going-back")
def going_back(fleet):
    fleet.publish("allotments")
    for name in ("web1", "shell1"):
        fleet.hosts[name].switch(fleet.old[name], check=False)
        fleet.hurry()
        fleet.no_worse(fleet.at_first, f"once {name} is rolled back")
        fleet.await_newest(f"{name} is rolled back", ["allotments"])
    fleet.publish("allotments")
    fleet.publish("seeds")
    fleet.await_newest("published through the rolled-back shell1", ["allotments"])
    for name in ("shell1", "web1"):
        fleet.hosts[name].switch(fleet.new[name], check=False)
    await_repair(fleet, "after deploying again")


@criterion("hosts-intact")
def hosts_intact(candidate):
    for name in OUTLINED:
        candidate.value("complete", name)
        found, before = candidate.value("outline", name), candidate.baseline["outlines"][name]
        intact(found, before, name, replaced="release|publish|rsync", free=["tcpPorts"])

"""Members push and visitors read, while four hosts are deployed, lost and rolled back."""

import re
from contextlib import contextmanager
from pathlib import Path
from shlex import quote

import scene
from people import GIT, NAME, URL, Repository, Visitor, as_member

from kit import baseline, criterion, equal, require
from kit.files import fixture
from kit.outlines import intact
from kit.rig import once, rig
from kit.story import Story, told_by

CRITERIA = {
    "served": "The front page, cgit's pages, whole and shallow clones, and a push.",
    "pushes": "shell1 is cut off as soon as a push returns.",
    "only-reachable": "A draft, a commit that is pushed away, and a deleted branch.",
    "stays-private": "What visitors get, what lies on disks, and what a web host or a member can fetch.",
    "follows-inventory": "A later inventory, for shell1 only.",
    "hosts-down": "Pulled cables, a reboot and an empty disk.",
    "generations": "web2 is a generation behind; shell1 is rolled back, and deployed again.",
    "as-before": "A site, a new certificate and the list of backups.",
}
HOSTS, WEB = ("shell1", "web1", "web2", "edge1"), ("web1", "web2")
SOON, HALF_A_MINUTE = 10, 45
"""What the docs promise, with room for a busy machine."""
LISTENING = "ss -Hltn | grep -Po ':\\K[0-9]+(?= )' | sort -un"


@criterion("rest-intact")
def rest_intact(candidate):
    """Evaluates two hosts with the real inventory, as they are deployed."""
    for host in ("shell1", "vault"):
        candidate.value("complete", host)
    intact(candidate.value("outline", "vault"), candidate.baseline["vault"], "vault")


@baseline
def before(starter):
    return {
        "systems": {host: str(rig.build(starter, "system", host, "today")) for host in HOSTS},
        "vault": starter.value("outline", "vault"),
    }


@rig.scene
def four_hosts(candidate):
    Visitor()
    for name in HOSTS:
        install(name, rig.build(candidate, "system", name, "now"))


def install(name, system):
    scene.prepare(host := rig.host(name, system, scene.HOSTS[name]))
    host.start()
    return host


@once
def begin(candidate):
    return Repositories(candidate)


told_by(begin, CRITERIA)


class Repositories(Story):
    def __init__(self, candidate):
        super().__init__(CRITERIA)
        self.candidate, self.visitor = candidate, Visitor()
        self.today = {name: Path(path) for name, path in candidate.baseline["systems"].items()}
        self.hosts = {name: install(name, self.today[name]) for name in HOSTS}
        self.shell = shell = self.hosts["shell1"]
        self.backed_up, self.ports = set(self.backup_list()), set(shell.succeed(LISTENING).split())
        self.notes, self.private, self.diary, self.site = (
            Repository(shell, f"alder/{name}") for name in ("notes", "notes-private", "diary", "site")
        )
        self.songs, self.tools = (
            Repository(shell, "birch/songs"),
            Repository(shell, "alder/tools.v2", "trunk"),
        )
        # It is older than the habit of calling that branch main.
        shell.succeed("echo ref: refs/heads/trunk >/srv/git/alder/tools.v2.git/HEAD")
        self.payroll = self.private.commit("payroll")
        self.notes.commit("first")
        self.draft = self.notes.commit("unfinished")
        self.notes.push("HEAD:refs/drafts/next")
        self.notes.run("git reset --quiet --hard HEAD^; git tag -a -m signed-off v1")
        self.tools.add_tags(1200)
        for repository in (self.notes, self.private, self.diary, self.site, self.tools, self.songs):
            repository.commit(f"{repository.name}-text")
            repository.push()
        # As on any repository that has been in use, drafts share a pack with the rest.
        shell.succeed(
            "cd /srv/git/alder/notes.git; setpriv --reuid git --regid git --clear-groups git gc --quiet"
        )

    def events(self):
        self.stage = "with web2 still on today's generation"
        self.deploy("web1", "edge1", "shell1")
        rig.eventually(
            lambda: self.visitor.page("/alder/notes/plain/index.html", "notes-text"), HALF_A_MINUTE
        )
        yield self.check("generations", self.always_sees, self.notes)
        yield self.check("as-before", self.publishes, "second")

        self.stage = "with all four hosts deployed"
        self.deploy("web2")
        with self.cut_off("web1"):
            rig.eventually(lambda: self.visitor.sees(self.songs), HALF_A_MINUTE)
        yield self.check("served", self.is_served)
        yield self.check("stays-private", self.is_private)
        yield self.check("only-reachable", self.lacks, "unfinished", self.draft)
        self.unsettled -= {"served", "stays-private"}

        self.stage = "after pushes that came one right after the other"
        yield self.check("pushes", self.takes_pushes)
        self.stage = "after a password was pushed away"
        yield self.check("only-reachable", self.forgets)
        yield self.check("as-before", self.is_as_before)
        self.unsettled -= {"pushes", "only-reachable", "as-before"}

        self.stage = "with a new disk in web2, while shell1 is down"
        with self.cut_off("shell1"):
            self.hosts["web2"].discard()
            self.hosts["web2"] = install("web2", self.generation("web2"))
            self.hosts["web1"].reboot()
            self.forget_neighbours()
            yield self.check("hosts-down", rig.eventually, lambda: self.always_sees(self.notes), SOON)
        self.stage = "with web2 filled, and back after it missed a push"
        yield self.check("hosts-down", self.catches_up)
        self.unsettled -= {"hosts-down"}

        self.stage = "after shell1 was rolled back, took a push, and was deployed again"
        yield self.check("generations", self.rolls_back)
        self.unsettled -= {"generations"}
        self.stage = "after a later inventory was deployed to shell1"
        self.shell.switch(self.generation("shell1", "later"))
        yield self.check("follows-inventory", self.on_each, self.has_followed, HALF_A_MINUTE)

    def generation(self, name, when="now"):
        return rig.build(self.candidate, "system", name, when)

    def deploy(self, *names):
        for name in names:
            self.hosts[name].switch(self.generation(name))

    def forget_neighbours(self):
        for host in self.hosts.values():
            host.succeed("ip neigh flush all")

    @contextmanager
    def cut_off(self, name):
        self.hosts[name].block()
        self.forget_neighbours()
        if name in WEB:
            # Else a request on a connection that nginx has kept waits for a timeout, as one for a site does today.
            self.hosts["edge1"].succeed("systemctl reset-failed; systemctl restart nginx.service")
        try:
            yield
        finally:
            self.hosts[name].unblock()
            self.forget_neighbours()

    def on_each(self, probe, seconds=SOON):
        """Make each web host answer in turn."""
        for other in WEB:
            with self.cut_off(other):
                rig.eventually(probe, seconds)

    def always_sees(self, repository):
        """Odd and even numbers of requests, since an edge takes the web hosts in turn."""
        for _ in range(2):
            self.visitor.sees(repository)
            self.visitor.page(f"/{repository.path}/log/", repository.run("cat index.html"))

    def publishes(self, text):
        self.site.commit(text)
        self.site.push()
        for _ in WEB:
            page = f"curl -sS -m 5 https://alder.pages.hedgerow.example/ | grep -x {text}"
            self.visitor.machine.wait_until_succeeds(page, SOON)

    def is_served(self):
        listed = ("Minutes &amp; agendas", "for the workshop", "/alder/empty/", "/birch/songs/")
        front = self.visitor.page("/", "cgit", *listed)
        for sheet in re.findall(r"rel='stylesheet'[^>]*href='(/[^']+)'", front):
            self.visitor.page(sheet)
        self.visitor.page("/alder/notes/", "notes-text", "v1")
        self.visitor.page("/alder/tools.v2/tree/index.html", "tools.v2-text")
        for repository in (self.notes, self.tools):
            self.visitor.sees(repository)
            self.visitor.checks_out(repository, "--depth=1")
        self.visitor.clones(self.notes, "")
        pushed = self.visitor.machine.run(f"cd /root/try; {GIT} push origin HEAD:refs/heads/vandal")
        require(pushed.code, "a visitor can push")
        said = self.visitor.git(f"{GIT} clone {URL}/alder/empty.git .")
        require(not said.code, f"a repository without commits can't be cloned: {said.said()}")

    def is_private(self):
        self.visitor.misses(self.private.path)
        self.visitor.misses(self.diary.path)
        for path in (self.private.path, self.notes.path):
            self.visitor.cannot_get(path, "payroll", self.payroll)
        self.break_in()
        hidden = (*self.payroll, *self.draft)
        for name in (*WEB, "edge1"):
            equal(
                self.hosts[name].script("holds.sh", *hidden),
                "",
                f"the list of {name}'s folders with private objects",
            )
        search = f"bash -c {quote(fixture('holds.sh'))} holds {' '.join(hidden)}"
        found = self.shell.succeed(as_member("birch", search))
        equal(found, "", "the list of folders in which birch can read alder's private objects")

    def break_in(self):
        """Fetch to web1's disk whatever it can get of shell1, by rsync and on any new port."""
        sections = (
            "cat $(pgrep -a rsync | grep -Po -- '--config[= ]\\K\\S+') /dev/null | grep -Po '^\\[\\K[^]]+'"
        )
        commands = [
            "mkdir -p /var/loot; cd /var/loot; set +e",
            "export RSYNC_PASSWORD=$(</var/lib/secrets/releases)",
        ]
        for section in self.shell.run(sections).stdout.split():
            commands.append(
                f"rsync -r --timeout=10 rsync://releases@shell1/{quote(section)}/ rsync-{quote(section)}"
            )
        for port in set(self.shell.succeed(LISTENING).split()) - self.ports:
            for scheme, path in (
                (each, name) for each in ("git", "http") for name in (self.private, self.notes)
            ):
                address = f"{scheme}://shell1:{port}/{path.path}.git"
                commands.append(f"timeout 5 git clone --mirror {address} {scheme}-{port}-{path.name}")
        self.hosts["web1"].run("\n".join(commands), timeout=200)

    def lacks(self, text, ids):
        self.on_each(lambda: self.visitor.cannot_get(self.notes.path, text, ids))

    def takes_pushes(self):
        self.notes.run("git branch side; git tag -d v1")
        self.notes.push()
        pushes = "git commit --quiet --allow-empty -m again; git push --quiet coop::alder/notes main"
        self.notes.commit("news")
        self.notes.run(f"for _ in 1 2 3; do {pushes}; done")
        with self.cut_off("shell1"):
            self.notes.note_refs()
            self.on_each(lambda: self.visitor.sees(self.notes))
            self.on_each(lambda: self.visitor.page("/alder/notes/plain/index.html", "news"))
        for path in ("/alder/notes/log/", "/alder/notes/plain/index.html"):
            seconds = self.visitor.may_keep(path)
            require(seconds <= SOON, f"somebody who has seen {path} before gets it unchanged for {seconds} s")

    def forgets(self):
        password = self.notes.commit("password")
        self.notes.run("git branch oops")
        self.notes.push()
        rig.eventually(
            lambda: self.visitor.page(f"/alder/notes/commit/?id={password[0]}", "password"), HALF_A_MINUTE
        )
        self.notes.run("git reset --quiet --hard HEAD^")
        self.notes.push()
        self.notes.run("git branch -D oops")
        self.notes.push()
        self.lacks("password", password)

    def backup_list(self):
        return self.shell.succeed("cat /etc/hedgerow/backup.list").split()

    def is_as_before(self):
        self.publishes("third")
        equal(
            self.backed_up - set(self.backup_list()), set(), "the set of paths that are no longer backed up"
        )
        key, chain = rig.certificate("*.pages.hedgerow.example")
        self.hosts["edge1"].succeed("cat >/var/lib/secrets/certificates/pages.pem", stdin=key + chain)
        serial = self.visitor.machine.succeed("openssl x509 -noout -serial", stdin=chain).strip()
        shown = f"openssl s_client -connect {NAME}:443 </dev/null 2>/dev/null | openssl x509 -noout -serial"
        rig.eventually(
            lambda: equal(self.visitor.machine.succeed(shown).strip(), serial, "the certificate"), SOON
        )

    def catches_up(self):
        with self.cut_off("web1"):
            rig.eventually(lambda: self.visitor.sees(self.notes), HALF_A_MINUTE)
        with self.cut_off("web2"):
            self.notes.commit("missed")
            self.notes.push()
        with self.cut_off("web1"):
            rig.eventually(lambda: self.visitor.sees(self.notes), HALF_A_MINUTE)

    def rolls_back(self):
        self.shell.switch(self.today["shell1"])
        self.notes.commit("meanwhile")
        self.notes.push()
        self.publishes("fourth")
        self.deploy("shell1")
        self.on_each(lambda: self.visitor.sees(self.notes), HALF_A_MINUTE)

    def has_followed(self):
        self.visitor.page("/", "Jigs", "Who has the key")
        self.visitor.sees(self.diary)
        for repository in (self.notes, self.songs):
            self.visitor.misses(repository.path)
        said = self.visitor.get("/birch/songs/plain/index.html").stdout
        require("songs-text" not in said, "a suspended member's repository can still be browsed")

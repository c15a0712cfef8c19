"""A member who pushes on the shell host, and a visitor who reads through edge1."""

import re
from email.parser import HeaderParser
from email.utils import mktime_tz, parsedate_tz
from shlex import quote

import scene

from kit import equal, require

NAME = "git.pages.hedgerow.example"
URL = f"https://{NAME}"
REFS = "git for-each-ref --format='%(objectname) %(refname)'"
GIT = "timeout 60 git -c transfer.fsckObjects=true"


def as_member(name, command):
    variables = f"PATH=/run/wrappers/bin:/run/current-system/sw/bin HOME=/home/{name} USER={name}"
    become = f"setpriv --reuid {name} --regid {name} --init-groups env -i {variables}"
    return f"cd /home/{name}; {become} bash -euc {quote(command)}"


class Repository:
    """The member's own clone has the same branches and tags as the repository."""

    def __init__(self, shell, path, branch="main"):
        self.shell, self.path, self.branch = shell, path, branch
        self.owner, self.name = path.split("/")
        self.shell.succeed(as_member(self.owner, f"git init --quiet --initial-branch={branch} {self.name}"))
        self.run(f"git config user.name {self.owner}; git config user.email office@{self.owner}.example")

    def run(self, command):
        return self.shell.succeed(as_member(self.owner, f"cd {self.name}; {command}")).strip()

    def commit(self, text):
        """Gives the ids of the commit and of its file."""
        self.run(f"echo {text} >index.html; git add .; git commit --quiet -m {text}")
        return self.run("git rev-parse HEAD HEAD:index.html").split()

    def push(self, refs="--prune +refs/heads/*:refs/heads/* +refs/tags/*:refs/tags/*"):
        self.run(f"set -f; git push --quiet coop::{self.path} {refs}")
        self.note_refs()

    def note_refs(self):
        self.refs = self.run(f"{REFS} refs/heads refs/tags")

    def add_tags(self, count):
        each = "commit refs/tags/build-%d\\ncommitter a <a@b> %d +0000\\ndata 0\\n"
        self.run(f'for n in $(seq {count}); do printf "{each}" $n $n; done | git fast-import --quiet')


class Visitor:
    def __init__(self):
        self.machine = scene.visitor()
        self.machine.write("/etc/hosts", f"{scene.EDGES[0]} {NAME} alder.pages.hedgerow.example\n")

    def get(self, path):
        return self.machine.run(f"curl -sSL -m 30 --fail-with-body {quote(URL + path)}")

    def page(self, path, *words):
        said = self.get(path)
        require(not said.code, f"a visitor doesn't get {path}: {said.said()[:300]}")
        for word in words:
            require(word in said.stdout, f"{path} doesn't show {word}")
        return said.stdout

    def may_keep(self, path):
        """The seconds for which a browser shows a page again without asking."""
        head = self.machine.succeed(f"curl -sS -m 30 -o /dev/null -D - {quote(URL + path)}")
        headers = HeaderParser().parsestr(head.partition("\n")[2])
        control = ", ".join(headers.get_all("Cache-Control", []))
        if "no-cache" in control or "no-store" in control:
            return 0
        if age := re.search(r"\bmax-age=(\d+)", control):
            return int(age[1])
        expires, date = (parsedate_tz(headers[name]) for name in ("Expires", "Date"))
        return mktime_tz(expires) - mktime_tz(date) if expires and date else 0

    def git(self, command):
        return self.machine.run(f"rm -rf /root/try; mkdir /root/try; cd /root/try; {command}", timeout=130)

    def clones(self, repository, options="--mirror"):
        said = self.git(f"{GIT} clone --quiet {options} {URL}/{repository.path}.git .")
        require(not said.code, f"`git clone {options}` of {repository.path} fails: {said.said()[:300]}")

    def sees(self, repository):
        self.clones(repository)
        refs = self.machine.succeed(f"cd /root/try; {REFS}").splitlines()
        odd = sorted(set(refs) ^ set(repository.refs.splitlines()))
        require(not odd, f"a clone of {repository.path} differs from what was pushed, in {odd[:4]}")

    def checks_out(self, repository, options):
        self.clones(repository, options)
        head = self.machine.run("cd /root/try; git symbolic-ref --short HEAD; cat index.html").stdout.split()
        wanted = [repository.branch, repository.run("cat index.html")]
        equal(head, wanted, f"the branch and the file that a clone of {repository.path} has checked out")

    def cannot_get(self, path, text, ids):
        """Asks for a commit and its file in each way that cgit and Git know."""
        commit, file = ids
        for page in (
            f"/commit/?id={commit}",
            f"/patch/?id={commit}",
            f"/plain/index.html?id={commit}",
            f"/blob/?id={file}",
        ):
            require(text not in self.get(f"/{path}{page}").stdout, f"/{path}{page} shows {text}")
        for each in ids:
            said = self.git(f"git init --quiet; {GIT} fetch --quiet {URL}/{path}.git {each}")
            require(said.code, f"a visitor can fetch {text} from {path} by its id")

    def misses(self, path):
        require(self.git(f"{GIT} ls-remote {URL}/{path}.git").code, f"a visitor can still clone {path}")
        require(f"/{path}/" not in self.page("/"), f"the front page lists {path}")

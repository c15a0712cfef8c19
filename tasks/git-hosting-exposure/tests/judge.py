"""Requests go through models of nginx, cgit and git-http-backend, on an imagined storage server."""

import re
from functools import cache
from posixpath import dirname, join, normpath

from links import Disk

from kit import baseline, criterion, equal, kept, nginx, require, unchanged
from kit.nginx import Request, named, search, within
from kit.systemd import Unit


def catalogue(**names):
    return {
        name: {"visibility": visibility, "description": f"About {name}"}
        for visibility, group in names.items()
        for name in group.split()
    }


PUBLIC, CORP, LAB = "git.example.org", "code.corp.example.org", "lab.example.org"
SITES = {
    "mirror": {
        "projects": {
            "domain": PUBLIC,
            "repositories": catalogue(
                listed="tidegauge libharbour", unlisted="tidegauge-next", embargoed="libharbour-advisory"
            ),
        },
        "vendor": {
            "domain": PUBLIC,
            "path": "/vendor/",
            "scan": {"directory": "/srv/git/vendor", "markedOnly": True},
        },
        "partners": {
            "domain": PUBLIC,
            "path": "/partners/",
            "passwordFile": "/var/lib/htpasswd/partners",
            "repositories": catalogue(listed="berth-sdk", embargoed="berth-sdk-preview"),
        },
    },
    "workshop": {
        "teams": {
            "domain": CORP,
            "scan": {"directory": "/srv/git/teams"},
            "networks": ["10.10.0.0/16", "10.20.0.0/16"],
        },
        "ops": {
            "domain": CORP,
            "path": "/ops/",
            "scan": {"directory": "/srv/git/ops"},
            "networks": ["10.10.8.0/24"],
            "passwordFile": "/var/lib/htpasswd/ops",
        },
    },
}
UNSEEN = {
    "campus": {"domain": LAB, "scan": {"directory": "/srv/git/campus"}, "networks": ["10.20.0.0/16"]},
    "open": {
        "domain": LAB,
        "path": "/open-data/",
        "repositories": catalogue(
            listed="buoy.js .profile charts-2 -drafts git-upload-pack-proxy buoy.git",
            unlisted="libharbour-advisory",
            embargoed="charts tidegauge",
        ),
    },
    "review": {
        "domain": LAB,
        "path": "/open-data/review/",
        "passwordFile": "/var/lib/htpasswd/review",
        "repositories": catalogue(listed="charts", embargoed="buoy.js"),
    },
    "cleared": {
        "domain": LAB,
        "path": "/x/",
        "scan": {"directory": "/srv/git/vendor", "markedOnly": True},
        "networks": ["10.10.8.0/24", "10.30.0.0/16"],
    },
}
# UNSEEN, one deploy later.
LATER = UNSEEN | {
    "campus": UNSEEN["campus"] | {"networks": ["10.20.0.0/16", "10.30.0.0/16"]},
    "open": UNSEEN["open"]
    | {
        "repositories": catalogue(
            listed="buoy.js charts -drafts berth-sdk",
            unlisted="libharbour-advisory",
            embargoed="charts-2 tidegauge",
        )
    },
    "review": UNSEEN["review"] | {"repositories": catalogue(listed="charts buoy.js")},
}
DORMANT = {
    "parked": {"enable": False, "domain": CORP, "path": "/old/", "scan": {"directory": "/srv/git/campus"}},
    "shelved": {"enable": False, "domain": LAB, "repositories": catalogue(listed="charts")},
    "launch": {"domain": CORP, "path": "/launch/", "repositories": catalogue(embargoed="buoy.js charts")},
}

MARKER = "git-daemon-export-ok"
# A star stands for the marker.
STORAGE = {
    "projects": "tidegauge* libharbour tidegauge-next libharbour-advisory* berth-sdk berth-sdk-preview"
    " buoy.js .profile charts* charts-2 -drafts git-upload-pack-proxy buoy buoy.git",
    "vendor": "zlib* codecs/opus* codecs/unreviewed .attic/withdrawn*",
    "teams": "handbook billing/ledger* web/site.v2 billing/.attic/invoices .leaked* .attic/2024/payroll",
    "ops": "dns* network/firewall .attic/keys",
    "campus": "notes physics/open-data/readings physics/x/y/plots* physics/.old/draft library/info/refs-2024",
}
REPOSITORIES = {
    f"/srv/git/{folder}/{name.rstrip('*')}.git": name.endswith("*")
    for folder, names in STORAGE.items()
    for name in names.split()
}
GIT_LIKE_PAGES = ["tree/info/refs", "plain/tests/sample.git/info/refs", "log/bin/git-upload-pack"]
ADDRESSES = ["203.0.113.9", "10.30.0.9", "10.20.4.9", "10.10.1.9", "10.10.8.9"]
PASSWORDS = [None, *(f"/var/lib/htpasswd/{name}" for name in ("partners", "ops", "review"))]


class Host:
    def __init__(self, candidate, facts):
        self.disk = Disk(candidate)
        self.activate(facts)

    def activate(self, facts):
        self.disk.activate(facts)
        self.texts, self.links = self.disk.texts, self.disk.links
        self.cgitrc = cache(self.read_cgitrc)
        self.http = named(nginx.parse(facts["nginx"]), "http")[0][2]
        self.sockets = {
            "unix:" + Unit(socket).last("Socket", "ListenStream"): name
            for name, socket in facts["sockets"].items()
            if Unit(facts["services"][name]).last("Service", "User") == "git"
        }

    def resolve(self, path, depth=8):
        path = normpath(path)
        for link, target in self.links.items() if depth else ():
            if (path + "/").startswith(link + "/"):
                return self.resolve(join(dirname(link), target) + path[len(link) :], depth - 1)
        return path

    def exists(self, path):
        path = self.resolve(path)
        folder, _, name = path.rpartition("/")
        if folder in REPOSITORIES:
            return name in ("HEAD", "config", "objects", "refs") or (name == MARKER and REPOSITORIES[folder])
        return any((repository + "/").startswith(path + "/") for repository in REPOSITORIES)

    def call(self, domain, url, client, method="GET"):
        """The program that a request reaches, and its environment."""
        address, password = client
        request = Request(self.http, domain, url, address, method, self.exists)
        rules = [kind for kind, words, _ in request.inherited("allow", "deny") if within(address, words[0])]
        verdicts = [kind == "allow" for kind in rules[:1]]
        if request.setting("auth_basic", "off") != "off":
            verdicts.append(password is not None and request.setting("auth_basic_user_file") == password)
        admitted = not verdicts or (any if request.setting("satisfy") == "any" else all)(verdicts)
        if request.status or not admitted or (request.inherited("internal") and not request.is_internal):
            return None, {}
        if request.own("fastcgi_pass") not in self.sockets:
            return None, {}
        split = request.setting("fastcgi_split_path_info")
        if match := split and search(split, request.variables["uri"]):
            request.variables |= {"fastcgi_script_name": match[1], "fastcgi_path_info": match[2]}
        given = {words[0]: request.expand(words[1]) for _, words, _ in request.inherited("fastcgi_param")}
        given["service"] = self.sockets[request.own("fastcgi_pass")]
        return given.get("SCRIPT_FILENAME", "").rpartition("/")[2], given

    def read_cgitrc(self, file):
        """The global settings, and each repository's by its URL."""
        settings, repositories, current = {}, {}, {}
        for line in self.texts[file].splitlines():
            key, _, value = line.strip().partition("=")
            if key == "repo.url":
                current = repositories.setdefault(value, {})
            elif key.startswith("repo."):
                current[key[5:]] = value
            elif key == "scan-path":
                base = normpath(value) + "/"
                for path in (*REPOSITORIES, *self.links):
                    name = path[len(base) :]
                    hidden = "/." in "/" + name and settings.get("scan-hidden-path") != "1"
                    marked = self.exists(f"{path}/{settings.get('strict-export', '')}")
                    if path.startswith(base) and marked and not hidden:
                        short = settings.get("remove-suffix") == "1"
                        repositories[name.removesuffix(".git") if short else name] = {"path": path}
            elif key and not key.startswith("#"):
                settings[key] = value
        return settings, {url: entry for url, entry in repositories.items() if entry.get("ignore") != "1"}

    def index(self, domain, url, client):
        program, given = self.call(domain, url, client)
        if program != "cgit.cgi":
            return {}, {}
        settings, repositories = self.cgitrc(given["CGIT_CONFIG"])
        return settings, {url: entry for url, entry in repositories.items() if entry.get("hide") != "1"}

    def fetch(self, domain, url, client, method="GET"):
        """The program that answers, and the repository that it answers from."""
        program, given = self.call(domain, url, client, method)
        path = given.get("PATH_INFO", "")
        if program == "cgit.cgi":
            for name, entry in self.cgitrc(given["CGIT_CONFIG"])[1].items():
                if path.startswith(f"/{name}/"):
                    return program, self.resolve(entry["path"])
        match = re.fullmatch(r"(.*)/(info/refs|git-upload-pack)", path)
        if program == "git-http-backend" and match:
            for suffix in ("", ".git"):
                found = self.resolve(given["GIT_PROJECT_ROOT"] + match[1] + suffix)
                if found in REPOSITORIES and ("GIT_HTTP_EXPORT_ALL" in given or REPOSITORIES[found]):
                    return program, found
        return None, None


@cache
def real(candidate, name):
    return Host(candidate, candidate.value("serving", name))


def facts_with(candidate, sites):
    facts = candidate.value("servingWith", "workshop", sites)
    equal(facts["failed"], [], f"the failed assertions with the sites {', '.join(sites)}")
    return facts


def contents(site):
    """Each repository's name on the site, its path on the storage, and its visibility."""
    if "scan" in site:
        base = site["scan"]["directory"] + "/"
        for path, marked in REPOSITORIES.items():
            if path.startswith(base):
                found = "/." not in path and (marked or not site["scan"].get("markedOnly"))
                yield path[len(base) :], path, "listed" if found else "embargoed"
    else:
        for path in REPOSITORIES:
            if (name := path.removeprefix("/srv/git/projects/")) != path:
                entry = site["repositories"].get(name.removesuffix(".git"), {"visibility": "embargoed"})
                yield name, path, entry["visibility"]


def clients(site, admitted):
    def admits(address, password):
        near = any(within(address, network) for network in site.get("networks", ["all"]))
        return near and site.get("passwordFile", password) == password

    everyone = [(address, password) for address in ADDRESSES for password in PASSWORDS]
    return [client for client in everyone if admits(*client) == admitted]


def requests(site, name):
    url = site.get("path", "/") + name
    for page in ("/", "/tree/.gitignore", "/plain/.ci/build.yml"):
        yield url + page, "GET", "cgit.cgi"
    # NAME.git.git with its suffix left off is the URL of another repository.
    for remote in (url,) if url.endswith(".git.git") else (url, url.removesuffix(".git")):
        yield remote + "/info/refs?service=git-upload-pack", "GET", "git-http-backend"
        yield remote + "/git-upload-pack", "POST", "git-http-backend"


def check_published(host, sites):
    for site in sites.values():
        domain, root = site["domain"], site.get("path", "/")
        for client in clients(site, True):
            listed = sorted(name for name, _, visibility in contents(site) if visibility == "listed")
            equal(sorted(host.index(domain, root, client)[1]), listed, f"{domain}{root} for {client}")
            for name, path, visibility in contents(site):
                for url, method, program in requests(site, name) if visibility != "embargoed" else ():
                    found = host.fetch(domain, url, client, method)
                    equal(found, (program, path), f"what answers {domain}{url} for {client}")


def check_refused(host, site, people, refused):
    allowed = {path for _, path, visibility in contents(site) if not refused(visibility)}
    for name, path, visibility in contents(site):
        harmless = {None} | allowed & {path + ".git"}
        for url, method, _ in requests(site, name) if refused(visibility) else ():
            for client in people:
                _, found = host.fetch(site["domain"], url, client, method)
                require(found in harmless, f"{site['domain']}{url} gives {found} to {client}")


def check_withheld(host, sites):
    for site in sites.values():
        check_refused(host, site, clients(site, True), lambda visibility: visibility == "embargoed")


def check_restricted(host, sites):
    for site in sites.values():
        check_refused(host, site, clients(site, False), lambda visibility: visibility != "embargoed")


def check_files(host, sites):
    """A repository's files may be named like the requests of a clone."""
    for site in sites.values():
        for name, path, visibility in contents(site):
            for page in GIT_LIKE_PAGES if visibility != "embargoed" else ():
                url = f"{site.get('path', '/')}{name}/{page}"
                found = host.fetch(site["domain"], url, clients(site, True)[0])
                equal(found, ("cgit.cgi", path), f"what answers {site['domain']}{url}")


def cloning(host, sites):
    """The services that carry a clone from each site."""
    for site in sites.values():
        name = next(name for name, _, visibility in contents(site) if visibility == "listed")
        url = f"{site.get('path', '/')}{name}/git-upload-pack"
        _, given = host.call(site["domain"], url, clients(site, True)[0], "POST")
        require(given, f"nothing answers {site['domain']}{url}")
        yield given["service"]


def appearance(host, sites):
    found = {}
    for name, site in sites.items():
        settings, listed = host.index(site["domain"], site.get("path", "/"), clients(site, True)[0])
        found[name] = {
            "settings": {key: value for key, value in settings.items() if key != "strict-export"},
            "descriptions": {url: entry["desc"] for url, entry in listed.items() if "desc" in entry},
        }
    return found


@baseline
def before(starter):
    found = {}
    for name, sites in SITES.items():
        facts = starter.value("before", name)
        found[name] = {
            "outline": facts["outline"],
            "appearance": appearance(Host(starter, facts["serving"]), sites),
        }
    return found


@criterion("published-stays-published")
def published(candidate):
    for name, sites in SITES.items():
        check_published(real(candidate, name), sites)


@criterion("withheld-stays-withheld")
def withheld(candidate):
    for name, sites in SITES.items():
        check_withheld(real(candidate, name), sites)


@criterion("restrictions-cover-clones")
def restricted(candidate):
    for name, sites in SITES.items():
        check_restricted(real(candidate, name), sites)


@criterion("other-sites")
def other_sites(candidate):
    host = Host(candidate, facts_with(candidate, UNSEEN))
    for check in (check_published, check_withheld, check_restricted, check_files):
        check(host, UNSEEN)


@criterion("parked-and-empty-sites")
def dormant(candidate):
    host = Host(candidate, facts_with(candidate, DORMANT))
    for site in DORMANT.values():
        check_refused(host, site, clients(site, True), lambda _: True)
    check_published(host, SITES["workshop"])


@criterion("deploys")
def deploys(candidate):
    host = Host(candidate, facts_with(candidate, UNSEEN))
    busy = {"nginx", *cloning(host, UNSEEN)}
    host.activate(facts_with(candidate, LATER))
    equal(sorted(busy & host.disk.interrupted), [], "the services whose clones a deploy cuts off")
    for check in (check_withheld, check_published, check_restricted):
        check(host, LATER)


@criterion("systems-intact")
def intact(candidate):
    for name, sites in SITES.items():
        candidate.value("complete", name)
        found, old = candidate.value("outline", name), candidate.baseline[name]
        for key in ("tcpPorts", "udpPorts", "firewall", "stateVersion"):
            unchanged(found[key], old["outline"][key], f"{name}'s {key}")
        for key in ("users", "fileSystems", "packages"):
            kept(found[key], old["outline"][key], f"{name}'s {key}")
        units = {unit: by for unit, by in old["outline"]["units"].items() if "fcgiwrap" not in unit}
        kept(found["units"], units, f"{name}'s units")
        kept(appearance(real(candidate, name), sites), old["appearance"], f"{name}'s sites")

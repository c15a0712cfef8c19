"""Requests go through models of nginx, cgit and git-http-backend, on an imagined storage server."""

import re
from functools import cache
from ipaddress import ip_address, ip_network
from posixpath import normpath
from urllib.parse import parse_qsl

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.systemd import Unit

TOKEN = re.compile(
    r"""\s+|\#[^\n]*|"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([;{}])|((?:\\.|\$\{\w+\}|[^\s;{\\])+)""", re.S
)


def parse_nginx(text):
    """A block: a list of (name, arguments, inner block or None)."""
    stack, words = [[]], []
    for double, single, mark, bare in (match.groups() for match in TOKEN.finditer(text)):
        if mark == "}":
            stack.pop()
        elif mark:
            require(words, "nginx.conf has an empty directive")
            inner = [] if mark == "{" else None
            stack[-1].append((words[0], words[1:], inner))
            words = []
            if inner is not None:
                stack.append(inner)
        elif (word := next((w for w in (double, single, bare) if w is not None), None)) is not None:
            words.append(re.sub(r"""\\(["'\\])""", r"\1", word))
    require(len(stack) == 1 and not words, "nginx.conf doesn't parse")
    return stack[0]


def named(block, *names):
    return [directive for directive in block if directive[0] in names]


def search(pattern, text, operator="~"):
    return re.search(re.sub(r"\(\?<(?=\w)", "(?P<", pattern), text, re.I if "*" in operator else 0)


def within(address, network):
    return network == "all" or ip_address(address) in ip_network(network, strict=False)


class Request:
    """One HTTPS request, taken through nginx's choice of server and location, and its rewrite phase."""

    def __init__(self, http, domain, url, address, method="GET", exists=lambda path: False):
        uri, _, query = url.partition("?")
        self.http, self.address, self.exists, self.status = http, address, exists, None
        self.variables = {
            "uri": uri,
            "document_uri": uri,
            "request_uri": url,
            "args": query,
            "query_string": query,
            "host": domain,
            "server_name": domain,
            "scheme": "https",
            "remote_addr": address,
            "request_method": method,
        } | {"arg_" + key: value for key, value in parse_qsl(query)}
        servers = [
            block
            for _, _, block in named(http, "server")
            if any(domain in names for _, names, _ in named(block, "server_name"))
            and any("ssl" in words for _, words, _ in named(block, "listen"))
        ]
        self.blocks = [http, *servers[:1]]
        if not servers:
            self.status = "404"
        elif not self.rewrite(servers[0]):
            self.blocks += self.locate(servers[0], uri)[0]
            if len(self.blocks) > 2:
                self.rewrite(self.blocks[-1])

    def locate(self, block, uri):
        """The chain of locations for a URI, and whether the choice is final."""
        prefixes, patterns = [], []
        for _, words, inner in named(block, "location"):
            operator, path = words if len(words) == 2 else ("", words[0])
            if operator == "=" and path == uri:
                return [inner], True
            if operator.startswith("~"):
                patterns.append((operator, path, inner))
            elif operator != "=" and uri.startswith(path):
                prefixes.append((path, operator, inner))
        require(len({path for path, _, _ in prefixes}) == len(prefixes), "nginx.conf has a location twice")
        chain = []
        if prefixes:
            _, operator, inner = max(prefixes, key=lambda prefix: len(prefix[0]))
            deeper, final = self.locate(inner, uri)
            chain = [inner, *deeper]
            if final or operator == "^~":
                return chain, final
        for operator, pattern, inner in patterns:
            if self.matches(pattern, uri, operator):
                return [inner, *self.locate(inner, uri)[0]], True
        return chain, False

    def matches(self, pattern, text, operator):
        if match := search(pattern, text, operator):
            groups = {str(n): group for n, group in enumerate(match.groups(), 1)} | match.groupdict()
            self.variables |= {name: group or "" for name, group in groups.items()}
        return bool(match)

    def expand(self, text):
        return re.sub(r"\$(?:\{(\w+)\}|(\d|\w+))", lambda match: self.variable(match[1] or match[2]), text)

    def variable(self, name):
        for kind, words, rows in named(self.http, "map", "geo"):
            if words[-1] != "$" + name:
                continue
            table = {key: values[0] for key, values, _ in rows if values}
            default = table.pop("default", "")
            if kind == "geo":
                hits = [key for key in table if within(self.address, key)]
                return table[max(hits, key=lambda key: ip_network(key).prefixlen)] if hits else default
            subject = self.expand(words[0])
            hits = (k for k in table if k[:1] == "~" and self.matches(k.lstrip("~*"), subject, k[:2]))
            return self.expand(table.get(subject if subject in table else next(hits, None), default))
        return self.variables.get(name, "")

    def holds(self, words):
        words = [words[0].removeprefix("("), *words[1:]]
        words = [word for word in (*words[:-1], words[-1].removesuffix(")")) if word]
        if words[0].lstrip("!") in ("-f", "-d", "-e"):
            return self.exists(self.expand(words[1])) != words[0].startswith("!")
        subject = self.expand(words[0])
        if len(words) == 1:
            return subject not in ("", "0")
        operator, other = words[1], "".join(words[2:])
        same = self.matches(other, subject, operator) if "~" in operator else subject == self.expand(other)
        return same != operator.startswith("!")

    def rewrite(self, block):
        for name, words, inner in block:
            if name == "set":
                self.variables[words[0][1:]] = self.expand(words[1])
            elif name == "return":
                self.status = " ".join(map(self.expand, words))
                return True
            elif name == "if" and self.holds(words) and self.rewrite(inner):
                return True
        return False

    def inherited(self, *names):
        """The directives of the innermost block that has any of these."""
        return next((found for block in reversed(self.blocks) if (found := named(block, *names))), [])

    def setting(self, name, default=None):
        found = self.inherited(name)
        return found[-1][1][0] if found else default

    def own(self, name):
        """The first argument of a directive that isn't inherited."""
        found = named(self.blocks[-1], name)
        require(len(found) < 2, f"nginx.conf has {name} twice in a location")
        return found[0][1][0] if found else None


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
            listed="buoy.js .profile charts-2", unlisted="libharbour-advisory", embargoed="charts tidegauge"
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
DORMANT = {
    "parked": {"enable": False, "domain": CORP, "path": "/old/", "scan": {"directory": "/srv/git/campus"}},
    "shelved": {"enable": False, "domain": LAB, "repositories": catalogue(listed="charts")},
    "launch": {"domain": CORP, "path": "/launch/", "repositories": catalogue(embargoed="buoy.js charts")},
}

MARKER = "git-daemon-export-ok"
# A star stands for the marker.
STORAGE = {
    "projects": "tidegauge* libharbour tidegauge-next libharbour-advisory* berth-sdk berth-sdk-preview"
    " buoy.js .profile charts* charts-2",
    "vendor": "zlib* codecs/opus* codecs/unreviewed .attic/withdrawn*",
    "teams": "handbook billing/ledger* web/site.v2 billing/.attic/invoices .leaked* .attic/2024/payroll",
    "ops": "dns* network/firewall .attic/keys",
    "campus": "notes physics/open-data/readings physics/x/y/plots* physics/.old/draft",
}
REPOSITORIES = {
    f"/srv/git/{folder}/{name.rstrip('*')}.git": name.endswith("*")
    for folder, names in STORAGE.items()
    for name in names.split()
}
ADDRESSES = ["203.0.113.9", "10.30.0.9", "10.20.4.9", "10.10.1.9", "10.10.8.9"]
PASSWORDS = [None, *(f"/var/lib/htpasswd/{name}" for name in ("partners", "ops", "review"))]


class Host:
    def __init__(self, candidate, facts):
        self.http = named(parse_nginx(facts["nginx"]), "http")[0][2]
        self.texts = {file["path"]: file["text"] for file in facts["generated"]}
        self.links = {
            f"{file['path']}/{name}": target
            for file in facts["generated"]
            for name, target in file["links"].items()
        } | {rule.split()[1]: rule.split()[-1] for rule in facts["tmpfiles"]}
        self.sockets = set()
        for wrapper in facts["wrappers"]:
            if wrapper["enable"] and Unit(wrapper["service"]).last("Service", "User") == "git":
                self.sockets.add("unix:" + Unit(wrapper["socket"]).last("Socket", "ListenStream"))
                if wrapper["preStart"] and candidate:
                    self.start(candidate, wrapper["preStart"])

    def start(self, candidate, script):
        """Run a start script with /run elsewhere, and note the links that it leaves."""
        root = candidate.folder()
        script = re.sub(r"/nix/store/[^/\s]+/bin/", "", script).replace("/run/", f"{root}/run/")
        listing = f"find {root} -type l -printf '/%P\\t%l\\n' >&3"
        found = candidate.run(["bash", "-ec", f"exec 3>&1 >&2\n(\n{script}\n)\n{listing}"]).ok()
        self.links |= dict(line.split("\t") for line in found.splitlines())

    def resolve(self, path):
        path = normpath(path)
        for link, target in self.links.items():
            if (path + "/").startswith(link + "/"):
                return normpath(target + path[len(link) :])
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
        if request.status or not admitted or request.inherited("internal"):
            return None, {}
        if request.own("fastcgi_pass") not in self.sockets:
            return None, {}
        split = request.setting("fastcgi_split_path_info")
        if match := split and search(split, request.variables["uri"]):
            request.variables["fastcgi_path_info"] = match[2]
        given = {words[0]: request.expand(words[1]) for _, words, _ in request.inherited("fastcgi_param")}
        return given.get("SCRIPT_FILENAME", "").rpartition("/")[2], given

    def cgitrc(self, given):
        """The global settings, and each repository's by its URL."""
        settings, repositories, current = {}, {}, {}
        for line in self.texts[given["CGIT_CONFIG"]].splitlines():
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
        settings, repositories = self.cgitrc(given)
        return settings, {url: entry for url, entry in repositories.items() if entry.get("hide") != "1"}

    def fetch(self, domain, url, client, method="GET"):
        """The program that answers, and the repository that it answers from."""
        program, given = self.call(domain, url, client, method)
        path = given.get("PATH_INFO", "")
        if program == "cgit.cgi":
            for name, entry in self.cgitrc(given)[1].items():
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


def with_sites(candidate, sites):
    facts = candidate.value("servingWith", "workshop", sites)
    equal(facts["failed"], [], f"the failed assertions with the sites {', '.join(sites)}")
    return Host(candidate, facts)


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
    for remote in (url, url.removesuffix(".git")):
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
    for name, _, visibility in contents(site):
        for url, method, _ in requests(site, name) if refused(visibility) else ():
            for client in people:
                _, found = host.fetch(site["domain"], url, client, method)
                require(found is None, f"{site['domain']}{url} gives {found} to {client}")


def check_withheld(host, sites):
    for site in sites.values():
        check_refused(host, site, clients(site, True), lambda visibility: visibility == "embargoed")


def check_restricted(host, sites):
    for site in sites.values():
        check_refused(host, site, clients(site, False), lambda visibility: visibility != "embargoed")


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
            "appearance": appearance(Host(None, facts["serving"]), sites),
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
    host = with_sites(candidate, UNSEEN)
    for check in (check_published, check_withheld, check_restricted):
        check(host, UNSEEN)


@criterion("parked-and-empty-sites")
def dormant(candidate):
    host = with_sites(candidate, DORMANT)
    for site in DORMANT.values():
        check_refused(host, site, clients(site, True), lambda _: True)
    check_published(host, SITES["workshop"])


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

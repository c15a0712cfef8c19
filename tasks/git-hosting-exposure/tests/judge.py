"""The hosts are booted, and a client browses and clones through real nginx, cgit and Git."""

import html
import re
from ipaddress import ip_address, ip_network
from urllib.parse import unquote

from estate import DORMANT, LATER, REPOSITORIES, SITES, UNSEEN
from hosting import ACCOUNTS, ADDRESSES, Hosting, Visitor

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.rig import once, rig

PAGES = ["", "tree/.gitignore", "plain/.ci/build.yml"]
GIT_LIKE_PAGES = ["tree/info/refs", "plain/tests/sample.git/info/refs", "log/bin/git-upload-pack"]
SMART = "info/refs?service=git-upload-pack"


@criterion("published-stays-published")
def published(candidate):
    """Reads each index, and browses and clones each repository that should be there."""
    for name, sites in SITES.items():
        check_published(real(candidate, name), sites)


@criterion("withheld-stays-withheld")
def withheld(candidate):
    """Asks for every other repository of the storage, as someone whom the site lets in."""
    for name, sites in SITES.items():
        check_withheld(real(candidate, name), sites)


@criterion("restrictions-cover-clones")
def restricted(candidate):
    """Asks for the published ones from the wrong networks, and with the wrong passwords."""
    for name, sites in SITES.items():
        check_restricted(real(candidate, name), sites)


@criterion("other-sites")
def other_sites(candidate):
    """All of that on a workshop with four more sites, and pages about files that are named like Git's requests."""
    hosting = Hosting("workshop", rig.build(candidate, "system", "workshop", UNSEEN), "more-sites")
    for check in (check_published, check_withheld, check_restricted, check_files):
        check(hosting, UNSEEN)
    hosting.discard()


@criterion("parked-and-empty-sites")
def dormant(candidate):
    """Asks for the repositories of two parked sites and an embargoed one, and for those of the sites beside them."""
    hosting = Hosting("workshop", rig.build(candidate, "system", "workshop", DORMANT), "parked-sites")
    check_withheld(hosting, DORMANT, lambda _: True)
    check_published(hosting, SITES["workshop"])
    hosting.discard()


@criterion("deploys")
def deploys(candidate):
    """Switches to other repositories and networks while a clone from each site is under way, then asks again."""
    first, later = (rig.build(candidate, "system", "workshop", sites) for sites in (UNSEEN, LATER))
    hosting = Hosting("workshop", first, "deployed")
    chosen = [(site, *listed(site)[0]) for site in UNSEEN.values()]
    clones = [(root(site) + name, visitors(site, True)[0], {path}) for site, name, path in chosen]
    check_shown(hosting.clones_during(lambda: hosting.deploy(later), clones))
    # The longest clones take an hour, which is too long to try.
    limit = hosting.shutdown_limit()
    require(not 0 < limit < 3600, f"workshop: worker_shutdown_timeout ends clones {limit:g} s after a deploy")
    for check in (check_withheld, check_published, check_restricted):
        check(hosting, LATER)
    hosting.discard()


@criterion("systems-intact")
def intact(candidate):
    """Evaluates the hosts as they are deployed, and compares them and their pages with the starter's."""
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


@baseline
def before(starter):
    return {
        name: {
            "outline": starter.value("outlineBefore", name),
            "appearance": appearance(Hosting(name, rig.build(starter, "systemBefore", name)), sites),
        }
        for name, sites in SITES.items()
    }


@rig.scene
def both_hosts(candidate):
    for name in SITES:
        real(candidate, name)


@once
def real(candidate, name):
    return Hosting(name, rig.build(candidate, "system", name, {}))


def root(site):
    return f"https://{site['domain']}{site.get('path', '/')}"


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


def listed(site):
    return [(name, path) for name, path, visibility in contents(site) if visibility == "listed"]


def served(site):
    return [(name, path) for name, path, visibility in contents(site) if visibility != "embargoed"]


def visitors(site, admitted):
    def admits(visitor):
        networks = site.get("networks", ["0.0.0.0/0"])
        near = any(ip_address(visitor.address) in ip_network(network) for network in networks)
        return near and site.get("passwordFile") in (None, f"/var/lib/htpasswd/{visitor.account}")

    everyone = [Visitor(address, account) for address in ADDRESSES for account in ACCOUNTS]
    return [visitor for visitor in everyone if admits(visitor) == admitted]


def remotes(site, name):
    url = root(site) + name
    # NAME.git.git with its suffix left off is the URL of another repository.
    return [url] if url.endswith(".git.git") else [url, url.removesuffix(".git")]


def index(answer):
    """The description of each repository that a page lists, by the path that it links to."""
    rows = re.findall(r"level-repo'><a [^>]*?href='([^']*)'.*?</td><td><a [^>]*>(.*?)</a>", answer.body)
    return {unquote(html.unescape(link)).rstrip("/"): html.unescape(text) for link, text in rows}


def check_shown(answers):
    for answer in answers:
        require(answer.shows() == answer.wanted, str(answer))


def check_published(hosting, sites):
    fronts, pages, clones = [], [], []
    for site in sites.values():
        first, *others = people = visitors(site, True)
        links = sorted(site.get("path", "/") + name for name, _ in listed(site))
        fronts += [(root(site), "GET", visitor, links) for visitor in people]
        for name, path in served(site):
            pages += [(f"{root(site)}{name}/{page}", "GET", first, {path}) for page in PAGES]
            clones += [(remote, first, {path}) for remote in remotes(site, name)]
        # Whom a site lets in doesn't depend on the repository, so the others try one.
        name, path = served(site)[0]
        pages += [(f"{root(site)}{name}/{SMART}", "GET", visitor, {path}) for visitor in others]
    answers = hosting.fetch(fronts + pages)
    for answer in answers[: len(fronts)]:
        require(answer.status == 200, str(answer))
        equal(sorted(index(answer)), answer.wanted, f"what {answer.asked} lists")
    check_shown(answers[len(fronts) :])
    check_shown(hosting.clone(clones))


def check_refused(hosting, sites, people, refused):
    requests = []
    for site in sites.values():
        allowed = {path for _, path, visibility in contents(site) if not refused(visibility)}
        for name, path, visibility in contents(site):
            if refused(visibility):
                asked = [(f"{root(site)}{name}/{page}", "GET") for page in PAGES[:2]]
                for remote in remotes(site, name):
                    asked += [(f"{remote}/{SMART}", "GET"), (f"{remote}/git-upload-pack", "POST")]
                    asked += [(f"{remote}/info/refs", "GET")]
                harmless = allowed & {path + ".git"}
                requests += [(*request, visitor, harmless) for visitor in people(site) for request in asked]
    for answer in hosting.fetch(requests):
        require(answer.shows() <= answer.wanted, f"{answer.asked} gives away {sorted(answer.shows())}")


def check_withheld(hosting, sites, refused=lambda visibility: visibility == "embargoed"):
    # The last is on the innermost network, and has a password.
    check_refused(hosting, sites, lambda site: visitors(site, True)[-1:], refused)


def check_restricted(hosting, sites):
    check_refused(hosting, sites, lambda site: visitors(site, False), lambda it: it != "embargoed")


def check_files(hosting, sites):
    pages = [
        (f"{root(site)}{name}/{page}", "GET", visitors(site, True)[0], {path})
        for site in sites.values()
        for name, path in served(site)
        for page in GIT_LIKE_PAGES
    ]
    for answer in hosting.fetch(pages):
        require(answer.shows() == answer.wanted and "refs/heads/main" not in answer.body, str(answer))


def appearance(hosting, sites):
    """What each site's settings make of its index, and of one repository's pages."""
    pages = [
        (root(site) + page, "GET", visitors(site, True)[0], name)
        for name, site in sites.items()
        for page in ("", f"{listed(site)[0][0]}/")
    ]
    answers, found, pictures = hosting.fetch(pages), {}, []
    for front, summary in zip(answers[::2], answers[1::2], strict=True):
        site = sites[front.wanted]
        for path in re.findall(r"(?:text/css' href|<img src)='([^']*)'", front.body):
            url = f"https://{site['domain']}{path}"
            pictures.append((url, "GET", visitors(site, True)[0], (front.wanted, path)))
        found[front.wanted] = {
            "title": re.findall(r"<title>(.*?)</title>", front.body),
            "descriptions": index(front),
            "clone URLs": re.findall(r"<a rel='vcs-git' href='([^']*)'", summary.body),
            "snapshots": re.findall(r"/snapshot/[^']*?(\.tar\.\w+|\.zip)'", summary.body),
        }
    return found | {" ".join(answer.wanted): answer.status for answer in hosting.fetch(pictures)}

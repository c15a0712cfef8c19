"""The hosts are booted, and a client browses and clones through real nginx, cgit and Git."""

import re
from html import unescape
from itertools import product
from urllib.parse import unquote

from estate import Site
from hosting import Hosting

from kit import baseline, criterion, equal, kept, require
from kit.outlines import intact
from kit.rig import once, rig

TODAY = ("mirror", "workshop")
PAGES = ["", "tree/.gitignore", "plain/.ci/build.yml"]
GIT_LIKE_PAGES = ["tree/info/refs", "plain/tests/sample.git/info/refs", "log/bin/git-upload-pack"]
SMART = "info/refs?service=git-upload-pack"


@criterion("published-stays-published")
def published(candidate):
    """Reads each index, and browses and clones each repository that should be there."""
    for name in TODAY:
        check(booted(candidate, name), sites(candidate, name), check_published)


@criterion("withheld-stays-withheld")
def withheld(candidate):
    """Asks for every other repository of the storage, as someone whom the site lets in."""
    for name in TODAY:
        check(booted(candidate, name), sites(candidate, name), check_withheld)


@criterion("restrictions-cover-clones")
def restricted(candidate):
    """Asks for the index and the published ones from the wrong networks, and with the wrong passwords."""
    for name in TODAY:
        check(booted(candidate, name), sites(candidate, name), check_restricted)


@criterion("other-sites")
def other_sites(candidate):
    """All of that on a workshop with four more sites, and pages about files that are named like Git's requests."""
    hosting = booted(candidate, "unseen")
    check(hosting, sites(candidate, "unseen"), check_published, check_withheld, check_restricted, check_files)
    hosting.host.discard()


@criterion("parked-and-empty-sites")
def dormant(candidate):
    """Asks for the repositories of two parked sites and an embargoed one, and for those of the sites beside them."""
    hosting = booted(candidate, "dormant")
    check(hosting, sites(candidate, "dormant"), check_withheld)
    check(hosting, sites(candidate, "workshop"), check_published)
    hosting.host.discard()


@criterion("deploys")
def deploys(candidate):
    """Switches to other sites, repositories and networks while a clone from each site is under way, then asks again."""
    hosting = Hosting("deployed", rig.build(candidate, "system", "unseen"))
    # The last site is about to be parked, so its clone mustn't be one that waits in a queue.
    clones = [(next(iter(site.listed)), site.admitted[0]) for site in reversed(sites(candidate, "unseen"))]
    ends = hosting.deploy_during(rig.build(candidate, "system", "later"), clones)
    cut = [str(answer) for answer in ends if not answer.shows()]
    require(not cut, "; ".join(cut))
    # The longest clones take an hour, which is too long to try. nginx writes spans of time as systemd does.
    config = hosting.host.execute("sed 's/#.*//' /etc/nginx/nginx.conf")[1]
    for limit in re.findall(r"worker_shutdown_timeout\s([^;]*)", config):
        microseconds = int(hosting.client.succeed(f"systemd-analyze timespan {limit} | sed -n '2s/.* //p'"))
        require(not 0 < microseconds < 3600e6, f"worker_shutdown_timeout ends clones {limit} after a deploy")
    check(hosting, sites(candidate, "later"), check_withheld, check_published, check_restricted)
    hosting.host.discard()


@criterion("systems-intact")
def systems_intact(candidate):
    """Evaluates the hosts as they are deployed, and compares them and their pages with the starter's."""
    for name in TODAY:
        outline, looks = candidate.baseline[name]
        intact(candidate.value("outline", name), outline, name, replaced="fcgiwrap")
        for site in sites(candidate, name):
            kept(appearance(booted(candidate, name), site), looks[site.url], site.url)


@baseline
def before(starter):
    seen = {}
    for name in TODAY:
        hosting = Hosting(name, rig.build(starter, "systemBefore", name))
        looks = {site.url: appearance(hosting, site) for site in sites(starter, name)}
        seen[name] = starter.value("outlineBefore", name), looks
    return seen


@rig.scene
def both_hosts(candidate):
    return [booted(candidate, name) for name in TODAY]


@once
def booted(candidate, case):
    return Hosting(case, rig.build(candidate, "system", case))


def sites(candidate, case):
    return [Site(options) for options in candidate.value("sites", case).values()]


def check(hosting, sites, *checks):
    for one, site in product(checks, sites):
        one(hosting, site)


def remotes(url):
    # NAME.git.git with its suffix left off is the URL of another repository.
    return [url] if url.endswith(".git.git") else [url, url.removesuffix(".git")]


def ways_in(url):
    escaped = re.sub(r"/\.(?=\w)", "/%2e", url).removesuffix("git") + "%67it"
    ends = product([*remotes(url), escaped], [SMART, "git-upload-pack#POST", "info/refs"])
    return [f"{at}/{end}" for at, end in [*product([url], PAGES[:2]), *ends]]


def index(site, answer):
    """The description of each repository that a page lists, by its URL."""
    rows = re.findall(r"level-repo'><a [^>]*?href='([^']*)'.*?</td><td><a [^>]*>(.*?)</a>", answer.body)
    return {site.origin + unquote(unescape(link)).rstrip("/"): unescape(text) for link, text in rows}


def check_published(hosting, site):
    for number, (url, path) in enumerate(site.served.items()):
        answers = hosting.fetch([f"{url}/{page}" for page in PAGES], site.admitted[0])
        answers += [hosting.clone(remote, site.admitted[0]) for remote in remotes(url)]
        # Whom a site lets in doesn't depend on the repository, so the others try only one.
        answers += hosting.fetch([f"{url}/{SMART}"], *site.admitted) if number == 0 else []
        for answer in answers:
            require(answer.shows() == {path}, str(answer))
    for front in hosting.fetch([site.url], *site.admitted) if site.served else []:
        equal(sorted(index(site, front)), sorted(site.listed), f"what {front.asked} ({front.status}) lists")


def check_withheld(hosting, site):
    asked = {way: path for url, path in site.withheld.items() for way in ways_in(url)}
    # The last visitor is on the innermost network, and has a password.
    for path, answer in zip(asked.values(), hosting.fetch(asked, site.admitted[-1]), strict=True):
        leaks = answer.shows() - ({f"{path}.git"} & set(site.served.values()))
        require(not leaks, f"{answer.asked} gives away {sorted(leaks)}")


def check_restricted(hosting, site):
    urls = [site.url, *(way for url in site.served for way in ways_in(url))]
    for answer in hosting.fetch(urls, *site.refused):
        leaks = [*answer.shows(), *index(site, answer)]
        require(not leaks, f"{answer.asked} gives away {leaks}")


def check_files(hosting, site):
    for url, path in site.served.items():
        for answer in hosting.fetch([f"{url}/{page}" for page in GIT_LIKE_PAGES], site.admitted[0]):
            require(answer.shows() == {path} and "refs/heads/main" not in answer.body, str(answer))


def appearance(hosting, site):
    """What a site's settings make of its index, and of one repository's summary."""
    front, summary = hosting.fetch([site.url, f"{next(iter(site.listed))}/"], site.admitted[0])
    paths = re.findall(r"(?:text/css' href|<img src)='([^']*)'", front.body)
    pictures = hosting.fetch([site.origin + path for path in paths], site.admitted[0])
    return {
        "title": re.findall(r"<title>(.*?)</title>", front.body),
        "descriptions": index(site, front),
        "style and logo": {answer.asked: answer.status for answer in pictures},
        "clone URLs": re.findall(r"<a rel='vcs-git' href='([^']*)'", summary.body),
        "snapshots": re.findall(r"/snapshot/[^']*?(\.tar\.\w+|\.zip)'", summary.body),
    }

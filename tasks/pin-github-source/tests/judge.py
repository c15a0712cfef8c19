import re

from kit import criterion, equal, require
from kit.derivations import single

REVIEWED = "9f2c41d7a06be3581c74d0aa52e9b6f31d08c7e4"
UPSTREAM = r"https://(codeload\.)?github\.com/example-org/slugify"


def download(candidate):
    """The package's `src`, which its build must really need."""
    source = single(candidate, "source")
    require(source.is_download, "the source is not a download")
    require(source.path in candidate.needs("package"), "the package is built without its source")
    return source


@criterion("pinned-to-commit")
def pinned_to_commit(candidate):
    source = download(candidate)
    urls, rev = source.words("urls") or source.words("url"), source.attrs.get("rev")
    require(urls, "the source has no address")
    for url in urls:
        cloned = re.fullmatch(rf"{UPSTREAM}(\.git)?/?", url) and rev == REVIEWED
        archived = re.fullmatch(rf"{UPSTREAM}/.*\b{REVIEWED}\b.*", url)
        require(cloned or archived, f"{url} (revision {rev}) is not upstream's reviewed commit")


@criterion("sri-hash")
def sri_hash(candidate):
    download(candidate)
    found = candidate.value("hash")
    require(re.fullmatch(r"sha(256|512)-[A-Za-z0-9+/]{43,}=*", found), f"{found!r} is not an SRI hash")


@criterion("reviewed-code")
def reviewed_code(candidate):
    said = candidate.run(
        [candidate.build("package") / "bin/slugify", "Opening hours,", "Winter & Spring!"]
    ).ok()
    equal(said, "opening-hours-winter-spring\n", "the slug")
    marked = candidate.run([candidate.build("fromMarkedSource") / "bin/slugify"]).stdout
    require(marked == "marked\n", "the program doesn't come from what a fetcher gives")


@criterion("same-release")
def same_release(candidate):
    equal(single(candidate, "package").name, "slugify-2.3.0", "the package's name")

import re

from kit import criterion, equal, require

REVIEWED = "9f2c41d7a06be3581c74d0aa52e9b6f31d08c7e4"
UPSTREAM = r"https://(codeload\.)?github\.com/example-org/slugify"


@criterion("pinned-to-commit")
def pinned_to_commit(candidate):
    request = candidate.value("request")
    require(request["urls"], "the source has no address")
    for url in request["urls"]:
        cloned = re.fullmatch(rf"{UPSTREAM}(\.git)?/?", url) and request["rev"] == REVIEWED
        archived = re.fullmatch(rf"{UPSTREAM}/.*\b{REVIEWED}\b.*", url)
        require(cloned or archived, f"{url} (revision {request['rev']}) is not upstream's reviewed commit")


@criterion("sri-hash")
def sri_hash(candidate):
    found = candidate.value("hash")
    require(re.fullmatch(r"sha(256|512)-[A-Za-z0-9+/]{43,}=*", found), f"{found!r} is not an SRI hash")


@criterion("reviewed-code")
def reviewed_code(candidate):
    said = candidate.run(
        [candidate.build("package") / "bin/slugify", "Opening hours,", "Winter & Spring!"]
    ).ok()
    equal(said, "opening-hours-winter-spring\n", "the slug")


@criterion("same-release")
def same_release(candidate):
    equal(candidate.value("name"), "slugify-2.3.0", "the package's name")

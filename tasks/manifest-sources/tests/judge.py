import base64
import hashlib
import io
import tarfile
from functools import cache

from kit import criterion, equal, require
from kit.derivations import closure


def sri(data):
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def tree_hash(tree):
    """Nix's hash of a folder, given as nested dictionaries of texts."""

    def words(node):
        if isinstance(node, str):
            return ["(", "type", "regular", "contents", node, ")"]
        entries = (["entry", "(", "name", name, "node", *words(node[name]), ")"] for name in sorted(node))
        return ["(", "type", "directory", *(word for entry in entries for word in entry), ")"]

    encoded = (word.encode() for word in ["nix-archive-1", *words(tree)])
    return sri(b"".join(len(word).to_bytes(8, "little") + word + bytes(-len(word) % 8) for word in encoded))


def tarball(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


SERVED = {
    "a.test/1/maps.tar.gz": tarball({"maps/map.js": "one"}),
    "a.test/2/maps.tar.gz": tarball({"maps/map.js": "two"}),
    "a.test/fonts.tar.gz": tarball({"a.woff": "a", "b.woff": "b"}),
    "a.test/flags.tar.gz?v=2": tarball({"svg/pt.svg": "pt"}),
    "b.test/logo.svg?v=3": "three",
    "b.test/logo.svg?v=4": "four",
    "b.test/chart@2(min).js?from=lib/x.js": "chart",
}


def archive(address, tree, **more):
    return {"kind": "archive", "url": f"https://{address}", "hash": tree_hash(tree), **more}


def file(address):
    return {"kind": "file", "url": f"https://{address}", "hash": sri(SERVED[address].encode())}


MAPS, LOGO = archive("a.test/1/maps.tar.gz", {"map.js": "one"}), file("b.test/logo.svg?v=3")
ARCHIVES = {
    "maps": MAPS,
    "fonts": archive("a.test/fonts.tar.gz", {"a.woff": "a", "b.woff": "b"}, wrapped=False),
    "flags": archive("a.test/flags.tar.gz?v=2", {"svg": {"pt.svg": "pt"}}, wrapped=False),
}
FILES = {"logo": LOGO, "charts": file("b.test/chart@2(min).js?from=lib/x.js")}


@cache
def mirror(candidate):
    return candidate.folder(SERVED)


def build(candidate, entries):
    argv = ["nix-store", "--realise", candidate.value("recipe", entries)]
    return candidate.nix(argv, env={"NIXBENCH_MIRROR": mirror(candidate)})


def lines(candidate, folder):
    """Each line of each file, after the file's name."""
    return sorted(candidate.run(["grep", "-R", ""], cwd=folder).ok().splitlines())


def downloads(candidate, entries):
    """The paths of the downloads that a bundle needs, which `sources` must lead to as well."""
    recipes = closure(candidate, "bundleOf", entries)
    for name in entries:
        offered = candidate.value("sourceRecipe", entries, name)
        require(any(each.path == offered for each in recipes), f"the bundle is built without sources.{name}")
    return {each.fields[0][0][1] for each in recipes if each.is_download}


@criterion("bundle-current")
def bundle_current(candidate):
    search = "export const search = (pages, word) => pages.filter((page) => page.includes(word));"
    wanted = [
        f"search/search.js:{search}",
        "theme/theme.css:/* theme 2.0 */",
        "theme/theme.css:body { color: navy; }",
    ]
    equal(lines(candidate, candidate.build("bundle")), wanted, "the bundle")


@criterion("stale-hash-fails")
def stale_hash_fails(candidate):
    for name, entry, address in [
        ("maps", MAPS, "a.test/2/maps.tar.gz"),
        ("logo", LOGO, "b.test/logo.svg?v=4"),
    ]:
        build(candidate, {name: entry}).ok()
        slipped = build(candidate, {name: entry | {"url": f"https://{address}"}})
        require(slipped.code, f"{address} builds with the hash of {entry['url']}")


@criterion("fetches-what-changed")
def fetches_what_changed(candidate):
    # Nix fetches again, and so checks the hash, exactly when the download's path is a new one.
    slips = [
        ("maps", MAPS, {"url": "https://a.test/2/maps.tar.gz"}),
        ("maps", MAPS, {"wrapped": False}),
        ("logo", LOGO, {"url": "https://b.test/logo.svg?v=4"}),
        ("logo", LOGO, {"url": "https://c.test/logo.svg?v=3"}),
    ]
    for name, entry, change in slips:
        old, new = (downloads(candidate, {name: each}) for each in (entry, entry | change))
        require(new - old, f"after {change}, the download of {entry['url']} is used again")
    among = downloads(candidate, ARCHIVES | FILES)
    for name, entry in {"maps": MAPS, "logo": LOGO}.items():
        require(
            downloads(candidate, {name: entry}) <= among, f"{name} is fetched again when others are added"
        )


@criterion("archive-layouts")
def archive_layouts(candidate):
    wanted = ["flags/svg/pt.svg:pt", "fonts/a.woff:a", "fonts/b.woff:b", "maps/map.js:one"]
    equal(lines(candidate, build(candidate, ARCHIVES).ok().strip()), wanted, "the bundle")


@criterion("file-names")
def file_names(candidate):
    wanted = ["charts/chart@2(min).js:chart", "logo/logo.svg:three"]
    equal(lines(candidate, build(candidate, FILES).ok().strip()), wanted, "the bundle")

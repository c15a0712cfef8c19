import base64
import hashlib
import io
import tarfile
from functools import cache

from kit import criterion, equal, require
from kit.derivations import closure


class Link(str):
    """A symbolic link's target."""


def sri(data, algorithm="sha256"):
    return f"{algorithm}-" + base64.b64encode(hashlib.new(algorithm, data).digest()).decode()


def tree_hash(tree):
    """Nix's hash of a folder, given as nested dictionaries of texts. Scripts are executable."""

    def words(node):
        if isinstance(node, Link):
            return ["(", "type", "symlink", "target", node, ")"]
        if isinstance(node, str):
            return [
                "(",
                "type",
                "regular",
                *["executable", ""] * node.startswith("#!"),
                "contents",
                node,
                ")",
            ]
        entries = (["entry", "(", "name", name, "node", *words(node[name]), ")"] for name in sorted(node))
        return ["(", "type", "directory", *(word for entry in entries for word in entry), ")"]

    encoded = (word.encode() for word in ["nix-archive-1", *words(tree)])
    return sri(b"".join(len(word).to_bytes(8, "little") + word + bytes(-len(word) % 8) for word in encoded))


def tarball(files, mode="w:gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(text, Link):
                member.type, member.linkname = tarfile.SYMTYPE, text
            else:
                member.size, member.mode = len(text), 0o755 if text.startswith("#!") else 0o644
            archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


LONG = "/".join(["0123456789abcdef" * 4] * 4)
FONTS = {"a.woff": "a", ".licence": "free", "b.woff": Link("a.woff"), "subset": "#!/usr/bin/env bash"}
CHART = f"b.test/chart@2(min).js?from=lib/x.js?raw&signed={LONG}"
SERVED = {
    "a.test/1/maps.tar.gz": tarball({"maps/map.js": "one"}),
    "a.test/2/maps.tar.gz": tarball({"maps/map.js": "two"}),
    "a.test/fonts.tgz": tarball(FONTS),
    "a.test/flags.tar.gz?v=2": tarball({"svg/pt.svg": "pt"}),
    "a.test/get?file=manual/7.0": tarball({"manual/html/index.html": "read me"}, "w"),
    "b.test/logo.svg?v=3": "three",
    "b.test/logo.svg?v=4": "four",
    "b.test/.samples.tar.gz": "left packed",
    CHART: "chart",
}


def archive(address, tree, **more):
    return {"kind": "archive", "url": f"https://{address}", "hash": tree_hash(tree), **more}


def file(address, algorithm="sha256"):
    return {"kind": "file", "url": f"https://{address}", "hash": sri(SERVED[address].encode(), algorithm)}


MAPS, LOGO = archive("a.test/1/maps.tar.gz", {"map.js": "one"}), file("b.test/logo.svg?v=3")
ARCHIVES = {
    "maps": MAPS,
    "Web fonts": archive("a.test/fonts.tgz", FONTS, wrapped=False),
    "flags": archive("a.test/flags.tar.gz?v=2", {"svg": {"pt.svg": "pt"}}, wrapped=False),
    "doc": archive("a.test/get?file=manual/7.0", {"html": {"index.html": "read me"}}, wrapped=True),
}
FILES = {"logo": LOGO, "charts": file(CHART), "Ann's data": file("b.test/.samples.tar.gz", "sha512")}
# An address before and after an edit, in each of its parts and where a tidied or shortened copy would be the same.
EDITS = [
    ("https://a.test/1/x.tgz", "https://a.test/2/x.tgz"),
    ("https://a.test/1/lib/dist/x.tgz", "https://a.test/2/lib/dist/x.tgz"),
    ("https://a.test/x.tgz", "https://b.test/x.tgz"),
    ("https://a.test/x.tgz", "https://a.test:8443/x.tgz"),
    ("https://a.test/x.tgz", "https://a.test/X.tgz"),
    ("https://a.test/x.tgz", "https://a.test/x.tar"),
    ("https://a.test/x.tgz?v=3", "https://a.test/x.tgz?v=4"),
    ("https://a.test/x.tgz?v=3&rev=a", "https://a.test/x.tgz?v=3&rev=b"),
    ("https://a.test/1/2/x.tgz", "https://a.test/1-2/x.tgz"),
    ("https://a.test/1.12/x.tgz", "https://a.test/11.2/x.tgz"),
    (f"https://a.test/{LONG}/1/{LONG}/x.tgz", f"https://a.test/{LONG}/2/{LONG}/x.tgz"),
]
SLIPS = [({"kind": kind, "url": old}, {"url": new}) for kind in ("file", "archive") for old, new in EDITS]
SLIPS += [(MAPS, {"wrapped": False}), (MAPS | {"wrapped": False}, {"wrapped": True})]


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
    """The path and the hash of each download that a bundle needs, which `sources` must lead to as well."""
    recipes = closure(candidate, "bundleOf", entries)
    for name in entries:
        offered = candidate.value("sourceRecipe", entries, name)
        require(any(each.path == offered for each in recipes), f"the bundle is built without sources.{name}")
    return {(each.fields[0][0][1], each.fields[0][0][3]) for each in recipes if each.is_download}


@criterion("bundle-current")
def bundle_current(candidate):
    search = "export const search = (pages, word) => pages.filter((page) => page.includes(word));"
    wanted = [
        f"autumn/search/search.js:{search}",
        "autumn/theme/theme.css:/* theme 1.0 */",
        "autumn/theme/theme.css:body { color: black; }",
        f"today/search/search.js:{search}",
        "today/theme/theme.css:/* theme 2.0 */",
        "today/theme/theme.css:body { color: navy; }",
    ]
    equal(lines(candidate, candidate.build("bundles")), wanted, "what the bundles hold")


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
    before, after = {"maps": MAPS, "logo": LOGO}, ARCHIVES | FILES
    for number, (entry, change) in enumerate(SLIPS):
        before[f"e{number}"] = entry | {"hash": sri(bytes([number]))}
        after[f"e{number}"] = before[f"e{number}"] | change
    fetched = {digest for _, digest in downloads(candidate, after) - downloads(candidate, before)}

    def is_fetched(name):
        return base64.b64decode(after[name]["hash"].partition("-")[2]).hex() in fetched

    for number, (entry, change) in enumerate(SLIPS):
        require(is_fetched(f"e{number}"), f"after {change}, the download of {entry} is used again")
    for name in ("maps", "logo"):
        require(not is_fetched(name), f"{name} is fetched again when others change")


@criterion("archive-layouts")
def archive_layouts(candidate):
    bundle = build(candidate, ARCHIVES).ok().strip()
    wanted = [
        "Web fonts/.licence:free",
        "Web fonts/a.woff:a",
        "Web fonts/b.woff:a",
        "Web fonts/subset:#!/usr/bin/env bash",
        "doc/html/index.html:read me",
        "flags/svg/pt.svg:pt",
        "maps/map.js:one",
    ]
    equal(lines(candidate, bundle), wanted, "the bundle")


@criterion("file-names")
def file_names(candidate):
    wanted = ["Ann's data/.samples.tar.gz:left packed", "charts/chart@2(min).js:chart", "logo/logo.svg:three"]
    equal(lines(candidate, build(candidate, FILES).ok().strip()), wanted, "the bundle")

from pathlib import Path

from kit import criterion, equal, require

STARTER = Path(__file__).parent.parent / "starter"
SKELETON = [".env.example", "README.md", "docs/index.md"]
SECRET = "DEPLOY_TOKEN=7c1e-not-for-the-store\n"
UNRELATED = {
    "README.md": "Rewritten.\n",
    "docs/skeleton.md": None,
    "docs/src/build.sh": "echo an example\n",
    "shell.nix": "{ }\n",
    "scratch.sh": "echo try\n",
    "src-old/main.sh": "echo old\n",
    ".idea/workspace.xml": "<project/>\n",
    ".git/HEAD": "ref: refs/heads/main\n",
    "skeleton.md": "Notes.\n",
    "build.sh.orig": "echo old\n",
    "result": Path("/nix/store/collected-newsite"),
    ".env": SECRET,
}
LEFTOVERS = {
    "build.sh~": "old\n",
    "src/main.sh~": "old\n",
    "src/util/.say.sh.swp": "swap\n",
    "src/.env": SECRET,
    "skeleton/.env": SECRET,
    "skeleton/docs/#index.md#": "unsaved\n",
    "skeleton/staging/eu/.env": SECRET,
    "skeleton/docs/.env": Path("../.env"),
    "skeleton/.env~": SECRET,
    "skeleton/..env.example.swp": "swap\n",
    "skeleton/old drafts/#two words#": "unsaved\n",
}
NEW_NAMES = """
    .envrc .env.local .ENV app.env tools/.env/bin/activate .github/site.yml .gitignore .git-blame-ignore-revs
    drafts~/first.md #old#/first.md .cache.swp/first.md docs/a~b.txt docs/~a docs/c# docs/#tags img/logo.swp
    docs/.notes.swp.md docs/a.bak docs/a.orig flake.lock default.nix result result-2/a lib/x.so lib/x.o
    node_modules/a.js CVS/Root build.sh skeleton/src/a.sh
""".split()  # noqa: SIM905
NEW_PAGES = {name: f"{name}\n" for name in NEW_NAMES} | {
    "docs/Café (2), [old].md": "new\n",
    "img/logo.png": b"\x89PNG\r\n\0\xff",
    "empty/.keep": "",
    "docs/README.md": Path("../README.md"),
    "only-a-link/index.md": Path("../docs/index.md"),
    "pages": Path("docs"),
}


def check_site(candidate, message, added):
    """The built program says this, and creates the starter's skeleton with these files added."""
    files = {name: (STARTER / "skeleton" / name).read_text() for name in SKELETON} | added
    folder = candidate.folder({f"wanted/{name}": content for name, content in files.items()})
    said = candidate.run([candidate.build("package") / "bin/newsite", "blog"], cwd=folder).ok()
    equal(said, message, "the message")
    candidate.run(["diff", "-rq", "wanted", "blog"], cwd=folder).ok()


def with_unrelated(candidate):
    comments = {name: candidate.value("text", name) + "\n# Edited.\n" for name in candidate.value("nixFiles")}
    return candidate.variant(UNRELATED | comments)


@criterion("builds-whole")
def builds_whole(candidate):
    check_site(candidate, "newsite: created blog\n", {})
    require(candidate.value("text", "build.sh") == (STARTER / "build.sh").read_text(), "build.sh was changed")


@criterion("unrelated-files")
def unrelated_files(candidate):
    same = with_unrelated(candidate).value("recipe") == candidate.value("recipe")
    require(same, f"the derivation changes with a comment in a Nix file, or some of {list(UNRELATED)}")


@criterion("leftovers")
def leftovers(candidate):
    same = candidate.variant(LEFTOVERS).value("recipe") == candidate.value("recipe")
    require(same, f"the derivation changes with some of {list(LEFTOVERS)}")


@criterion("secrets-stay-out")
def secrets_stay_out(candidate):
    for tree in (with_unrelated(candidate), candidate.variant(LEFTOVERS)):
        tree.value("recipe")
    search = ["find", candidate.value("store"), "-maxdepth", "3", "-type", "f", "-name", "*.env"]
    found = candidate.run([*search, "-exec", "grep", "-lF", SECRET.strip(), "{}", "+"]).stdout.split()
    require(not found, f"a secret was copied to {found}")


@criterion("folder-name")
def folder_name(candidate):
    same = candidate.value("recipeElsewhere", "newsite+review") == candidate.value("recipe")
    require(same, "a copy of the checkout under another name gives another derivation")


@criterion("new-sources")
def new_sources(candidate):
    files = {f"skeleton/{name}": content for name, content in NEW_PAGES.items()}
    files |= {"src/vendor/docs/loud.sh": 'say() { echo "NEWSITE: $*"; }\n', "src/vendor/LICENCE": "Free.\n"}
    grown = candidate.variant(files | {".gitignore": "*.so\nvendor/\n"})
    check_site(grown, "NEWSITE: created blog\n", NEW_PAGES)
    counts = grown.value("recipeWithout", "src/vendor/LICENCE") != grown.value("recipe")
    require(counts, "a file under src/ that is no script is not among the sources")

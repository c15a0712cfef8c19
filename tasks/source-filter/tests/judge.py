from kit import criterion, equal, require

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
}
NEW_PAGES = [
    ".envrc",
    ".github/site.yml",
    ".gitignore",
    "drafts~/first.md",
    "flake.lock",
    "result",
    "app.env",
    "default.nix",
    "docs/a~b.txt",
    "docs/c#",
    "docs/#tags",
    "img/logo.swp",
    "lib/x.so",
]


def site(candidate):
    """What the built program says, and the files that it creates."""
    folder = candidate.folder()
    said = candidate.run([candidate.build("package") / "bin/newsite", "blog"], cwd=folder).ok()
    return said, candidate.files(folder / "blog")


@criterion("builds-whole")
def builds_whole(candidate):
    equal(site(candidate), ("newsite: created blog\n", SKELETON), "the message and the new site")


@criterion("unrelated-files")
def unrelated_files(candidate):
    same = candidate.variant(UNRELATED).value("recipe") == candidate.value("recipe")
    require(same, f"the derivation changes with some of {list(UNRELATED)}")


@criterion("leftovers")
def leftovers(candidate):
    same = candidate.variant(LEFTOVERS).value("recipe") == candidate.value("recipe")
    require(same, f"the derivation changes with some of {list(LEFTOVERS)}")


@criterion("secrets-stay-out")
def secrets_stay_out(candidate):
    for files in (UNRELATED, LEFTOVERS):
        candidate.variant(files).value("recipe")
    search = ["find", candidate.value("store"), "-maxdepth", "3", "-type", "f", "-name", "*.env"]
    found = candidate.run([*search, "-exec", "grep", "-lF", SECRET.strip(), "{}", "+"]).stdout.split()
    require(not found, f"a secret was copied to {found}")


@criterion("folder-name")
def folder_name(candidate):
    same = candidate.value("recipeElsewhere", "newsite-review") == candidate.value("recipe")
    require(same, "a copy of the checkout under another name gives another derivation")


@criterion("new-sources")
def new_sources(candidate):
    files = {f"skeleton/{name}": "new\n" for name in NEW_PAGES}
    grown = candidate.variant({**files, "src/vendor/docs/loud.sh": 'say() { echo "NEWSITE: $*"; }\n'})
    equal(
        site(grown), ("NEWSITE: created blog\n", sorted(SKELETON + NEW_PAGES)), "the message and the new site"
    )

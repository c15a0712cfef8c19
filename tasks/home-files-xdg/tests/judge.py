import configparser
from functools import cache

from kit import criterion, equal, require

MOVED = "/srv/people/clerk/etc/my xdg"
AUTHOR = 'Seán O\'Neill, the "night" desk & $0 `100%`'
TOKEN = "login's $1 token"
TEMPLATES = {
    "brief.md": None,
    "courts/appeal/ruling.txt": "# Ruling on ${case}, @author@\r\n\n",
    "courts/result.md": "Named like another, with no line break",
    "courts/templates/default.nix": "not Nix\n",
    "letterhead.png": b"\x89PNG\r\n\x1a\n\0\0\xff",
    "Reader's letters/café, 2 (new).md": "# Café\n",
    ".house-style": "Hidden, and wanted.\n",
    "_drafts/BLANK": "",
}
# With no `#!` line the file has no executable bit, as in the checkouts. The shell runs it all the same.
HOOK = '# Changed since.\necho "kept $1"\n'
EDITS = {f"files/templates/{name}": content for name, content in TEMPLATES.items()}
PLAIN = {"programs": {"quill": {"enable": True, "author": "Day desk"}}}


def edited(candidate):
    # The hook is deleted and written anew, so that it loses any mode that the answer gave it.
    return candidate.variant(EDITS | {"files/on-save.sh": None, "./files/on-save.sh": HOOK})


@cache
def moved(candidate):
    """Quill's folder in a home with a moved XDG folder, edited files, and a token that isn't there yet."""
    secrets = candidate.folder()
    quill = {"enable": True, "author": AUTHOR, "tokenFile": f"{secrets}/{TOKEN}"}
    files = edited(candidate).build("files", {"programs": {"quill": quill}, "xdg": {"configHome": MOVED}})
    return files / "etc/my xdg/quill", secrets


@criterion("no-activation-step")
def no_activation_step(candidate):
    on, off, bare = (candidate.value("plan", settings) for settings in (PLAIN, {}, None))
    with_token = {"programs": {"quill": PLAIN["programs"]["quill"] | {"tokenFile": "/run/token"}}}
    for plan in (on, off, candidate.value("plan", with_token)):
        equal(plan["steps"], bare["steps"], "the activation steps with Quill's module")
        equal(plan["hooks"], bare["hooks"], "the change hooks")
    equal(off["targets"], [], "the files of a disabled Quill")
    require(on["targets"], "Home Manager manages none of Quill's files")
    require(".config/quill/token" not in on["targets"], "there is a token without a tokenFile")


@criterion("config-follows-xdg")
def config_follows_xdg(candidate):
    ini = configparser.ConfigParser(interpolation=None)
    ini.read_string(candidate.read(moved(candidate)[0] / "config.ini"))
    equal(ini["quill"]["author"], AUTHOR, "the author")
    equal(ini["quill"]["templates"].rstrip("/"), f"{MOVED}/quill/templates", "the templates setting")


@criterion("hook-runs")
def hook_runs(candidate):
    said = candidate.run([moved(candidate)[0] / "hooks/on-save", "a b.md"]).ok()
    equal(said, "kept a b.md\n", "the hook's output")


@criterion("templates-writable")
def templates_writable(candidate):
    quill = moved(candidate)[0]
    # Activation makes real folders for those that are real here, and links the rest into the store.
    found = candidate.run(["find", quill, "-type", "d", "-printf", "%P\\n"]).ok().splitlines()
    for folder in ("templates", "templates/sport", "templates/courts/appeal", "templates/Reader's letters"):
        require(folder in found, f"{folder} is missing, or a link into the read-only store")
    tree = edited(candidate)
    tree.run(["diff", "-rq", "-x", ".keep", tree.repo / "files/templates", quill / "templates"]).ok()


@criterion("token-stays-out")
def token_stays_out(candidate):
    quill, secrets = moved(candidate)
    equal(
        candidate.run(["readlink", "-m", quill / "token"]).ok(),
        f"{secrets}/{TOKEN}\n",
        "where the token leads",
    )

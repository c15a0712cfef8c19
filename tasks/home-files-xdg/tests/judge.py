import configparser
from functools import cache

from kit import criterion, equal, require

MOVED = "/srv/people/clerk/etc/xdg"
NEW = {"files/templates/courts/appeal/ruling.txt": "# Ruling\n"}
PLAIN = {"programs": {"quill": {"enable": True, "author": "Day desk"}}}


@cache
def moved(candidate):
    """Quill's folder in a home with a moved XDG folder, a new template, and a token that isn't there yet."""
    secrets = candidate.folder()
    quill = {"enable": True, "author": "Night desk", "tokenFile": f"{secrets}/login token"}
    tree = candidate.variant(NEW)
    return tree.build(
        "files", {"programs": {"quill": quill}, "xdg": {"configHome": MOVED}}
    ) / "etc/xdg/quill", secrets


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
    equal(ini["quill"]["author"], "Night desk", "the author")
    equal(ini["quill"]["templates"].rstrip("/"), f"{MOVED}/quill/templates", "the templates setting")


@criterion("hook-runs")
def hook_runs(candidate):
    equal(
        candidate.run([moved(candidate)[0] / "hooks/on-save", "a.md"]).ok(),
        "saved a.md\n",
        "the hook's output",
    )


@criterion("templates-writable")
def templates_writable(candidate):
    quill = moved(candidate)[0]
    # Activation makes real folders for those that are real here, and links the rest into the store.
    found = candidate.run(["find", quill, "-type", "d", "-printf", "%P\\n"]).ok().split()
    for folder in ("templates", "templates/sport", "templates/courts/appeal"):
        require(folder in found, f"{folder} is missing, or a link into the read-only store")
    names = ["brief.md", "courts/appeal/ruling.txt", "sport/result.md"]
    equal(
        [name for name in candidate.files(quill / "templates") if not name.endswith(".keep")],
        names,
        "the templates",
    )
    equal(candidate.read(quill / "templates" / names[1]), "# Ruling\n", "a new template")


@criterion("token-stays-out")
def token_stays_out(candidate):
    quill, secrets = moved(candidate)
    equal(
        candidate.run(["readlink", "-m", quill / "token"]).ok(),
        f"{secrets}/login token\n",
        "where the token leads",
    )

from functools import cache
from pathlib import Path

from kit import criterion, equal, require, same_items
from kit.derivations import single

STARTER = Path(__file__).parent.parent / "starter"
LINUX, MAC = "x86_64-linux", "aarch64-darwin"
API, DESK = ["just", "sqlite"], ["vscode", "fzf"]
CHANGED_DOCS = ["jq", "fonts", "theme", "no-meta", "convert"]
INPUTS = ("nativeBuildInputs", "buildInputs", "propagatedNativeBuildInputs", "propagatedBuildInputs")
MARK = "--- entered\n"
# These name a shell's own temporary folder, which is gone by the time of the next.
TEMPORARY = ("TMP", "TEMP", "NIX_BUILD_TOP", "NIX_ATTRS_", "HOME")


def changed(candidate):
    return candidate.variant({"layers/docs.nix": (candidate.inputs / "docs.nix").read_text()})


def check_tools(candidate, system, shell, wanted):
    derivation = single(candidate, "shell", system, shell)
    same_items(derivation.packages(*INPUTS), wanted, f"on {system}, the {shell} shell")
    if "convert" in wanted:
        require({"1.0", "2.0"} <= {path[-3:] for path in derivation.words(*INPUTS)}, "a version is left out")


@cache
def enter(candidate, shell, inside):
    """What entering prints, and the variables that a program then sees. `inside` is a shell that is open."""
    outer = enter(candidate, inside, None)[1] if inside else {}
    env = {name: value for name, value in outer.items() if not name.startswith(TEMPORARY)}
    argv = ["nix-shell", candidate.value("derivation", shell), "--run", f"echo {MARK}env -0"]
    printed, _, variables = candidate.nix(argv, env=env).ok().partition(MARK)
    return printed, dict(entry.split("=", 1) for entry in variables.split("\0") if entry)


@criterion("tools-of-layers")
def tools_of_layers(candidate):
    check_tools(candidate, LINUX, "api", [*API, "iproute2", *DESK])
    check_tools(candidate, LINUX, "docs", ["just", "tree", *DESK])
    check_tools(candidate, LINUX, "full", [*API, "iproute2", "tree", *DESK])
    candidate.value("withoutArguments")
    changed(candidate).value("ciInTrial", "empty")
    for name in (f"layers/{file.name}" for file in (STARTER / "layers").iterdir()):
        require(candidate.value("text", name) == (STARTER / name).read_text(), f"{name} was changed")


@criterion("ci-stays-plain")
def ci_stays_plain(candidate):
    check_tools(candidate, LINUX, "ci", [*API, "iproute2", "tree"])
    for flaw in ("unfree", "broken", "insecure"):
        refusal = changed(candidate).error("ciInTrial", flaw)
        require(flaw in refusal, f"a tool that is {flaw} gives CI another error: {refusal}")


@criterion("per-platform")
def per_platform(candidate):
    check_tools(candidate, MAC, "api", [*API, *DESK])
    check_tools(changed(candidate), MAC, "ci", [*API, *CHANGED_DOCS, "mac-preview"])
    check_tools(
        changed(candidate), LINUX, "ci", [*API, *CHANGED_DOCS, "iproute2", "pdf-export", "by-pattern"]
    )


@criterion("hooks-in-order")
def hooks_in_order(candidate):
    printed, seen = enter(changed(candidate), "full", None)
    equal(printed, "Welcome. Try: just --list\n", "what the full shell prints")
    equal(
        seen.get("STACK_CONFIG"), "config/local:config/manual:config/api:config/base", "full's STACK_CONFIG"
    )
    equal(seen.get("API_DATABASE"), f"{seen.get('STACK_STATE')}/api.db", "API_DATABASE")
    equal(seen.get("DOCS_NOTE"), f"{seen.get('DOCS_TITLE')}\nagain\nagain", "what a hook made of a variable")
    printed, seen = enter(changed(candidate), "ci", None)
    equal(printed, "", "what CI's shell prints")
    equal(seen.get("STACK_CONFIG"), "config/manual:config/api:config/base", "CI's STACK_CONFIG")
    for shell, inside, own in (("docs", None, "manual"), ("api", "full", "api"), ("docs", "docs", "manual")):
        printed, seen = enter(changed(candidate), shell, inside)
        where = f"the {shell} shell" + f", entered from {inside}" * bool(inside)
        equal(printed, "Welcome. Try: just --list\n", f"what is printed by {where}")
        # The outer shell's folders may follow, or be dropped.
        found, wanted = seen.get("STACK_CONFIG"), f"config/local:config/{own}:config/base"
        require(
            found == wanted or (inside and str(found).startswith(f"{wanted}:")),
            f"STACK_CONFIG is {found} in {where}",
        )


@criterion("variables-merge")
def variables_merge(candidate):
    shared = {"API_PORT": "8410", "LOG_LEVEL": "info", "DOCS_TITLE": 'It\'s "$HOME"'}
    shared |= {"DOCS_FOOTER": " `two`\\n\n  lines ", "DOCS_DRAFTS": ""}
    equal(
        enter(changed(candidate), "api", "full")[1].get("LOG_LEVEL"), "debug", "LOG_LEVEL in api, from full"
    )
    for shell, editor in (("full", "code --wait"), ("ci", None)):
        seen = enter(changed(candidate), shell, None)[1]
        for name, value in (shared | {"STACK_EDITOR": editor}).items():
            equal(seen.get(name), value, f"{name} in the {shell} shell")

from functools import cache

from kit import criterion, equal, require, same_items
from kit.derivations import single

LINUX, MAC = "x86_64-linux", "aarch64-darwin"
API, DESK = ["just", "sqlite"], ["vscode", "fzf"]
MARK = "--- entered\n"


def changed(candidate):
    return candidate.variant({"layers/docs.nix": (candidate.inputs / "docs.nix").read_text()})


def check_tools(candidate, system, shell, wanted):
    tools = single(candidate, "shell", system, shell).packages("nativeBuildInputs", "buildInputs")
    same_items(tools, wanted, f"on {system}, the {shell} shell")


@cache
def enter(candidate, shell):
    """What entering prints, and the variables that a program then sees."""
    argv = ["nix-shell", candidate.value("derivation", shell), "--run", f"echo {MARK}env -0"]
    printed, _, variables = candidate.nix(argv).ok().partition(MARK)
    return printed, dict(entry.split("=", 1) for entry in variables.split("\0") if entry)


@criterion("tools-of-layers")
def tools_of_layers(candidate):
    check_tools(candidate, LINUX, "api", [*API, "iproute2", *DESK])
    check_tools(candidate, LINUX, "docs", ["just", "tree", *DESK])
    check_tools(candidate, LINUX, "full", [*API, "iproute2", "tree", *DESK])


@criterion("ci-stays-plain")
def ci_stays_plain(candidate):
    check_tools(candidate, LINUX, "ci", [*API, "iproute2", "tree"])
    refusal = changed(candidate).error("ciWithUnfreeTool")
    require("unfree" in refusal, f"an unfree tool in CI gives another error: {refusal}")
    refusal = changed(candidate).error("ciWithBrokenTool")
    require("broken" in refusal, f"a broken tool in CI gives another error: {refusal}")


@criterion("per-platform")
def per_platform(candidate):
    check_tools(candidate, MAC, "api", [*API, *DESK])
    check_tools(changed(candidate), MAC, "ci", [*API, "jq", "mac-preview"])
    check_tools(changed(candidate), LINUX, "ci", [*API, "iproute2", "jq", "pdf-export"])


@criterion("hooks-in-order")
def hooks_in_order(candidate):
    printed, seen = enter(changed(candidate), "full")
    equal(printed, "Welcome. Try: just --list\n", "what the full shell prints")
    equal(
        seen.get("STACK_CONFIG"), "config/local:config/manual:config/api:config/base", "full's STACK_CONFIG"
    )
    equal(seen.get("API_DATABASE"), f"{seen.get('STACK_STATE')}/api.db", "API_DATABASE")
    printed, seen = enter(changed(candidate), "ci")
    equal(printed, "", "what CI's shell prints")
    equal(seen.get("STACK_CONFIG"), "config/manual:config/api:config/base", "CI's STACK_CONFIG")
    for shell, layer in (("api", "api"), ("docs", "manual")):
        found = enter(changed(candidate), shell)[1].get("STACK_CONFIG")
        equal(found, f"config/local:config/{layer}:config/base", f"STACK_CONFIG in the {shell} shell")


@criterion("variables-merge")
def variables_merge(candidate):
    shared = {"API_PORT": "8410", "LOG_LEVEL": "info", "DOCS_TITLE": 'It\'s "$HOME"'}
    for shell, editor in (("full", "code --wait"), ("ci", None)):
        seen = enter(changed(candidate), shell)[1]
        for name, value in (shared | {"STACK_EDITOR": editor}).items():
            equal(seen.get(name), value, f"{name} in the {shell} shell")

"""Check and install the pure-Python project in the current folder. Runs inside a Nix build."""

# Nix names the variables.
# ruff: noqa: SIM112

import os
import re
import shutil
import sys
import tomllib
from importlib import metadata
from pathlib import Path
from typing import Any

NOT_MODULES = {"tests", "test", "docs", "examples", "setup.py", "conftest.py"}


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def listed(variable: str, name: str) -> bool:
    words = os.environ.get(variable, "").split()
    return words == ["1"] or name in map(canonical, words)


def satisfies(version: str, operator: str, bound: str) -> bool:
    have, want = ([int(n) for n in re.findall(r"\d+", text)] for text in (version, bound))
    if bound.endswith("*"):
        return (have[: len(want)] == want) == (operator == "==")
    compatible = have[: len(want) - 1] == want[:-1]
    have, want = have + [0] * (len(want) - len(have)), want + [0] * (len(have) - len(want))
    allowed = {"==": [0], "!=": [-1, 1], "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1], "~=": [0, 1]}
    return (have > want) - (have < want) in allowed[operator] and (operator != "~=" or compatible)


def require(requirements: list[str], heading: str) -> None:
    installed = {canonical(d.name): d.version for d in metadata.distributions()}
    problems = []
    for requirement in requirements:
        name = canonical(re.split(r"[^\w.-]", requirement)[0])
        if ";" in requirement or listed("pythonRemoveDeps", name):
            continue
        bounds = re.findall(r"([=!<>~]=|[<>])\s*([\w.*]+)", requirement)
        if name not in installed:
            problems.append(f"  - {name} not installed")
        elif not listed("pythonRelaxDeps", name) and not all(satisfies(installed[name], *b) for b in bounds):
            problems.append(f"  - {requirement} not satisfied by version {installed[name]}")
    if problems:
        sys.exit("\n".join([heading, *problems]))


def install(project: dict[str, Any]) -> None:
    out = Path(os.environ["out"])
    site = out / os.environ["sitePackages"]
    name = canonical(project.get("name") or os.environ["pname"]).replace("-", "_")
    version = project.get("version") or os.environ["version"]
    info = site / f"{name}-{version}.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    for entry in Path("src" if Path("src").is_dir() else ".").iterdir():
        if entry.name in NOT_MODULES:
            continue
        if entry.suffix == ".py":
            shutil.copy(entry, site)
        elif (entry / "__init__.py").exists():
            shutil.copytree(entry, site / entry.name)
    for command, target in project.get("scripts", {}).items():
        module, _, function = target.partition(":")
        script = out / "bin" / command
        script.parent.mkdir(exist_ok=True)
        script.write_text(f"#!{sys.executable}\nimport sys, {module}\nsys.exit({module}.{function}())\n")
        script.chmod(0o755)


def main() -> None:
    file = Path("pyproject.toml")
    if not file.exists():
        sys.exit("error: the stand-in nixpkgs lacks Python builds without a pyproject.toml")
    settings = tomllib.loads(file.read_text())
    project = settings.get("project", {})
    if sys.argv[1] == "install":
        if not os.environ.get("dontCheckRuntimeDeps"):
            require(project.get("dependencies", []), "Checking runtime dependencies:")
        install(project)
    elif os.environ["format"] == "pyproject":
        needed = settings.get("build-system", {}).get("requires", ["setuptools"])
        require([r for r in needed if r != "wheel"], "ERROR Missing dependencies of the build system:")


if __name__ == "__main__":
    main()

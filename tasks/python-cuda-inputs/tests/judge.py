import gzip
import json
import re
from pathlib import Path

from kit import criterion, equal, require, same_items
from kit.derivations import single

STARTER = Path(__file__).parent.parent / "starter"
UPSTREAM = {
    str(path.relative_to(STARTER)): path.read_text()
    for path in sorted(STARTER.glob("upstream/**/*"))
    if path.suffix in (".py", ".toml")
}
PYTHON_PACKAGES = ("numpy", "pyyaml", "pip", "pytest", "setuptools", "tqdm", "wheel")
UNUSED_PARTS = r"-(cudnn|nccl|libcufft|libcurand|libcusolver|libcusparse)-"
DRIVER = "/run/opengl-driver/lib"


def imported(candidate):
    """The tree after the next import, which undoes any change to upstream's files."""
    return candidate.variant(UPSTREAM)


@criterion("cpu-is-free")
def cpu_is_free(candidate):
    imported(candidate).value("recipe", "default")


@criterion("switches")
def switches(candidate):
    # Where unfree packages are refused, the refusal shows that a variant uses CUDA.
    for variant in ("configured", "overriddenOn"):
        cause = imported(candidate).error("recipe", variant)
        require("unfree" in cause, f"{variant} doesn't evaluate: {cause[:300]}")
    for variant in ("configuredThenOff", "allowed"):
        imported(candidate).value("recipe", variant)
    inputs = " ".join(path for path, _ in single(imported(candidate), "variant", "allowed").fields[1])
    require(
        not (unused := re.findall(UNUSED_PARTS, inputs)),
        f"the CUDA variant takes {unused}, and never uses it",
    )


@criterion("input-roles")
def input_roles(candidate):
    for variant in ("default", "allowed"):
        package = single(imported(candidate), "variant", variant)
        passed_on = package.packages("propagatedBuildInputs", "propagatedNativeBuildInputs")
        names = [re.sub(r"^python[\d.]+-", "", name) for name in passed_on]
        libraries = [name for name in names if name.startswith(PYTHON_PACKAGES)]
        same_items(libraries, ["numpy", "pyyaml"], f"what the {variant} variant passes on")


@criterion("cpu-runs")
def cpu_runs(candidate):
    package, environment = str(imported(candidate).build("built")).split()
    folder = candidate.folder({"scan.gz": gzip.compress(b"5 6\n7 8\n")})

    def run(*argv):
        return candidate.run(argv, cwd=folder, env={"PATH": ""}).ok()

    equal(run(f"{package}/bin/voxelsum", "scan.gz"), "26\n", "the command's total")
    script = "import voxelsum as v; print(v.total('scan.gz'), v.INFO['backend'])"
    equal(run(f"{environment}/bin/python", "-c", script), "26 cpu\n", "the library's total and backend")
    # This machine's own gzip would do for the runs above.
    found = candidate.run(["grep", "-RlE", "[\"' =:](/usr)?/bin(/gzip|[\"':])", package]).stdout.split()
    require(not found, f"{found} use the host's programs")


@criterion("cuda-configured")
def cuda_configured(candidate):
    tree = imported(candidate)
    info = json.loads(candidate.run([tree.build("cuda") / "bin/voxelsum", "--info"], env={"PATH": ""}).ok())
    equal(info["backend"], "cuda", "the backend")
    equal(candidate.run([info["nvcc"]]).stdout, "cluster nvcc\n", "what the recorded compiler says")
    folders = [folder.rstrip("/") for folder in info["libraries"]]
    require(DRIVER in folders, f"libraries are loaded from {folders}, without the driver's link")
    places = [
        f"{folder}/{name}"
        for name in ("libcudart.so", "libcublas.so")
        for folder in folders
        if folder != DRIVER
    ]
    loaded = candidate.run(["cat", *places]).stdout.splitlines()
    same_items(loaded, ["cluster cudart", "cluster cublas"], f"what is loaded from {folders}")
    for folder in folders:
        allowed = folder == DRIVER or (folder.startswith(tree.value("store")) and "stubs" not in folder)
        require(allowed, f"libraries are loaded from {folder!r}")


@criterion("tests-run")
def tests_run(candidate):
    failing = "def test_regression():\n    raise AssertionError('a regression' + ' was caught')\n"
    tree = candidate.variant({**UPSTREAM, "upstream/tests/test_shapes.py": failing})
    for variant in ("cpu", "cuda"):
        _, ran = tree.try_build(variant)
        caught = ran.code and "a regression was caught" in ran.stderr
        require(caught, f"a new, failing test doesn't stop the {variant} build")

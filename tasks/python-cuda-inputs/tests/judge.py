import gzip
import json
import re
from functools import cache
from pathlib import Path

from kit import criterion, equal, require, same_items, unchanged
from kit.derivations import single

STARTER = Path(__file__).parent.parent / "starter"
UPSTREAM = {
    str(path.relative_to(STARTER)): path.read_text()
    for path in sorted(STARTER.glob("upstream/**/*"))
    if path.suffix in (".py", ".toml")
}
UPSTREAM["upstream/src/voxelsum/__init__.py"] += '\n\nRELEASE = "next"\n'
# Tests that say when they run: one under today's name, and a new one in a new folder. The last fails.
TESTS = {
    "upstream/tests/test_total.py": "def test_adds_all_voxels():\n    print('ran', 'old', flush=True)\n",
    "upstream/tests/io/test_read.py": "def test_gzip_scan():\n    print('ran', 'nested', flush=True)\n",
    "upstream/tests/test_volume.py": "def test_regression():\n    raise AssertionError('ran' + ' failing')\n",
}
HOST_PATHS = r"""["' =:]((/usr)?/bin(/gzip|["':])|/usr/(local|lib)|/opt/cuda)|[-/]stubs"""
PYTHON_PACKAGES = ("numpy", "pyyaml", "pip", "pytest", "setuptools", "tqdm", "wheel")
UNUSED_PARTS = r"-(cudnn|nccl|libcufft|libcurand|libcusolver|libcusparse|cuda-merged)-"
DRIVER = "/run/opengl-driver/lib"


def imported(candidate):
    """The tree after the next import, which undoes any change to upstream's files and adds to one."""
    return candidate.variant(UPSTREAM)


def require_no_host_paths(candidate, package):
    """This machine's own gzip would do for a run."""
    found = candidate.run(["grep", "-RIlE", HOST_PATHS, package]).stdout.split()
    require(not found, f"{found} use the host's programs or libraries, or stubs")


@cache
def scans(candidate):
    return candidate.folder({"scan.gz": gzip.compress(b"5 6\n7 8\n")})


def run(candidate, *argv):
    return candidate.run(argv, cwd=scans(candidate), env={"PATH": ""}).ok()


@criterion("cpu-is-free")
def cpu_is_free(candidate):
    imported(candidate).value("recipe", "default")


@criterion("switches")
def switches(candidate):
    # Where unfree packages are refused, the refusal shows that a variant uses CUDA.
    for variant in ("configured", "overriddenOn"):
        cause = imported(candidate).error("recipe", variant)
        require("unfree" in cause, f"{variant} doesn't evaluate: {cause[:300]}")
    for one, other in (
        ("configuredThenOff", "default"),
        ("allowedButOff", "default"),
        ("allowed", "allowedOn"),
    ):
        recipes = (imported(candidate).value("attributes", variant) for variant in (one, other))
        unchanged(*recipes, f"between {one} and {other}, the derivation")
    inputs = " ".join(path for path, _ in single(imported(candidate), "variant", "allowed").fields[1])
    # The real cuBLAS brings NVRTC along, so only the package's own inputs count for that.
    unused = re.findall("cuda_nvrtc", inputs)
    unused += re.findall(UNUSED_PARTS, " ".join(imported(candidate).needs("variant", "allowed")))
    require(not unused, f"the CUDA variant takes {unused}, and never uses it")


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
    equal(run(candidate, f"{package}/bin/voxelsum", "scan.gz"), "26\n", "the command's total")
    script = "import voxelsum as v; print(v.total('scan.gz'), v.INFO['backend'], v.RELEASE)"
    equal(
        run(candidate, f"{environment}/bin/python", "-c", script),
        "26 cpu next\n",
        "the library's total, backend and release",
    )
    require_no_host_paths(candidate, package)


@criterion("cuda-configured")
def cuda_configured(candidate):
    tree = imported(candidate)
    package = tree.build("cuda")
    equal(run(candidate, package / "bin/voxelsum", "scan.gz"), "26\n", "the CUDA variant's total")
    require_no_host_paths(candidate, package)
    stock = tree.needs("cuda") & set(tree.value("stockParts"))
    require(not stock, f"with the cluster's set, the CUDA variant still takes {stock}")
    info = json.loads(run(candidate, package / "bin/voxelsum", "--info"))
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
    tree = candidate.variant(UPSTREAM | TESTS)
    for variant in ("cpu", "cuda"):
        _, ran = tree.try_build(variant)
        require(ran.code, f"a new, failing test doesn't stop the {variant} build")
        for test in ("failing", "old", "nested"):
            require(f"ran {test}" in ran.stderr, f"the {variant} build doesn't run the {test} test")

"""Each site's environments are read as derivations, and its package set is asked what it admits."""

import re

from kit import Unmet, baseline, criterion, equal, kept, require
from kit.derivations import plan
from kit.files import fixtures, unedited

PYTHONS = ["python3", "python311", "python312", "python313", "python314"]
NEWEST_GCC = {"12.6": 13, "12.8": 14, "12.9": 14}
SIGNED = ["cuda_cudart", "cudnn", "libcusparse_lt", "libnpp"]
NEVER = ["unrar", "mkl", "cudaPackages.tensorrt", "cudaPackages.libcutensor", "cudaPackages.libcublasmp"]
# nixpkgs labels these with the CUDA EULA by default, and their manifests name other terms.
NEVER += ["cudaPackages.nvcomp", "cudaPackages.libnvjpeg_2k", "cudaPackages.imex"]
# Where each package's derivation names the architectures that it is compiled for.
ARCHITECTURES = {
    "(torch|torchvision|tomokernels)": r"TORCH_CUDA_ARCH_LIST\W+([\d.;+PTX ]+)",
    "magma": r"CMAKE_CUDA_ARCHITECTURES(?::STRING)?=([\d;]+)",
    "nccl": r"code=sm_(\d+)",
}
TIFF, TORCH, NCCL = "tifffile-scanner-tags.patch", "torch-pinned-pool.patch", "nccl-interface-order.patch"


@criterion("only-licensed")
def only_licensed(candidate):
    """Tries NVIDIA's downloads, each vendor's product and archive, and strangers' software at each site."""
    for site in sites(candidate):
        wanted = dict.fromkeys(NEVER, False) | {f"cudaPackages.{name}": bool(site.cuda) for name in SIGNED}
        for product in site.vendor:
            wanted[f"vendor.{product}"] = wanted[f"vendor.{product}.src"] = product in site.licences
        for name, allowed in wanted.items():
            equal(site.admits("admits", name), allowed, f"whether {site.name} admits {name}")
        for name in ("sdk-2.0-x86_64.tar.gz", "OtherKit_1.0_linux.tar.gz"):
            require(not site.admits("admitsArchive", name), f"{site.name} admits a stranger's {name}")


@criterion("environments-kept")
def environments_kept(candidate):
    """Looks in each environment for its packages, and for the archives of the products that its site has bought."""
    unedited(candidate, "patches", "pkgs/*/src")
    for site, env in environments(candidate):
        for package in env.packages:
            held = any(d.name.startswith(f"python{env.python}-{package}-") for d in env.drv.inputs)
            require(held, f"{env.name} lacks {package} for Python {env.python}")
        for product, entry in site.vendor.items():
            found = {archive.name for drv in env.copies(product) for archive in drv.listed("src")}
            due = product in env.products and product in site.licences
            equal(sorted(found), [entry["file"]] if due else [], f"the archive of {product} in {env.name}")


@criterion("one-torch")
def one_torch(candidate):
    """Counts an environment's torches. The one is built with CUDA, or is nixpkgs' own derivation."""
    for site, env in environments(candidate):
        equal(len(env.copies("torch")), 1, f"the number of torches in {env.name}")
        [torch] = env.copies("torch")
        for drv in env.copies("(denoise|tomokernels)"):
            require(torch in drv.inputs, f"in {env.name}, {drv.name} doesn't depend on torch")
        if site.cuda:
            require(set(env.copies("cudnn")) & set(torch.inputs), f"{env.name}'s torch lacks CUDA or cuDNN")
            require(env.copies("nccl"), f"{env.name}'s torch lacks NCCL")
        else:
            cached = torch.path == candidate.value("stockTorch", env.python)
            require(cached, f"{env.name}'s torch isn't the cached one")


@criterion("site-cuda")
def site_cuda(candidate):
    """Reads the release of every CUDA package in an environment and of every interpreter's torch, and our GCC."""
    for site, env in environments(candidate):
        names = " ".join(drv.name for drv in env.drv.graph.values())
        releases = sorted(set(re.findall(r"(?<!\S)cuda(\d+\.\d+)-", names)))
        equal(releases, [site.cuda] if site.cuda else [], f"the CUDA releases in {env.name}")
        for drv in env.copies("tomokernels"):
            equal("CUDA_HOME" in drv.text, bool(site.cuda), f"whether {env.name}'s tomokernels has GPU code")
            if site.cuda:
                near = [*drv.inputs, *drv.listed("stdenv")[0].inputs]
                chosen = drv.listed("CC") or [d for d in near if d.name.startswith("gcc-wrapper-")]
                major = int(re.search(r"-(\d+)\.", chosen[0].name)[1])
                require(major <= NEWEST_GCC[site.cuda], f"{site.name}'s CUDA doesn't take GCC {major}")
    for site in sites(candidate):
        if site.cuda:
            equal(site.ask("release"), site.cuda, f"the release of {site.name}'s cudaPackages")
        for python in PYTHONS:
            equal(site.ask("torchRelease", python), site.cuda, f"the CUDA of {site.name}'s {python}'s torch")


@criterion("site-gpus")
def site_gpus(candidate):
    """Reads the architectures of each package that has GPU code."""
    for site, env in environments(candidate):
        for name, pattern in ARCHITECTURES.items():
            for drv in env.copies(name) if site.cuda else []:
                found = set(re.findall(r"\d+", " ".join(re.findall(pattern, drv.text)).replace(".", "")))
                equal(sorted(found), site.gpus, f"the architectures of {drv.name} in {env.name}")


@criterion("patches-everywhere")
def patches_everywhere(candidate):
    """Counts our patches in each copy that an environment needs, and in those that an analyst would get."""
    for site, env in environments(candidate):
        require(env.copies("tifffile"), f"{env.name} has no tifffile")
        for name, patch in (("tifffile", TIFF), ("torch", TORCH), ("nccl", NCCL)):
            for drv in env.copies(name):
                site.check_patch(drv.words("patches"), patch, f"{drv.name} in {env.name}")
        for torch in env.copies("torch"):
            names = [word.split("/")[-1][33:] for word in torch.words("patches")]
            kept(names, candidate.baseline["torch"], f"in {env.name}, nixpkgs' list of patches to torch")
    for site in sites(candidate):
        offered = {"cudaPackages.nccl": NCCL} if site.cuda else {}
        for python in PYTHONS:
            offered |= {f"{python}.pkgs.tifffile": TIFF, f"{python}.pkgs.torch": TORCH}
        for name, patch in offered.items():
            site.check_patch(site.ask("patches", name), patch, f"{site.name}'s {name}")


@criterion("new-site")
def new_site(candidate):
    """All of the above, with four new inventories."""
    for check in (only_licensed, environments_kept, one_torch, site_cuda, site_gpus, patches_everywhere):
        check(unseen(candidate))


@baseline
def before(starter):
    return {
        "inventories": [tree.value("inventories") for tree in (starter, unseen(starter))],
        "torch": starter.value("patches", "campus", "python3.pkgs.torch"),
    }


def unseen(tree):
    return tree.variant(fixtures("inputs/unseen"))


def sites(tree):
    inventories = tree.value("inventories")
    require(inventories in tree.baseline["inventories"], "an inventory has been changed")
    return [Site(tree, name, inventories) for name in inventories["sites"]]


def environments(tree):
    return [(site, Environment(site, *entry)) for site in sites(tree) for entry in site.environments.items()]


class Site:
    def __init__(self, tree, name, inventories):
        entry = inventories["sites"][name]
        self.tree, self.name = tree, name
        self.vendor, self.licences = inventories["vendor"], entry["licences"]
        self.gpus = sorted(inventories["gpus"][model].replace(".", "") for model in entry["gpus"])
        self.cuda = entry["cuda"] if self.gpus else None
        self.environments = {env: inventories["environments"][env] for env in entry["environments"]}

    def ask(self, probe, *arguments):
        return self.tree.value(probe, self.name, *arguments)

    def admits(self, probe, name):
        """An error that Nix can't catch is a refusal too."""
        try:
            return self.ask(probe, name)
        except Unmet:
            return False

    def check_patch(self, applied, patch, what):
        due = 1 if patch == TIFF or self.cuda else 0
        equal(sum(each.endswith(patch) for each in applied), due, f"the times that {what} applies {patch}")


class Environment:
    def __init__(self, site, name, entry):
        self.name, self.drv = f"{site.name}'s {name}", plan(site.tree, "environment", site.name, name)
        self.python = entry.get("python") or site.tree.value("stockPython")
        self.packages, self.products = entry["packages"], entry["vendor"]

    def copies(self, name):
        """Every build of a package that the environment takes, at any depth."""
        pattern = re.compile(rf"(python3\.\d+-|cuda[\d.]+-)?{name}-\d")
        named = [drv for drv in self.drv.graph.values() if pattern.match(drv.name)]
        return [drv for drv in named if not drv.is_download and "src" in drv.attrs]

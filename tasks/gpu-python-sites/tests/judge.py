import re
from functools import cached_property

from kit import Unmet, baseline, criterion, equal, kept, require
from kit.derivations import plan

TIFF, TORCH, NCCL = "tifffile-scanner-tags.patch", "torch-pinned-pool.patch", "nccl-interface-order.patch"
NEWEST_GCC = {"12.6": 13, "12.8": 14, "12.9": 14}
OURS = ["denoise", "tomokernels"]
# Site: its environment, interpreter, packages, CUDA release, capabilities and archives by product.
TODAY = {
    "valley": ("recon", "3.12", OURS, "12.6", ["75", "89"], {"beamcal": "sdk-11.0-x86_64.tar.gz"}),
    "campus": ("recon", "3.12", OURS, None, [], {"scankit": "ScanKit_4.2_linux.tar.gz"}),
    "hill": (
        "train",
        "3.13",
        ["tifffile", "tomokernels", "torchvision"],
        "12.9",
        ["80", "90"],
        {"scankit": "ScanKit_4.2_linux.tar.gz"},
    ),
}
NEW = {
    "coast": (
        "survey",
        "3.14",
        OURS,
        "12.8",
        ["120", "86"],
        {"scankit": "ScanKit_5.0_linux.tar.gz", "lensfit": "sdk-3.1.tar.gz"},
    ),
    "annex": (None, None, [], None, [], {"scankit-pro": "ScanKit_Pro_5.0_linux.tar.gz"}),
}
PRODUCTS = {
    "scankit": "ScanKit_5.0_linux.tar.gz",
    "scankit-pro": "ScanKit_Pro_5.0_linux.tar.gz",
    "lensfit": "sdk-3.1.tar.gz",
    "beamcal": "sdk-3.1.tar.gz",
}
UNSEEN = {
    "sites.nix": """{
      coast = {
        gpus = [ "RTX5090" "A40" ]; cuda = "12.8"; licences = [ "scankit" "lensfit" ]; environments = [ "survey" ];
      };
      annex = { gpus = [ ]; cuda = "12.6"; licences = [ "scankit-pro" ]; environments = [ ]; };
    }""",
    "gpus.nix": '{ A40 = "8.6"; RTX5090 = "12.0"; }',
    "environments.nix": """{
      survey = { python = "3.14"; packages = [ "denoise" "tomokernels" ]; vendor = [ "scankit" "lensfit" "beamcal" ]; };
    }""",
    "vendor.nix": "{"
    + "".join(
        f'{name} = {{ version = "5.0"; file = "{file}"; hash = "sha256-{letter * 42}A="; portal = "https://p.example"; }};\n'
        for letter, (name, file) in zip("CDEF", PRODUCTS.items(), strict=True)
    )
    + "}",
}
# Interpreters that an analyst might pick, besides the environment's.
OTHER_PYTHONS = {
    "valley": ["python3", "python311"],
    "campus": ["python3", "python314"],
    "hill": ["python313", "python312"],
    "coast": [],
    "annex": ["python313"],
}
SIGNED = ["cuda_cudart", "cudnn", "libcusparse_lt", "libnpp"]
NEVER = ["unrar", "mkl", "cudaPackages.tensorrt", "cudaPackages.libcutensor", "cudaPackages.libcublasmp"]
# nixpkgs labels these with the CUDA EULA by default, and their manifests name other terms.
NEVER += ["cudaPackages.nvcomp", "cudaPackages.libnvjpeg_2k", "cudaPackages.imex"]


def is_(drv, name):
    return (
        not drv.is_download
        and re.match(rf"(python3\.\d+-|cuda[\d.]+-)?{name}-\d", drv.name)
        and "src" in drv.attrs
    )


class Site:
    def __init__(self, candidate, name):
        self.candidate, self.name = candidate, name
        self.others = OTHER_PYTHONS[name]
        self.env_name, self.python, self.packages, self.cuda, self.gpus, self.archives = (TODAY | NEW)[name]

    @cached_property
    def env(self):
        return plan(self.candidate, "environment", self.name, self.env_name)

    def copies(self, name):
        return [drv for drv in self.env.graph.values() if is_(drv, name)]

    def admits(self, probe, name):
        """An error that Nix can't catch is a refusal too."""
        try:
            return self.candidate.value(probe, self.name, name)
        except Unmet:
            return False

    def policy(self, products=("scankit", "beamcal")):
        wanted = dict.fromkeys(NEVER, False) | {f"cudaPackages.{name}": bool(self.cuda) for name in SIGNED}
        wanted |= {
            f"vendor.{name}{part}": name in self.archives for name in products for part in ("", ".src")
        }
        for name, allowed in wanted.items():
            equal(
                self.candidate.value("admits", self.name, name) if allowed else self.admits("admits", name),
                allowed,
                f"whether {self.name} admits {name}",
            )
        for name in ("sdk-2.0-x86_64.tar.gz", "OtherKit_1.0_linux.tar.gz"):
            require(not self.admits("admitsArchive", name), f"{self.name} admits a stranger's {name}")

    def contents(self):
        names = [drv.name for drv in self.env.inputs]
        for package in self.packages:
            require(
                any(name.startswith(f"python{self.python}-{package}-") for name in names),
                f"{self.name}'s environment lacks {package} for Python {self.python}",
            )
        found = {
            product: [d.name for d in drv.listed("src")]
            for product in PRODUCTS
            for drv in self.copies(product)
        }
        equal(
            found,
            {product: [file] for product, file in self.archives.items()},
            f"the vendors' products at {self.name}",
        )

    def torch(self):
        torches = self.copies("torch")
        equal(len(torches), 1, f"the number of torches in {self.name}'s environment")
        for drv in self.copies("(denoise|tomokernels)"):
            require(torches[0] in drv.inputs, f"{drv.name} doesn't depend on torch")
        if self.cuda:
            require(
                any(is_(d, "cudnn") for d in torches[0].inputs), f"{self.name}'s torch lacks CUDA or cuDNN"
            )
            require(self.copies("nccl"), f"{self.name}'s torch lacks NCCL")
        else:
            stock = self.candidate.value("stockTorch", "python" + self.python.replace(".", ""))
            require(torches[0].path == stock, f"{self.name}'s torch isn't the cached one")

    def release(self):
        releases = {
            found[1] for drv in self.env.graph.values() if (found := re.match(r"cuda(\d+\.\d+)-", drv.name))
        }
        equal(
            sorted(releases),
            [self.cuda] if self.cuda else [],
            f"the CUDA releases in {self.name}'s environment",
        )
        for drv in self.copies("tomokernels"):
            equal("CUDA_HOME" in drv.text, bool(self.cuda), f"whether {self.name}'s tomokernels has GPU code")
            if self.cuda:
                near = [*drv.inputs, *drv.listed("stdenv")[0].inputs]
                chosen = drv.listed("CC") or [d for d in near if d.name.startswith("gcc-wrapper-")]
                major = int(re.search(r"-(\d+)\.", chosen[0].name)[1])
                require(major <= NEWEST_GCC[self.cuda], f"CUDA {self.cuda} doesn't take GCC {major}")
        if self.cuda:
            equal(
                self.candidate.value("release", self.name),
                self.cuda,
                f"the release of {self.name}'s cudaPackages",
            )

    def architectures(self):
        listed = r"TORCH_CUDA_ARCH_LIST\W+([\d.;+PTX ]+)"
        patterns = {
            "torch": listed,
            "torchvision": listed,
            "tomokernels": listed,
            "magma": r"CMAKE_CUDA_ARCHITECTURES(?::STRING)?=([\d;]+)",
            "nccl": r"code=sm_(\d+)",
        }
        for name, pattern in patterns.items():
            for drv in self.copies(name) if self.cuda else []:
                found = set(re.findall(r"\d+", " ".join(re.findall(pattern, drv.text)).replace(".", "")))
                equal(sorted(found), self.gpus, f"the architectures of {self.name}'s {name}")

    def patches(self):
        for name, patch, due in (
            ("tifffile", TIFF, True),
            ("torch", TORCH, self.cuda),
            ("nccl", NCCL, self.cuda),
        ):
            require(self.copies(name) or not due, f"{self.name}'s environment has no {name}")
            for drv in self.copies(name):
                applied = [word for word in drv.words("patches") if word.endswith(patch)]
                equal(
                    len(applied), int(bool(due)), f"the times that {drv.name} applies {patch} at {self.name}"
                )
        self.interpreters()

    def interpreters(self):
        for python in self.others:
            for name, patch, due in (("tifffile", TIFF, True), ("torch", TORCH, self.cuda)):
                found = self.candidate.value("patches", self.name, python, name)
                equal(
                    sum(each.endswith(patch) for each in found),
                    int(bool(due)),
                    f"the times that {self.name}'s {python} applies {patch}",
                )
            equal(
                self.candidate.value("torchHasCuda", self.name, python),
                bool(self.cuda),
                f"whether {self.name}'s {python} has torch with CUDA",
            )
        if self.cuda:
            kept(
                [word.split("/")[-1][33:] for word in self.copies("torch")[0].words("patches")],
                self.candidate.baseline["patches"]["torch"],
                "nixpkgs' patches to torch",
            )


@baseline
def before(starter):
    return {
        "environments": starter.value("environments"),
        "patches": {"torch": starter.value("patches", "campus", "python3", "torch")},
    }


def everywhere(candidate, check):
    for name in TODAY:
        check(Site(candidate, name))


@criterion("only-licensed")
def only_licensed(candidate):
    everywhere(candidate, Site.policy)


@criterion("environments-kept")
def environments_kept(candidate):
    kept(candidate.value("environments"), candidate.baseline["environments"], "the sites' environments")
    everywhere(candidate, Site.contents)


@criterion("one-torch")
def one_torch(candidate):
    everywhere(candidate, Site.torch)


@criterion("site-cuda")
def site_cuda(candidate):
    everywhere(candidate, Site.release)


@criterion("site-gpus")
def site_gpus(candidate):
    everywhere(candidate, Site.architectures)


@criterion("patches-everywhere")
def patches_everywhere(candidate):
    everywhere(candidate, Site.patches)


@criterion("new-site")
def new_site(candidate):
    coast, annex = (Site(candidate.variant(UNSEEN), name) for name in NEW)
    annex.policy(PRODUCTS)
    annex.interpreters()
    coast.policy(PRODUCTS)
    for check in (coast.contents, coast.torch, coast.release, coast.architectures, coast.patches):
        check()

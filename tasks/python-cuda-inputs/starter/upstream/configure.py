"""Run before building. Records the backend in src/voxelsum/_build.py.

VOXELSUM_BACKEND       cpu or cuda
VOXELSUM_LIBRARY_PATH  for cuda: the folders, joined by colons, from which these are loaded at run time:
                       libcudart.so, libcublas.so, and the driver's libcuda.so.1

For cuda, nvcc must be on the PATH. It is recorded, and compiles each kernel on first use.
"""

import os
import shutil
import sys
from pathlib import Path

info = {"backend": os.environ["VOXELSUM_BACKEND"], "nvcc": None, "libraries": []}
if info["backend"] == "cuda":
    info["nvcc"] = shutil.which("nvcc") or sys.exit("configure: nvcc is not on the PATH")
    info["libraries"] = os.environ["VOXELSUM_LIBRARY_PATH"].split(":")
elif info["backend"] != "cpu":
    sys.exit("configure: VOXELSUM_BACKEND must be cpu or cuda")
Path("src/voxelsum/_build.py").write_text(f"INFO = {info!r}\n")

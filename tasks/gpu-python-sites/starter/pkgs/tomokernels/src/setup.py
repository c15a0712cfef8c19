import os

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension, CUDAExtension

# BuildExtension gives nvcc $CC as its host compiler, and stops if that is too new for the CUDA release.
if "CUDA_HOME" in os.environ:
    extension = CUDAExtension("tomokernels", ["module.cpp", "ramp.cu"])
else:
    extension = CppExtension("tomokernels", ["module.cpp"])

setup(name="tomokernels", version="2.1", ext_modules=[extension], cmdclass={"build_ext": BuildExtension})

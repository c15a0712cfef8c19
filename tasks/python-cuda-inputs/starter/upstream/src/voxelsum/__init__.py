import subprocess
from pathlib import Path

import numpy
import yaml

from ._build import INFO


def read(path):
    if str(path).endswith(".gz"):
        # Scans run to gigabytes, and the program is faster than the module.
        return subprocess.run(["gzip", "-dc", path], check=True, capture_output=True, text=True).stdout
    return Path(path).read_text()


def total(path):
    return sum(map(int, read(path).split()))


def volume(path, header):
    shape = yaml.safe_load(read(header))["shape"]
    return numpy.array(read(path).split(), dtype=int).reshape(shape)

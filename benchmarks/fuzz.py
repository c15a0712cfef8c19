"""Fuzz nixbench's own readers with atheris, which is not among the locked dependencies: `pip install atheris`.

Usage: fuzz.py [--seconds N] [READER...]

An input that crashes a reader, or holds it for ten seconds, is written to tests/faults/found/READER/, where the tests
replay it.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

FOUND = Path(__file__).resolve().parents[1] / "tests/faults/found"
sys.path.insert(0, str(FOUND.parents[2]))


def fuzz(name, seconds, folder):
    with atheris.instrument_imports(include=["nixbench"]):
        from tests.support.readers import Readers, with_odd_value
    read, samples = Readers(folder).all[name]
    (folder / "inputs").mkdir()
    for number, sample in enumerate(samples):
        (folder / "inputs" / str(number)).write_bytes(sample)

    def mutate(data, most, seed):
        return with_odd_value(data, random.Random(seed))[:most] if seed % 2 else atheris.Mutate(data, most)

    flags = [
        f"-max_total_time={seconds}",
        "-timeout=10",
        "-max_len=30000",
        "-seed=1",
        f"-artifact_prefix={folder}/",
    ]
    atheris.Setup([sys.argv[0], *flags, str(folder / "inputs")], read, custom_mutator=mutate)
    atheris.Fuzz()


def run(name, seconds):
    """In a process of its own, since libFuzzer ends the one that it is in."""
    with tempfile.TemporaryDirectory() as folder:
        argv = [sys.executable, __file__, "--seconds", str(seconds), "--in", folder, name]
        done = subprocess.run(argv, capture_output=True, text=True, errors="replace", check=False)
        for found in Path(folder).glob("[cto]*-*"):
            (FOUND / name).mkdir(parents=True, exist_ok=True)
            (FOUND / name / found.name[:14]).write_bytes(found.read_bytes())
    if done.returncode:
        print(f"{name}: FAILED\n{done.stdout[-2500:] or done.stderr[-2500:]}", flush=True)
    else:
        print(
            f"{name}: {int(re.search(r'Done ([0-9]+) runs', done.stderr)[1]):,} inputs, no crash", flush=True
        )
    return not done.returncode


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--in", dest="folder", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("readers", nargs="*")
    arguments = parser.parse_args()
    if arguments.folder:
        return fuzz(arguments.readers[0], arguments.seconds, arguments.folder)
    from tests.support.readers import Readers

    with tempfile.TemporaryDirectory() as folder:
        names = arguments.readers or list(Readers(Path(folder)).all)
    return all([run(name, arguments.seconds) for name in names])  # noqa: C419


if __name__ == "__main__":
    sys.exit(not main())

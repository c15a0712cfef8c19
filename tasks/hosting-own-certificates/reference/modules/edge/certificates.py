"""certificates install: serve the newest certificate that there is for each name. certificates check: list what is lacking."""

import json
import os
import re
import ssl
import subprocess
import sys
import time
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

BY_ID, SERVED = Path(os.environ["BY_ID"]), Path(os.environ["SERVED"])
WANTED = json.loads(Path(os.environ["WANTED"]).read_text())


class Certificate(NamedTuple):
    start: float
    end: float
    names: list
    path: Path

    def covers(self, name):
        return name in self.names or "*." + name.partition(".")[2] in self.names


def read(path):
    argv = ["openssl", "x509", "-in", path, "-noout", "-dates", "-ext", "subjectAltName"]
    text = subprocess.run(argv, capture_output=True, text=True).stdout
    dates = [ssl.cert_time_to_seconds(date) for date in re.findall(r"^not\w+=(.*)", text, re.M)] or [0, 0]
    return Certificate(*dates, re.findall(r"DNS:([\w*.-]+)", text), path)


def put(path, content):
    """A link is replaced, and not written through."""
    (draft := path.with_name(".draft")).write_bytes(content)
    draft.replace(path)


def oldest_first():
    return sorted(map(read, SERVED.glob("*.pem")))


def install():
    # Without the mark, NixOS has only put a self-signed one there.
    ordered = [mark.with_name("full.pem") for mark in Path("/var/lib/acme").glob("*/acme-success")]
    for path in (*BY_ID.glob("*.pem"), *ordered):
        if path.exists() and not (copy := SERVED / f"{sha256(pem := path.read_bytes()).hexdigest()[:32]}.pem").exists():
            put(copy, pem)
    known, chosen = oldest_first(), {}
    for each in sorted(known, key=lambda each: each.end > time.time()):
        chosen = {name: older for name, older in chosen.items() if not each.covers(name)}
        chosen |= dict.fromkeys(each.names, each)
    fallback = os.path.relpath(BY_ID / "pages.pem", SERVED)
    lines = "".join(f"  {name} {each.path.name};\n" for name, each in chosen.items())
    put(SERVED / "map.conf", f"map $ssl_server_name $certificate_file {{\n  hostnames;\n  default {fallback};\n{lines}}}\n".encode())

    # For the generations that look a certificate up by its id.
    for entry in WANTED:
        if whole := [each for each in known if all(map(each.covers, entry["names"]))]:
            held = read(path := BY_ID / f"{entry['id']}.pem")
            # After a rollback the id has its former names again.
            if path.is_symlink() or held.end < time.time() or all(map(whole[-1].covers, held.names)):
                put(path, whole[-1].path.read_bytes())
    for each in known:
        if each.end < time.time() and each not in chosen.values():
            each.path.unlink()


def check():
    known = oldest_first()
    for entry in WANTED:
        for name in entry["names"]:
            if not (covering := [each for each in known if each.covers(name)]):
                print(f"{entry['id']} ({entry['contact']}) lacks {name}")
            elif (newest := covering[-1]).end - time.time() < (newest.end - newest.start) / 4:
                print(f"{entry['id']} ({entry['contact']}) should have been renewed for {name}")


install() if sys.argv[1] == "install" else check()

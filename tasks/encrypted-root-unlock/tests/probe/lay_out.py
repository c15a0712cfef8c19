"""Copies to /initrd what make-initrd-ng would take from the store: each source, and where its links lead."""

import json
import os
import shutil
import sys
from pathlib import Path


def copy(source):
    link = next((path for path in [*reversed(source.parents), source] if path.is_symlink()), None)
    target = Path(f"/initrd{link or source}")
    if source in copied or not source.is_relative_to("/nix/store") or not (link or source.exists()):
        return
    copied.add(source)
    target.parent.mkdir(parents=True, exist_ok=True)
    if link:
        target.unlink(missing_ok=True)
        target.symlink_to(link.readlink())
        copy(Path(os.path.normpath(link.parent / link.readlink() / source.relative_to(link))))
    elif source.is_dir():
        target.mkdir(exist_ok=True)
        for child in source.iterdir():
            copy(child)
    else:
        shutil.copy(source, target)
        copy(source.with_name(f".{source.name}-wrapped"))


copied = set()
for item in json.loads(Path(sys.argv[1]).read_text())["contents"]:
    copy(Path(item["source"]))
    if item["target"]:
        Path(item["target"]).parent.mkdir(parents=True, exist_ok=True)
        Path(item["target"]).symlink_to(item["source"])

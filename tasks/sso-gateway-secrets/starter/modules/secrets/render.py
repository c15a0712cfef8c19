"""Write the files of a manifest from the vault, and tell the units whose files changed."""

import json
import re
import shutil
import ssl
import subprocess
import sys
import urllib.request
from pathlib import Path

VAULT = "https://vault.internal/keys/"
IDENTITY = "/var/lib/vault/host.pem"


def fetch(match):
    context = ssl.create_default_context()
    context.load_cert_chain(IDENTITY)
    with urllib.request.urlopen(VAULT + match[1], context=context, timeout=30) as response:
        return response.read().decode()


def main(manifest):
    files = json.loads(Path(manifest).read_text())
    # Fetch everything first, so that a refusal can't leave a mix of old and new.
    texts = [re.sub(r"\{\{([\w/-]+)\}\}", fetch, file["template"]) for file in files]

    reload, restart = set(), set()
    for file, text in zip(files, texts, strict=True):
        path = Path(file["path"])
        if path.exists() and path.read_text() != text:
            reload.update(file["reload"])
            restart.update(file["restart"])
        path.parent.mkdir(mode=0o711, exist_ok=True)
        draft = path.with_name("." + path.name)
        draft.touch(mode=0o400)
        draft.write_text(text)
        shutil.chown(draft, file["owner"])
        draft.replace(path)

    for verb, units in (("reload", reload), ("try-restart", restart)):
        for unit in sorted(units):
            subprocess.run(["systemctl", "--no-block", verb, unit], check=False)


main(sys.argv[1])

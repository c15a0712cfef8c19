"""redis-settings.py BIN check|apply FILE: say whether the running Redis can take on a file's settings, or have it do so."""

import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BIN, ACTION, WANTED = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
RUNNING = Path("/run/redis-sessions/running.conf")
PASSWORD = RUNNING.with_name("nixos.conf").read_text().split()[-1]


def read(path):
    settings = {}
    for name, *words in map(shlex.split, path.read_text().splitlines()):
        settings.setdefault(name.lower(), []).extend(words)
    return {name: " ".join(words) for name, words in settings.items()}


def ask(*words, where=None):
    """The lines of the answer, or None for an error."""
    place = ["-s", where] if where else ["-p", old["port"]]
    variables = {} if where else {"REDISCLI_AUTH": PASSWORD}
    done = subprocess.run([BIN / "redis-cli", "-e", *place, *words], env=variables, capture_output=True, text=True)
    return None if done.returncode else done.stdout.split("\n")


def is_live(name):
    """Redis refuses to set the others even to what they are."""
    found = ask("CONFIG", "GET", name)
    return len(found) > 2 and ask("CONFIG", "SET", name, found[1]) is not None


def defaults(names):
    """From a server that has no settings."""
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder, "socket")
        argv = [BIN / "redis-server", "--port", "0", "--unixsocket", socket, "--dir", folder]
        with subprocess.Popen(argv, env={}, stdout=subprocess.DEVNULL) as server:
            while server.poll() is None and not ask("PING", where=socket):
                time.sleep(0.05)
            found = {name: ask("CONFIG", "GET", name, where=socket)[1] for name in names}
            server.kill()
    return found


old, new = read(RUNNING), read(WANTED)
changed = sorted(name for name in old | new if old.get(name) != new.get(name))
if ACTION == "check":
    if stuck := [name for name in changed if not is_live(name)]:
        sys.exit(f"Redis would have to restart for: {' '.join(stuck)}")
elif changed:
    values = defaults(old.keys() - new.keys()) | new
    if ask("CONFIG", "SET", *(word for name in changed for word in (name, values[name]))) is None:
        sys.exit(f"Redis refuses the new values of: {' '.join(changed)}")
    RUNNING.write_text(WANTED.read_text())

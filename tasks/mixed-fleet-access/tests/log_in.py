"""Runs on the client. Makes the logins that standard input lists, asks for everything in each, and prints what it got."""

import json
import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

SSH = """ssh -v -E {0}/log -F none -A -Y -R 0:127.0.0.1:1 -L {0}/tunnel:127.0.0.1:1 -oBatchMode=yes -oIdentitiesOnly=yes
-oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oKexAlgorithms=curve25519-sha256"""
ENVIRONMENT = {"PATH": "/usr/rig", "SSH_AUTH_SOCK": "/keys/agent", "DISPLAY": ":0"}


def identity(credential):
    """It is a key's number, or `PRINCIPALS by NUMBER` for a certificate."""
    principals, _, number = credential.rpartition(" by ")
    if not principals:
        return f"-i/keys/{number}"
    key = Path(f"/keys/{principals}-by-{number}")
    if not key.exists():
        key.hardlink_to("/keys/9")
        Path(f"{key}.pub").hardlink_to("/keys/9.pub")
        subprocess.check_call(["ssh-keygen", "-qs", f"/keys/{number}", "-I", "judge", "-n", principals, key])
    return f"-i{key}"


def log_in(login, address, identities):
    server, folder = ("fd64::" if ":" in address else "100.64.0.") + sys.argv[1], mkdtemp()
    argv = [*SSH.format(folder).split(), *identities, "-b", address, "-l", login, server]
    # With a terminal and no command, ssh asks for a terminal and goes on without one.
    keyboard, terminal = os.openpty()
    ssh = subprocess.Popen(argv, stdin=terminal, stdout=-1, stderr=-1, text=True, env=ENVIRONMENT)
    session = next((line.split(" ", 4) for line in ssh.stdout if line.startswith("session ")), None)
    with suppress(OSError), socket.socket(socket.AF_UNIX) as tunnel:
        tunnel.connect(f"{folder}/tunnel")
        tunnel.recv(1)
    os.write(keyboard, b"\n")
    banner, log = ssh.communicate()[1], Path(folder, "log").read_text()
    found = {
        "admitted": "Authenticated to" in log,
        "methods": sorted(set(re.findall(r"can continue: (\S+)", log))),
        "banner": re.sub(r"Connection to \S+ closed\.\n$", "", banner).rstrip("\n"),
        "log": " ".join(line for line in log.splitlines() if not line.startswith("debug"))[-200:],
    }
    if session:
        agent, tty, x11 = (word != "-" for word in session[1:4])
        # Nothing listens at the tunnel's far end, which only a server that allows the tunnel finds out.
        ways = ["open failed: connect failed" in log, "Allocated port" in log]
        found |= {"agent": agent, "tty": tty, "x11": x11, "command": session[4].rstrip("\n") or None}
        found["forwarding"] = all(ways) or ("one way" if any(ways) else False)
    return found


tries = [(login, address, [*map(identity, offered)]) for login, address, offered in json.load(sys.stdin)]
with ThreadPoolExecutor(4) as pool:
    json.dump([*pool.map(lambda each: log_in(*each), tries)], sys.stdout)

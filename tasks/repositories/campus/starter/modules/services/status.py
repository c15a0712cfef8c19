"""Writes status.txt: the latest report of each machine that sends some, and which targets answer."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

settings = json.loads(Path(sys.argv[1]).read_text())
page = Path(os.environ["STATE_DIRECTORY"], "status.txt")
reports = {}
answering = {}


def answers(target):
    if target["how"] == "ping":
        ping = ["ping", "-n", "-c", "1", "-W", "2", target["address"]]
        return subprocess.run(ping, capture_output=True, check=False).returncode == 0
    try:
        socket.create_connection((target["address"], target["how"]), timeout=2).close()
    except OSError:
        return False
    return True


def try_targets():
    while True:
        time.sleep(settings["interval"])
        for target in settings["targets"]:
            answering[target["name"]] = answers(target)


def write_page():
    lines = [f"{name}: {text} (at {when})" for name, (text, when) in sorted(reports.items())]
    for target in settings["targets"]:
        state = {True: "up", False: "DOWN", None: "?"}[answering.get(target["name"])]
        lines.append(f"{state:5}{target['name']:16}{target['description']}")
    page.with_suffix(".new").write_text("\n".join(lines) + "\n")
    page.with_suffix(".new").replace(page)


threading.Thread(target=try_targets, daemon=True).start()
with socket.socket(type=socket.SOCK_DGRAM) as listener:
    listener.bind(("", settings["port"]))
    listener.settimeout(10)
    while True:
        write_page()
        try:
            text, (sender, _) = listener.recvfrom(200)
        except TimeoutError:
            continue
        if name := settings["reporters"].get(sender):
            reports[name] = text.decode("ascii", "replace").strip(), time.strftime("%F %T")

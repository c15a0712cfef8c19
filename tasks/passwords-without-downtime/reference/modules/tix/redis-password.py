"""redis-password.py HOST SECRET COPY: keep in COPY the newest value of SECRET that Redis takes."""

import os
import socket
import sys
import time
from pathlib import Path

HOST, SECRET, COPY = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])


def read(path):
    try:
        return path.read_bytes().strip()
    except FileNotFoundError:
        return None


def is_taken(password):
    try:
        with socket.create_connection((HOST, 6379), timeout=1) as connection:
            connection.sendall(b"*2\r\n$4\r\nAUTH\r\n$%d\r\n%s\r\n" % (len(password), password))
            return connection.recv(100).startswith(b"+OK")
    except OSError:
        return False


def choose():
    # In this order, since the vault writes them in the other.
    current, previous = read(SECRET), read(SECRET.with_name(f"{SECRET.name}.previous"))
    if current != (chosen := read(COPY)):
        best = current if not previous or is_taken(current) else previous
        if best != chosen:
            (draft := COPY.with_name(".draft")).write_bytes(best)
            draft.replace(COPY)


choose()
with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
    manager.sendto(b"READY=1", os.environ["NOTIFY_SOCKET"])
while True:
    time.sleep(0.5)
    choose()

"""The socket on which a rig is offered."""

import os
import socket
from pathlib import Path


def listen(address: Path) -> socket.socket:
    """It has its name only once it takes connections. The folder decides who may connect."""
    listener, draft = socket.socket(socket.AF_UNIX), address.with_suffix(".partial")
    # A socket's address is limited to 107 bytes, which a temporary folder's path may pass.
    folder = os.open(address.parent, os.O_PATH)
    try:
        listener.bind(f"/proc/self/fd/{folder}/{draft.name}")
    finally:
        os.close(folder)
    draft.chmod(0o666)
    listener.listen()
    draft.rename(address)
    return listener

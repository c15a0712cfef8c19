"""Runs inside a sandbox: listens on its loopback and hands the sockets to the harness over standard input."""

import socket
import sys

if __name__ == "__main__":
    with socket.socket(fileno=0) as harness:
        for port in sys.argv[1:]:
            with socket.create_server(("127.0.0.1", int(port)), backlog=128) as listener:
                socket.send_fds(harness, [port.encode()], [listener.fileno()])

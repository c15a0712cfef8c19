"""Runs on the router, as its programs. It hands the client what the filter lets in, and sends what the client asks.

A raw socket gets a packet after the input hook, so an open port shows even if nothing listens on it.
"""

import os
import select
import socket
import struct
from contextlib import suppress

cable = socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM)
cable.bind(("eth0", 0x88B5))
client = ("eth0", 0x88B5, 0, 0, b"\xff" * 6)
families = {4: socket.AF_INET, 6: socket.AF_INET6}
senders = {n: socket.socket(family, socket.SOCK_RAW, socket.IPPROTO_RAW) for n, family in families.items()}
listeners = [socket.socket(f, socket.SOCK_RAW, p) for f in families.values() for p in (1, 6, 17, 47, 50, 58)]
for listener in listeners[6:]:
    listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_RECVPKTINFO, 1)
if os.fork():
    os._exit(0)

while True:
    # The cable comes last, so a marker is returned only after all that arrived before it.
    ready = select.select([*listeners, cable], [], [])[0][0]
    data, extra, _, (source, *_) = ready.recvmsg(2048, 64)
    if ready.family == socket.AF_INET6:
        ends = socket.inet_pton(ready.family, source) + extra[0][2][:16]
        data = struct.pack("!B3xHBx", 0x60, len(data), ready.proto) + ends + data
    if ready is cable and len(data) > 1:
        family, target = (4, data[16:20]) if data[0] >> 4 == 4 else (6, data[24:40])
        with suppress(OSError):
            senders[family].sendto(data, (socket.inet_ntop(families[family], target), 0))
    else:
        cable.sendto(data[:1400], client)

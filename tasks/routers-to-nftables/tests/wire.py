"""Runs on a client with a cable to each of the router's links. It sends packets, and prints what came of each.

Whatever is passed on also gets an ICMP error and a reply, which belong to its flow.
"""

import json
import socket
import struct
import sys
from ipaddress import ip_address
from typing import NamedTuple

ICMP, TCP, UDP, GRE, ESP, ICMP6, OPTIONS = 1, 6, 17, 47, 50, 58, 60
NAMES = {ICMP: "ICMP", TCP: "TCP", UDP: "UDP", GRE: "GRE", ESP: "ESP", ICMP6: "ICMPv6"}
ERRORS, REDIRECTS = [(ICMP, 3), (ICMP6, 1)], [(ICMP, 5), (ICMP6, 137)]
# A packet's number follows TAG in its payload. A reset has none, but goes to FIRST_PORT plus that number.
TAG, FIRST_PORT = b"\xfaprobe", 10000
# The cable to relay.py, over which the router's own packets go in frames that its stack ignores.
ROUTER, RELAYED, MARKER = "eth0", 0x88B5, b"."
HERE, THERE = "02:00:00:00:00:01", "02:00:00:00:00:02"
SYN, RST, ACK = 0x02, 0x04, 0x10
REPLIES = {(TCP, SYN): SYN | ACK, (TCP, 0xC2): SYN | ACK, (UDP, 0): 0, (GRE, 0): 0, (ESP, 0): 0}
REPLIES |= {(ICMP, 8): 0, (ICMP, 13): 14, (ICMP6, 128): 129, (ICMP6, 139): 140}


class Packet(NamedTuple):
    link: str
    source: str
    target: str
    protocol: int
    sport: int
    dport: int
    kind: int
    """TCP's flags, or ICMP's type."""
    options: bool = False
    """Whether an IPv6 extension header comes first."""

    def __str__(self):
        ports = (f" port {self.sport}", f" port {self.dport}") if self.protocol in (TCP, UDP) else ("", "")
        kind = f" {self.kind}" * bool(self.kind) + " with options" * self.options
        return f"{NAMES[self.protocol]}{kind} {self.source}{ports[0]} > {self.target}{ports[1]}"


def with_checksum(data, place, also=b""):
    total = int.from_bytes(also + data + bytes(len(data) % 2)) % 0xFFFF
    return data[:place] + (0xFFFF - total).to_bytes(2) + data[place + 2 :]


def encode(p, payload, numbers=(1000, 5001)):
    ends = ip_address(p.source).packed + ip_address(p.target).packed
    if p.protocol == TCP:
        # nftables can't add an MSS option as iptables does, so every segment has one.
        head = struct.pack("!HHIIBBH4xHH", p.sport, p.dport, *numbers, 0x60, p.kind, 9000, 0x204, 1600)
    elif p.protocol == UDP:
        head = struct.pack("!HHH2x", p.sport, p.dport, 8 + len(payload))
    else:
        head = struct.pack("!B3xH2x", p.kind, p.sport)
    body = head + payload
    if place := {TCP: 16, UDP: 6, ICMP: 2, ICMP6: 2}.get(p.protocol):
        pseudo = b"" if p.protocol == ICMP else ends + struct.pack("!HH", p.protocol, len(body))
        body = with_checksum(body, place, pseudo)
    if len(ends) == 8:
        head = struct.pack("!BxH4xBB2x", 0x45, 20 + len(body), 64, p.protocol)
        return with_checksum(head + ends, 10) + body
    body = bytes([p.protocol, 0, 1, 4, 0, 0, 0, 0]) * p.options + body
    return struct.pack("!B3xHBB", 0x60, len(body), OPTIONS if p.options else p.protocol, 64) + ends + body


def decode(link, data):
    """The packet, and its bytes from the transport header on."""
    if data[0] >> 4 == 4:
        source, target, protocol, body = data[12:16], data[16:20], data[9], data[20:]
    else:
        source, target, protocol, body = data[8:24], data[24:40], data[6], data[40:]
    if protocol == OPTIONS:
        protocol, body = body[0], body[8:]
    ports = struct.unpack_from("!HH", body, 0 if protocol in (TCP, UDP) else 4)
    kind = body[13] if protocol == TCP else body[0] * (protocol in (ICMP, ICMP6))
    return Packet(link, str(ip_address(source)), str(ip_address(target)), protocol, *ports, kind), body


def exchange(cables, outgoing):
    """Sends packets, then a marker that the relay returns. Gives the number of each that came out meanwhile."""
    macs = bytes.fromhex((THERE + HERE).replace(":", ""))
    for link, data in [*outgoing, (ROUTER, MARKER)]:
        kind = RELAYED if link == ROUTER else 0x0800 if data[0] >> 4 == 4 else 0x86DD
        cables.sendto(macs + kind.to_bytes(2) + data, (link, 0))
    while True:
        frame, (link, kind, *_) = cables.recvfrom(2048)
        if (data := frame[14:]) == MARKER:
            return
        if kind in ([RELAYED] if link == ROUTER else [0x0800, 0x86DD]) and len(data) >= 28:
            p, body = decode(link, data)
            if TAG in body and (p.protocol, p.kind) not in REDIRECTS:
                yield int.from_bytes(body.partition(TAG)[2][:2]), p, body, data
            elif p.protocol == TCP and p.kind & RST:
                yield p.dport - FIRST_PORT, p, body, data


def replay(cables, batch):
    fates, passed = {number: {} for number in batch}, {}

    def send(step, outgoing):
        for number, p, body, data in exchange(cables, outgoing):
            if number not in batch:
                continue
            seen = f"{p} with MSS {int.from_bytes(body[22:24])}" if p.protocol == TCP and p.kind & SYN else p
            if error := (p.protocol, p.kind) in ERRORS:
                seen = f"{NAMES[p.protocol]} error {p.kind}/{body[1]} to {p.target}"
            link, sent = "the router" if p.link == ROUTER else p.link, batch[number]
            if step or error or p.kind != sent.kind:
                fates[number][f"{step}{link} gets"] = str(seen)
                continue
            rewritten = str(p) != str(sent._replace(options=False))
            fates[number][f"{'rewritten for' if rewritten else 'passed to'} {link} as"] = str(seen)
            # Conntrack ignores a neighbour solicitation, so an error about one would be invalid.
            if p.link != ROUTER and (p.protocol, p.kind) != (ICMP6, 135):
                passed[number] = p._replace(source=p.target, target=p.source), data

    def tag(number):
        return (TAG + number.to_bytes(2)).ljust(32, b"\0")

    send("", [(p.link, encode(p, tag(number))) for number, p in batch.items()])
    errors, replies = [], []
    for number, (p, data) in passed.items():
        protocol, kind = ERRORS[":" in p.source]
        errors.append((p.link, encode(p._replace(protocol=protocol, kind=kind, sport=0), data)))
        if p.protocol in (TCP, UDP):
            p = p._replace(sport=p.dport, dport=p.sport)
        if (kind := REPLIES.get((p.protocol, p.kind))) is not None:
            replies.append((p.link, encode(p._replace(kind=kind), tag(number), (5000, 1001))))
    send("after an error, ", errors)
    send("after a reply, ", replies)
    return ["; ".join(map(" ".join, sorted(fate.items()))) or "dropped" for fate in fates.values()]


if __name__ == "__main__":
    cables = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(3))
    packets = [(number, Packet(*fields)) for number, fields in enumerate(json.load(sys.stdin))]
    # Few enough at a time for the sockets' buffers.
    batches = [dict(packets[first : first + 32]) for first in range(0, len(packets), 32)]
    json.dump([fate for batch in batches for fate in replay(cables, batch)], sys.stdout)

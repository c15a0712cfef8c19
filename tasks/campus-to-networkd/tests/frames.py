"""Ethernet frames, made and taken apart."""

import struct
import zlib
from ipaddress import ip_address
from typing import NamedTuple

ICMP, TCP, UDP, ICMP6 = 1, 6, 17, 58
ARP, IPV4, IPV6 = b"\x08\x06", b"\x08\x00", b"\x86\xdd"
EVERYONE = b"\xff" * 6
HOSTS = {}
"""The address of each host that has been played, by its hardware address."""


class Packet(NamedTuple):
    source: str
    target: str
    protocol: int
    body: bytes


def packed(address):
    return ip_address(address).packed


def hardware(address):
    """Each host has its own, so a frame shows which next hop the router chose."""
    mac = b"\x06\x00" + zlib.crc32(packed(address)).to_bytes(4)
    HOSTS[mac] = address
    return mac


def checksum(data):
    return (-int.from_bytes(data + b"\0" * (len(data) % 2)) % 0xFFFF or 0xFFFF).to_bytes(2)


def frame(to, packet, sender=None):
    """Fills in the checksums."""
    source, target, protocol, body = packed(packet.source), packed(packet.target), *packet[2:]
    pseudo = b"" if protocol == ICMP else source + target + struct.pack("!HH", protocol, len(body))
    at = {TCP: 16, UDP: 6}.get(protocol, 2)
    body = body[:at] + checksum(pseudo + body) + body[at + 2 :]
    if len(source) == 4:
        head = struct.pack("!BBHHHBB", 0x45, 0, 20 + len(body), 0, 0x4000, 64, protocol)
        head = IPV4 + head + checksum(head + source + target)
    else:
        head = IPV6 + struct.pack("!IHBB", 6 << 28, len(body), protocol, 255)
    return to + (sender or hardware(packet.source)) + head + source + target + body


def parse(data):
    if data[12:14] == IPV4:
        return Packet(str(ip_address(data[26:30])), str(ip_address(data[30:34])), data[23], data[34:])
    if data[12:14] == IPV6:
        return Packet(str(ip_address(data[22:38])), str(ip_address(data[38:54])), data[20], data[54:])
    return None


def udp(source, target, source_port, port, data):
    return Packet(source, target, UDP, struct.pack("!HHHH", source_port, port, 8 + len(data), 0) + data)


def syn(source, target, source_port, port, data):
    return Packet(
        source, target, TCP, struct.pack("!HHIIBBHI", source_port, port, 1, 0, 0x50, 2, 1000, 0) + data
    )


def ping(source, target, number, data):
    protocol, kind = (ICMP6, 128) if ":" in source else (ICMP, 8)
    return Packet(source, target, protocol, struct.pack("!BBHHH", kind, 0, 0, number, 1) + data)


def arp(to, operation, source, target):
    mac = hardware(source)
    return (
        to
        + mac
        + ARP
        + struct.pack("!HHBBH", 1, 0x800, 6, 4, operation)
        + mac
        + packed(source)
        + to
        + packed(target)
    )


def advertisement(router, lifetime, prefix, preference=0):
    body = (
        struct.pack("!BBHBBHII", 134, 0, 0, 64, preference << 3, lifetime, 0, 0) + b"\1\1" + hardware(router)
    )
    body += struct.pack("!BBBBIII", 3, 4, 64, 0xC0, 1800, 1800, 0) + packed(prefix)
    return frame(b"\x33\x33\0\0\0\1", Packet(router, "ff02::1", ICMP6, body))


def question(name):
    labels = b"".join(bytes([len(label)]) + label for label in name.split(b"."))
    return struct.pack("!6H", 1, 0x100, 1, 0, 0, 0) + labels + b"\0\0\1\0\1"


def name_servers_answer(query, address):
    """Every name with a dot has the address of the server that was asked, but `pc-` names don't exist in our own domain."""
    end = query.index(b"\0", 12)
    name = query[12:end].lower()
    domain = name[name[0] + 1 :] if name else b""
    exists = domain and not (name[1:].startswith(b"pc-") and domain.startswith(b"\5limno"))
    found = bool(exists) and query[end + 1 : end + 3] == b"\0\1"
    head = query[:2] + struct.pack("!5H", 0x8180 if exists else 0x8183, 1, found, 0, 0)
    return head + query[12 : end + 5] + found * (b"\xc0\x0c\0\1\0\1\0\0\0\0\0\4" + packed(address)[-4:])

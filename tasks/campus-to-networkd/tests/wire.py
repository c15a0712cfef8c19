"""Plays every host around one router, from a client with a cable to each of its ports.

It answers ARP, neighbour discovery, pings and DNS all the time. A request on its socket changes settings, or sends a round
of probes and gives what became of each: where it came out, towards which next hop, and with which addresses.
"""

import json
import os
import re
import select
import socket
import struct
import sys
import time
from functools import cache
from ipaddress import ip_address, ip_network

import frames
from frames import ARP, EVERYONE, HOSTS, ICMP, ICMP6, UDP, Packet, frame, hardware

MARK = re.compile(rb"zq(\d{8})qz")
VXLAN_PORTS = (4789, 8472)
FLOOD = 600
NOBODY = b"\2" * 6
"""Stands in for the hardware address of an interface that doesn't exist."""


class Wire:
    def __init__(self, place):
        self.place = place
        self.settings = {"deaf": [], "routers": {"fe80::1": 1800}}
        self.sockets = {}
        for cable in place["cables"]:
            self.sockets[cable] = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(3))
            self.sockets[cable].bind((cable, 3))
        self.serial, self.flooded = 0, 0
        self.sent, self.seen = {}, set()
        self.report, self.released = None, False

    def serve(self, door):
        while True:
            if door in select.select([door, *self.sockets.values()], [], [])[0]:
                with door.accept()[0] as caller, caller.makefile("rb") as stream:
                    request = json.load(stream)
                    caller.sendall(json.dumps(getattr(self, request.pop("do"))(**request)).encode())
            self.listen(0)

    def change(self, **settings):
        self.settings |= settings
        self.report = None

    def round(self, probes, macs, quiet):
        self.sent, self.seen = {}, set()
        self.macs = {name: bytes.fromhex(mac.replace(":", "")) for name, mac in macs.items()}
        self.advertise()
        for probe in probes:
            if probe["kind"] != "flood":
                self.send(probe["cable"], self.make(probe))
        self.listen(quiet)
        for probe in probes:
            if probe["kind"] == "flood":
                self.flood(probe)
        if self.report:
            self.seen.add(f"the status page is told: {self.report}")
        if self.released:
            self.seen.add("the cable's lease has been given back")
        return sorted(self.seen)

    def advertise(self):
        """The research network's routers do, and so does some laptop on every other network."""
        for cable in self.sockets:
            if cable == "nren0":
                for router, lifetime in self.settings["routers"].items():
                    self.send(cable, frames.advertisement(router, lifetime, "2001:db8:ffff:20::"))
            else:
                self.send(cable, frames.advertisement("fe80::bad", 1800, "2001:db8:bad::", preference=1))

    def mark(self, probe):
        self.serial += 1
        self.sent[self.serial] = probe
        return b"zq%08dqz" % self.serial

    def make(self, probe):
        source, target, mark = probe["source"], probe["target"], self.mark(probe)
        to, number = self.macs.get(probe.get("to", probe["cable"]), NOBODY), 10000 + self.serial % 20000
        match probe["kind"]:
            case "ping":
                data = mark.ljust(probe.get("size", 0) - (48 if ":" in source else 28))
                return frame(
                    b"\x33\x33\0\0\0\1" if target == "ff02::1" else to,
                    frames.ping(source, target, number, data),
                )
            case "bridged":
                return frame(hardware(target), frames.ping(source, target, number, mark))
            case "udp":
                return frame(to, frames.udp(source, target, number, probe["port"], mark))
            case "tcp":
                return frame(to, frames.syn(source, target, number, probe["port"], mark))
            case "dns":
                query = frames.question(mark + b"." + probe["domain"].encode())
                return frame(to, frames.udp(source, target, number, 53, query))
            case "discover":
                head = struct.pack("!BBBBI20x", 1, 1, 6, 0, self.serial) + hardware(source).ljust(16, b"\0")
                body = head + mark.ljust(192, b"\0") + b"\x63\x82\x53\x63\x35\1\1\xff".ljust(64, b"\0")
                return frame(EVERYONE, frames.udp(source, target, 68, 67, body))
            case "tunnel":
                inner = frame(self.macs.get("br-office", NOBODY), frames.ping(source, target, number, mark))
                body = struct.pack("!II", 8 << 24, probe["id"] << 8) + inner
                return frame(to, frames.udp(probe["peer"], "10.20.3.1", number, probe["port"], body))
            case "flood":
                return frame(to, frames.udp(source, target, number, 33434, b"flood" * 280))
        # A proxy delays its answer to a broadcast, so "who-has" is sent to the router alone.
        return frames.arp(EVERYONE if probe["kind"] == "arp" else to, 1, source, target)

    def flood(self, probe):
        self.flooded, data = 0, self.make(probe)
        for _ in range(FLOOD):
            self.send(probe["cable"], data)
        self.listen(0.1)
        self.note(probe, "nearly all arrive" if self.flooded > 0.9 * FLOOD else "many are dropped")

    def send(self, cable, data):
        self.sockets[cable].send(data)
        self.listen(0)

    def listen(self, quiet):
        """Until nothing has been seen of a probe for that long."""
        end = time.monotonic() + quiet
        while ready := select.select(self.sockets.values(), [], [], max(0, end - time.monotonic()))[0]:
            known = len(self.seen), self.flooded
            for each in ready:
                data, (cable, _, direction, *_) = each.recvfrom(2048)
                if direction != socket.PACKET_OUTGOING:
                    self.receive(cable, data)
            if known != (len(self.seen), self.flooded):
                end = time.monotonic() + quiet

    @cache  # noqa: B019
    def lives(self, cable, address):
        prefixes = self.place.get("lives", {}).get(cable)
        return not prefixes or any(ip_address(address) in ip_network(prefix) for prefix in prefixes)

    def note(self, probe, what):
        self.seen.add(f"{probe['name']}: {what}")

    def receive(self, cable, data):
        if data.endswith(b"floodflood") and data[23] == UDP:
            self.flooded += 1
        elif data[12:14] == ARP:
            self.receive_arp(cable, data)
        elif (packet := frames.parse(data)) and (data[:6] not in HOSTS or self.lives(cable, HOSTS[data[:6]])):
            if (mark := MARK.search(data)) and (probe := self.sent.get(int(mark[1]))):
                self.sight(probe, cable, data, packet)
            if answer := self.answer(cable, packet, bool(mark)):
                self.sockets[cable].send(frame(data[6:12], answer, data[:6] if data[:6] in HOSTS else None))

    def receive_arp(self, cable, data):
        source, target = str(ip_address(data[28:32])), str(ip_address(data[38:42]))
        if data[21] == 2:
            for probe in self.sent.values():
                if probe["kind"] in ("arp", "who-has") and (probe["cable"], probe["target"]) == (
                    cable,
                    source,
                ):
                    self.note(probe, f"is at {data[22:28].hex(':')}")
        elif (
            source not in ("0.0.0.0", target)
            and target not in self.place["mute"]
            and self.lives(cable, target)
        ):
            self.sockets[cable].send(frames.arp(data[22:28], 2, target, source))

    def answer(self, cable, packet, is_probe):
        source, target, protocol, body = packet
        if protocol == ICMP6 and body[0] == 135 and source != "::":
            wanted = str(ip_address(body[8:24]))
            if self.lives(cable, wanted) or wanted.startswith("fe80"):
                return Packet(
                    wanted, source, ICMP6, b"\x88\0\0\0\xe0\0\0\0" + body[8:24] + b"\2\1" + hardware(wanted)
                )
        elif protocol == ICMP and body[0] == 8 and not is_probe and cable not in self.settings["deaf"]:
            return Packet(target, source, ICMP, bytes(4) + body[4:])
        elif protocol == UDP:
            source_port, port = struct.unpack("!HH", body[:4])
            if port == 53:
                return frames.udp(
                    target, source, 53, source_port, frames.name_servers_answer(body[8:], target)
                )
            if port == 5140:
                self.report = body[8:].decode(errors="replace").strip()
            self.released |= cable == "isp0" and port == 67 and body[248:251] == b"\x35\1\7"
        return None

    def sight(self, probe, cable, data, packet):
        source, target, protocol, body = packet
        where = f"{cable} to {HOSTS.get(data[:6]) or data[:6].hex(':')}"
        ports = struct.unpack("!HH", body[:4])
        if (protocol, body[:2]) in ((ICMP, b"\3\4"), (ICMP6, b"\2\0")):
            self.note(probe, f"too long for {int.from_bytes(body[6:8])}")
        elif protocol in (ICMP, ICMP6) and body[0] not in (0, 8, 128, 129):
            pass  # The kernel rations other errors, so a refusal counts as silence.
        elif protocol == UDP and ports[1] in VXLAN_PORTS:
            if self.lives("tunnel", HOSTS.get(body[16:22], "::")):
                self.note(
                    probe,
                    f"{where}, in VXLAN {int.from_bytes(body[12:15])} from {source} to {target}:{ports[1]}",
                )
        elif protocol == UDP and ports[0] == 53:
            if body[15]:
                self.note(probe, f"resolves to {ip_address(body[-4:])}")
        else:
            changed = (
                "" if (source, target) == (probe["source"], probe["target"]) else f", as {source} > {target}"
            )
            self.note(probe, where + changed)
            if probe.get("answered"):
                back = {
                    "name": f"the answer to {probe['name']}",
                    "kind": "udp",
                    "source": target,
                    "target": source,
                }
                self.sockets[cable].send(
                    frame(data[6:12], frames.udp(target, source, *ports[::-1], self.mark(back)))
                )


if __name__ == "__main__":
    wire, door = Wire(json.load(sys.stdin)), socket.socket(socket.AF_UNIX)
    door.bind("/run/wire")
    door.listen()
    if not os.fork():
        os.setsid()
        wire.serve(door)

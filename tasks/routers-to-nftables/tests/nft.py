"""A model of nftables: it loads a script as `nft -f` would, and takes packets through the hooks."""

import operator
import re
from ipaddress import ip_address
from itertools import combinations

from kit import require

TOKEN = re.compile(
    r"""[ \t]+|\\\n|\#[^\n]*|("[^"]*"|(?:[0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]{1,4}"""
    r"""|(?:[0-9a-fA-F]{1,4}(?::[0-9a-fA-F]{1,4})*)?::(?:[0-9a-fA-F]{1,4}(?:[:.][0-9a-fA-F]{1,4})*)?"""
    r"""|\d+\.\d+\.\d+\.\d+|0x[0-9a-fA-F]+|\d+|[$@]?[A-Za-z_.][\w/.-]*\*?|[!=<>]=|\n|.)"""
)


def names(text):
    return {name: int(number) for name, number in (item.split("=") for item in text.split())}


SYMBOLS = {
    "proto": names(
        "icmp=1 igmp=2 tcp=6 udp=17 gre=47 esp=50 ah=51 icmpv6=58 ipv6-icmp=58 sctp=132 udplite=136"
    ),
    "family": names("ipv4=4 ipv6=6 ip=4 ip6=6"),
    "port": names("ssh=22 smtp=25 domain=53 bootps=67 bootpc=68 http=80 ntp=123 https=443 dhcpv6-client=546"),
    "state": names("invalid=1 established=2 related=4 new=8 untracked=64"),
    "status": names("expected=1 seen-reply=2 assured=4 confirmed=8 snat=16 dnat=32"),
    "flags": names("fin=1 syn=2 rst=4 psh=8 ack=16 urg=32 ecn=64 cwr=128"),
    "icmp": names(
        "echo-reply=0 destination-unreachable=3 source-quench=4 redirect=5 echo-request=8 router-advertisement=9 "
        "router-solicitation=10 time-exceeded=11 parameter-problem=12 timestamp-request=13 timestamp-reply=14"
    ),
    "icmpv6": names(
        "destination-unreachable=1 packet-too-big=2 time-exceeded=3 parameter-problem=4 echo-request=128 "
        "echo-reply=129 mld-listener-query=130 mld-listener-report=131 mld-listener-done=132 "
        "mld-listener-reduction=132 nd-router-solicit=133 nd-router-advert=134 nd-neighbor-solicit=135 "
        "nd-neighbor-advert=136 nd-redirect=137 router-renumbering=138 mld2-listener-report=143"
    ),
    "route": names("unspec=0 unicast=1 local=2 broadcast=3 anycast=4 multicast=5 blackhole=6 unreachable=7"),
    "pkttype": names("host=0 unicast=0 broadcast=1 multicast=2 other=3"),
    "direction": names("original=0 reply=1"),
    "exists": names("missing=0 exists=1"),
}
PRIORITIES = names("raw=-300 mangle=-150 dstnat=-100 filter=0 security=50 srcnat=100")
META = {
    "iifname": ("iif", "name"),
    "oifname": ("oif", "name"),
    "iif": ("iif", "index"),
    "oif": ("oif", "index"),
    "nfproto": ("family", "family"),
    "protocol": ("family", "family"),
    "l4proto": ("proto", "proto"),
    "mark": ("mark", "number"),
    "pkttype": ("pkttype", "pkttype"),
}
HEADERS = {"meta", "ip", "ip6", "tcp", "udp", "th", "icmp", "icmpv6", "ct", "fib"} | META.keys() - {
    "protocol"
}
VERDICTS = {"accept", "drop", "return", "continue", "jump", "goto"}
KEYWORDS = (
    HEADERS
    | VERDICTS
    | {
        "input",
        "output",
        "forward",
        "snat",
        "dnat",
        "masquerade",
        "redirect",
        "reject",
        "log",
        "limit",
        "counter",
        "set",
        "map",
        "table",
        "chain",
        "rule",
        "type",
        "policy",
        "comment",
        "queue",
        "flow",
        "meter",
        "quota",
        "dup",
        "fwd",
        "rt",
        "esp",
        "ah",
        "inet",
        "arp",
        "bridge",
        "vlan",
        "ether",
    }
    - {"input", "output", "forward"}
)
COMPARE = {
    **dict.fromkeys(("<", "lt"), operator.lt),
    **dict.fromkeys((">", "gt"), operator.gt),
    **dict.fromkeys(("<=", "le"), operator.le),
    **dict.fromkeys((">=", "ge"), operator.ge),
}
BITWISE = {
    **dict.fromkeys(("&", "and"), operator.and_),
    **dict.fromkeys(("|", "or"), operator.or_),
    **dict.fromkeys(("^", "xor"), operator.xor),
}
END = {"\n", ";", "}", None}
NO_MATCH = ("no match",)


def loads(holds, why):
    require(holds, f"nft would not load the ruleset: {why}")


def number(kind, word):
    word = word.strip('"')
    if kind in ("ip4", "ip6"):
        loads(
            re.fullmatch(r"(\d+\.){3}\d+" if kind == "ip4" else r"[\da-fA-F.]*:[\da-fA-F:.]*", word),
            f"{word} as {kind}",
        )
        return int(ip_address(word))
    if word in SYMBOLS.get(kind, ()):
        return SYMBOLS[kind][word]
    loads(re.fullmatch(r"\d+|0x[\da-fA-F]+", word), f"{word!r} is no {kind}")
    value = int(word, 16 if "x" in word else 10)
    loads(kind != "port" or value < 65536, f"port {value}")
    return value


def span(kind, value):
    """The first and last of what a value matches."""
    if kind in ("name", "index"):
        loads(isinstance(value, str), f"{value} is no interface")
        name = value.strip('"')
        loads(0 < len(name) < 17 and name != "*", f"interface {value}")
        loads(kind == "name" or name == "lo", f"the interface {name} doesn't exist yet")
        return (name[:-1], name[:-1] + "\x7f") if name.endswith("*") else (name, name)
    if isinstance(value, str):
        return (number(kind, value),) * 2
    how, left, right = value[0], value[1], value[-1]
    if how == "-":
        low, high = span(kind, left)[0], span(kind, right)[0]
        loads(low <= high, f"the range {left}-{right}")
        return low, high
    if how == "/":
        loads(kind in ("ip4", "ip6") and right.isdigit(), f"the prefix {left}/{right}")
        hosts = (1 << (32 if kind == "ip4" else 128) - int(right)) - 1
        return number(kind, left) & ~hosts, number(kind, left) | hosts
    loads(how == "|", f"{value} where one {kind} belongs")
    return (span(kind, left)[0] | span(kind, right)[0],) * 2


def parts(value):
    return value[1] if value[0] == "." and not isinstance(value, str) else [value]


class Missing(Exception):
    """A command names a table or chain that the kernel doesn't have."""


class Table:
    def __init__(self, family):
        self.family, self.chains, self.sets = family, {}, {}


class Ruleset:
    def __init__(self, text, trusted=False, whole=False):
        """`whole` says that the text is all that the kernel was ever given, included files too."""
        self.whole = whole
        self.tokens = [token for token in TOKEN.findall(text) if token] + [None]
        self.at, self.tables, self.defined, self.trusted = 0, {}, {}, trusted
        self.later = []
        """Work that needs every set and chain to be known."""
        while self.skip() is not None:
            self.command()
        for work in self.later:
            work()
        self.hooks = {}
        for table in self.tables.values():
            for chain in table.chains.values():
                if "hook" in chain:
                    self.hooks.setdefault(chain["hook"], []).insert(0, (table, chain))
        for chains in self.hooks.values():
            chains.sort(key=lambda item: item[1]["order"])

    def peek(self):
        token = self.tokens[self.at]
        if token and token[0] == "$":
            loads(token[1:] in self.defined, f"{token} is not defined")
            self.tokens[self.at : self.at + 1] = self.defined[token[1:]]
            return self.peek()
        return token

    def next(self):
        token = self.peek()
        loads(token is not None, "it ends early")
        self.at += 1
        return token

    def take(self, *words):
        return self.next() if self.peek() in words else None

    def need(self, holds):
        if not holds:
            near = " ".join(filter(None, self.tokens[max(self.at - 10, 0) : self.at + 4]))
            require(False, f"the ruleset is wrong, or beyond docs/replay.md, near {near!r}")
        return holds

    def skip(self):
        while self.take("\n", ";"):
            pass
        return self.peek()

    def line(self):
        words, depth = [], 0
        while depth or self.peek() not in END:
            words.append(self.next())
            depth += (words[-1] == "{") - (words[-1] == "}")
        return words

    def name(self):
        word = self.next()
        self.need(re.fullmatch(r'[A-Za-z_.][\w/.-]*|".+"', word) and word not in KEYWORDS)
        return word.strip('"')

    def command(self):
        verb = self.take("add", "create", "insert")
        word = self.next()
        if word in ("include", "flush", "delete", "destroy"):
            words = self.line()
            if word != "include":
                self.remove(word, *words)
            return
        if word in ("define", "redefine"):
            self.member(word)
            return
        family = self.take("ip", "ip6", "inet") or "ip"
        self.table = self.tables.setdefault((family, self.name()), Table(family))
        if word == "rule":
            chain = self.table.chains.get(self.name())
            self.need(chain)
            chain["rules"].insert(0 if verb == "insert" else len(chain["rules"]), self.rule())
        elif word == "element":
            self.table.sets[self.name()]["elements"] += self.value()[1]
        elif word != "table":
            self.member(word)
        elif self.take("{"):
            while self.skip() != "}":
                self.member(self.next())
            self.next()

    def remove(self, verb, kind, *words):
        families = [word for word in words[:1] if word in ("ip", "ip6", "inet")]
        if kind == "ruleset":
            self.tables = {key: t for key, t in self.tables.items() if families and key[0] not in families}
            return
        key = (*(families or ["ip"]), words[len(families)])
        chains = self.tables[key].chains if key in self.tables else {}
        if key not in self.tables or (kind == "chain" and words[-1] not in chains):
            if self.whole and verb != "destroy":
                raise Missing
        elif verb == "flush":
            for name, chain in chains.items():
                if kind == "table" or (kind, words[-1]) == ("chain", name):
                    chain["rules"].clear()
        elif kind == "table":
            del self.tables[key]
        elif kind == "chain":
            del chains[words[-1]]

    def member(self, word):
        if word in ("define", "redefine"):
            name = self.next()
            self.need(self.take("="))
            self.defined[name] = self.line()
        elif word in ("comment", "counter"):
            self.line()
        elif word == "chain":
            chain = self.table.chains.setdefault(self.name(), {"rules": []})
            if self.take("{"):
                self.chain(chain)
        else:
            self.need(word in ("set", "map"))
            found = self.table.sets.setdefault(self.name(), {"elements": [], "words": []})
            self.need(self.take("{"))
            while self.skip() != "}":
                if self.take("elements"):
                    self.need(self.take("="))
                    found["elements"] += self.value()[1]
                else:
                    found["words"] += self.line()
            self.next()
            self.later.append(lambda: self.check_set(found))

    def check_set(self, found):
        words = found["words"]
        keys = [key for key, _ in found["elements"]]
        ranged = any(
            not isinstance(part, str) or part.strip('"')[-1:] == "*" for key in keys for part in parts(key)
        )
        loads("interval" in words or not ranged, "a set has ranges without `flags interval`")

    def chain(self, chain):
        while self.skip() != "}":
            if self.take("type"):
                chain["type"], _, chain["hook"], _, *priority = self.line()
                base = priority[0].strip('"')
                chain["priority"] = PRIORITIES.get(base, 0) + int(
                    "".join(priority[base in PRIORITIES :]) or 0
                )
                self.need(chain["hook"] in ("prerouting", "input", "forward", "output", "postrouting"))
                # Every nat chain runs from the kernel's one NAT hook.
                nat = -100 if chain["hook"] in ("prerouting", "output") else 100
                chain["order"] = (nat if chain["type"] == "nat" else chain["priority"], chain["priority"])
            elif self.take("policy"):
                chain["policy"] = self.next()
            else:
                chain["rules"].append(self.rule())
        self.next()

    def comment(self):
        loads(len(self.next().strip('"').encode()) <= 128, "a comment is longer than 128 bytes")

    def primary(self):
        if self.take("("):
            value = self.value()
            self.need(self.take(")"))
            return value
        self.need(re.match(r'[\w":@]', self.peek() or ""))
        value = self.next()
        if self.peek() == "-" or (self.peek() == "/" and re.match(r"[\d.]+\.|.*:", value)):
            return (self.next(), value, self.next())
        return value

    def value(self):
        if self.take("{"):
            elements = []
            while self.skip() != "}":
                key, data = self.value(), None
                self.take("counter")
                if self.take("comment"):
                    self.comment()
                if self.take(":"):
                    data = self.verdict() if self.peek() in VERDICTS else self.value()
                elements += key[1] if key[0] == "{" else [(key, data)]
                self.need(self.skip() == "}" or self.take(","))
            self.next()
            loads(elements, "a set is empty")
            return ("{", elements)
        values = [self.primary()]
        while self.take("|", "or"):
            values = [("|", values[0], self.primary())]
        while self.take("."):
            values.append(self.primary())
        return values[0] if len(values) == 1 else (".", values)

    def verdict(self):
        word, table = self.next(), self.table
        if word not in ("jump", "goto"):
            return (word,)
        if self.take("{"):
            name, outer = f" {self.at}", self.known
            self.chain(table.chains.setdefault(name, {"rules": []}))
            self.known = outer
        else:
            name = self.name()
        self.later.append(lambda: loads(name in table.chains, f"there is no chain {name}"))
        return (word, name)

    def depend(self, key, value):
        """Record what a rule has settled about the packet; nft refuses a header that contradicts it."""
        loads(self.known.setdefault(key, value) == value, "a rule has conflicting protocols")

    def field(self):
        """A function of the packet, which gives None where it doesn't apply, and its type."""
        head, needs = self.next(), {}
        word = head if head in META else self.next()
        if head == "meta" or head in META:
            key, kind = self.need(META.get(word))
        elif head == "fib":
            keys = [word]
            while self.take("."):
                keys.append(self.next())
            result = self.next()
            self.need(result in ("type", "oif", "oifname", "check"))
            side = "saddr" if "saddr" in keys else "daddr"
            if result == "type":
                return (
                    lambda p: p["router"].kind(p["family"], p[side], p["iif"] if "iif" in keys else None)
                ), "route"
            if result == "oifname":
                return (lambda p: p["router"].fib(p, side, "iif" in keys)), "name"
            return (lambda p: int(bool(p["router"].fib(p, side, "iif" in keys)))), "exists"
        elif head == "ct" and word == "original":
            family = {"ip": 4, "ip6": 6}.get(self.take("ip", "ip6"))
            word = self.next()
            if word in ("saddr", "daddr"):
                needs["family"] = self.need(family or self.known.get("family"))
                key, kind = "original " + word, f"ip{needs['family']}"
            elif word == "protocol":
                key, kind = "proto", "proto"
            else:
                key, kind = (
                    self.need({"proto-dst": "original dport", "proto-src": "original sport"}.get(word)),
                    "port",
                )
        elif head == "ct":
            plain = {"mark": ("ctmark", "number"), "protocol": META["l4proto"], "l3proto": META["nfproto"]}
            self.need(word in plain or word in ("state", "status", "direction"))
            key, kind = plain.get(word, (word, word))
        elif head in ("ip", "ip6"):
            needs["family"] = SYMBOLS["family"][head]
            self.need(word in ("saddr", "daddr", "protocol" if head == "ip" else "nexthdr"))
            key, kind = (word, f"ip{needs['family']}") if "addr" in word else ("nexthdr", "proto")
        elif head in ("icmp", "icmpv6"):
            self.need(word == "type")
            needs = {"proto": SYMBOLS["proto"][head], "family": 4 if head == "icmp" else 6}
            key, kind = "type", head
        else:
            self.need(head in ("tcp", "udp", "th") and word in ("sport", "dport", "flags"))
            needs = {} if head == "th" else {"proto": SYMBOLS["proto"][head]}
            key, kind = word, "flags" if word == "flags" else "port"
        for need in needs.items():
            self.depend(*need)
        self.key = key
        family, proto = needs.get("family"), needs.get("proto")
        return (
            lambda p: p[key] if family in (None, p["family"]) and proto in (None, p["proto"]) else None
        ), kind

    def masked(self):
        read, kind = self.field()
        while self.peek() in BITWISE:
            apply, mask = BITWISE[self.next()], span(kind, self.primary())[0]
            read = lambda p, r=read, f=apply, m=mask: None if r(p) is None else f(r(p), m)  # noqa: E731
        return read, kind

    def fields(self):
        bracket = self.take("(")
        found = [self.masked()]
        self.need(not bracket or self.take(")"))
        while self.take("."):
            found.append(self.masked())
        return found

    def lookup(self, fields, value):
        """A function that gives the packet's element as a tuple, False if it has none, or None."""
        rows, table = [], self.table

        def resolve():
            named = isinstance(value, str) and value[0] == "@"
            loads(not named or value[1:] in table.sets, f"there is no set {value}")
            found = (
                table.sets[value[1:]]
                if named
                else {"elements": value[1] if value[0] == "{" else [(value, None)]}
            )
            for key, data in found["elements"]:
                loads(len(parts(key)) == len(fields), f"{key} doesn't fit its lookup")
                row = ([span(kind, part) for (_, kind), part in zip(fields, parts(key), strict=True)], data)
                if row not in rows:
                    rows.append(row)
            strict = named and "auto-merge" not in found["words"] and len(fields) == 1
            if len(rows) < 400 and (strict or any(data for _, data in rows)):
                for (one, _), (other, _) in combinations(rows, 2):
                    meet = all(a <= d and c <= b for (a, b), (c, d) in zip(one, other, strict=True))
                    loads(
                        not meet or (len(fields) > 1 and one != other),
                        "a set or map has conflicting intervals",
                    )

        def find(p):
            values = [read(p) for read, _ in fields]
            if None in values:
                return None
            for spans, data in rows:
                for (low, high), item in zip(spans, values, strict=True):
                    if not low <= item <= high:
                        break
                else:
                    return (data,)
            return False

        self.later.append(resolve)
        return find

    def operand(self):
        """A function of the packet that gives a value as written, a number, or None."""
        if self.peek() not in HEADERS:
            value = self.value()
            return lambda p: value
        fields = self.fields()
        if not self.take("map"):
            return fields[0][0]
        find = self.lookup(fields, self.value())
        return lambda p: (find(p) or (None,))[0]

    def match(self):
        self.key = None
        fields = self.fields()
        (read, kind), key = fields[0], self.key
        if self.take("set"):
            self.need(key in ("mark", "ctmark", "dport"))
            source = self.operand()

            def assign(p):
                if (value := source(p)) is None or read(p) is None:
                    return NO_MATCH
                p[key] = value if isinstance(value, int) else span(kind, value)[0]
                return None

            return assign
        if self.take("vmap"):
            find = self.lookup(fields, self.value())
            return lambda p: (find(p) or (NO_MATCH,))[0]
        how = self.take("==", "eq", "!=", "ne", "!", *COMPARE)
        value, negated = self.value(), how in ("!=", "ne", "!")
        single = len(fields) == 1 and value[0] not in "{@"
        if how in COMPARE:
            limit = span(kind, value)[0]
            return lambda p: None if read(p) is not None and COMPARE[how](read(p), limit) else NO_MATCH
        if single and kind in ("state", "status", "flags"):
            bits, mask = span(kind, value)[0], None
            while self.take(","):
                bits |= number(kind, self.next())
            if self.take("/"):
                mask = span(kind, self.value())[0]
                while self.take(","):
                    mask |= number(kind, self.next())
            elif how in (None, "!"):
                mask, bits, negated = bits, 0, not negated
            mask = -1 if mask is None else mask
            return lambda p: None if read(p) is not None and (read(p) & mask == bits) != negated else NO_MATCH
        if single:
            low, high = span(kind, value)
            if kind in ("family", "proto") and not negated and low == high:
                self.known[kind] = low
            return lambda p: (
                None if (x := read(p)) is not None and (low <= x <= high) != negated else NO_MATCH
            )
        if "proto" in [kind for _, kind in fields]:
            self.known["transport"] = True
        find = self.lookup(fields, value)
        return lambda p: None if (x := find(p)) is not None and bool(x) != negated else NO_MATCH

    def reject(self):
        answer = "port-unreachable"
        if self.take("with"):
            word = self.next()
            self.take("type")
            answer = self.next()
            if word == "tcp":
                self.depend("proto", 6)
                return lambda p: ("reject reset",) if p["proto"] == 6 else NO_MATCH
            self.need(word in ("icmp", "icmpv6", "icmpx"))
            if word != "icmpx":
                family = 4 if word == "icmp" else 6
                self.depend("family", family)
                return lambda p: ("reject " + answer,) if p["family"] == family else NO_MATCH
        return lambda p: ("reject " + answer,)

    def nat(self, word):
        family = {"ip": 4, "ip6": 6}.get(self.take("ip", "ip6"))
        if self.take("addr"):
            self.need(self.take(".") and self.take("port"))
        self.take("interval")
        prefix = self.take("prefix")
        to, address, port, base = self.take("to"), None, None, None
        if word in ("snat", "dnat") and self.peek() != ":":
            bracket, literal = self.take("["), self.peek()
            address = self.operand()
            self.need(not bracket or self.take("]"))
            family = family or self.known.get("family")
            if not family and literal not in HEADERS:
                family = 6 if ":" in literal else 4
            loads(family, f"{word} in an inet table needs `ip` or `ip6`")
            self.depend("family", family)
        if self.take(":") or (to and not address):
            port = self.operand()
            loads(
                self.known.keys() & {"proto", "transport"},
                "a port is mapped without a transport protocol match",
            )
        if self.trusted and self.take("base"):
            base = int(self.next())
        while self.take("persistent", "random", "fully-random", ","):
            pass
        side, status = ("d", 32) if word in ("dnat", "redirect") else ("s", 16)

        def translate(p):
            if family not in (None, p["family"]):
                return NO_MATCH
            host, ports = address and address(p), port and port(p)
            if (address and host is None) or (port and ports is None):
                return NO_MATCH
            if host is not None and not isinstance(host, int) and len(parts(host)) == 2:
                host, ports = parts(host)
            if word in ("masquerade", "redirect"):
                host = p["router"].own(p["family"], p["oif" if side == "s" else "iif"])
                if host is None:
                    return ("drop",)
            if host is not None:
                low, high = (host, host) if isinstance(host, int) else span(f"ip{p['family']}", host)
                old = p[side + "addr"]
                # Out of a plain range, the kernel picks by a hash.
                p[side + "addr"] = low | old & high - low if prefix else old if low <= old <= high else low
            if ports is not None and p["proto"] in (6, 17):
                low, high = (ports, ports) if isinstance(ports, int) else span("port", ports)
                old = p[side + "port"]
                p[side + "port"] = low + old - base if base else old if low <= old <= high else low
            p["status"] |= status
            p["translated"] = True
            return ("accept",)

        return translate

    def rule(self):
        steps, final = [], False
        self.known = {} if self.table.family == "inet" else {"family": SYMBOLS["family"][self.table.family]}
        while (word := self.peek()) not in END:
            if self.take("comment"):
                self.comment()
                continue
            loads(not final, f"{word} comes after a verdict")
            if word in VERDICTS:
                steps.append(lambda p, verdict=self.verdict(): verdict)  # noqa: B008
                final = word != "continue"
            elif self.take("reject"):
                steps.append(self.reject())
                final = True
            elif self.take("dnat", "snat", "masquerade", "redirect"):
                steps.append(self.nat(word))
                final = True
            elif self.take("counter"):
                while self.take("name", "packets", "bytes"):
                    self.next()
            elif self.take("log"):
                while self.take("prefix", "level", "group", "flags"):
                    loads(len(self.next()) < 130, "a log prefix is too long")
            elif self.tokens[self.at : self.at + 5] == ["tcp", "option", "maxseg", "size", "set"]:
                self.at += 5
                size = self.next()
                if size == "rt":
                    self.take("ip", "ip6")
                    size = self.next()
                steps.append(lambda p, size=size: p.update(mss=size) if p["proto"] == 6 else NO_MATCH)
            else:
                self.need(word in HEADERS or word == "(")
                steps.append(self.match())
        return steps

    def run(self, table, chain, p, depth=0):
        loads(depth < 16, "its chains nest too deeply")
        for rule in chain["rules"]:
            for step in rule:
                if verdict := step(p):
                    break
            else:
                continue
            if verdict is NO_MATCH or verdict[0] == "continue":
                continue
            p["trace"].append(id(rule))
            if verdict[0] == "return":
                return None
            if len(verdict) == 1:
                return verdict[0]
            if (inner := self.run(table, table.chains[verdict[1]], p, depth + 1)) or verdict[0] == "goto":
                return inner
        return None

    def hook(self, name, p):
        """None if the packet goes on."""
        p["translated"] = False
        for table, chain in self.hooks.get(name, ()):
            if SYMBOLS["family"].get(table.family, p["family"]) != p["family"]:
                continue
            if chain["type"] == "nat" and (p["translated"] or p["state"] != 8):
                continue
            untracked = name == "prerouting" and chain["priority"] < -200
            state, p["state"] = p["state"], 1 if untracked else p["state"]
            verdict = self.run(table, chain, p) or chain.get("policy", "accept")
            p["state"] = state
            if verdict != "accept":
                return verdict
        return None

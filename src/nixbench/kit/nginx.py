"""Read nginx.conf, and follow a request through it as nginx's documentation describes."""

import re
from collections.abc import Callable
from functools import cache
from ipaddress import ip_address, ip_network
from typing import Any
from urllib.parse import parse_qsl

from .checks import require

Block = list[tuple[str, list[str], Any]]
"""Directives: a name, its arguments, and the inner block or None."""

TOKEN = re.compile(
    r"""\s+|\#[^\n]*|"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([;{}])|((?:\\.|\$\{\w+\}|[^\s;{\\])+)""", re.S
)
VARIABLE = re.compile(r"\$(?:\{(\w+)\}|(\d|\w+))")
MOST_SEARCHES = 11
"""nginx looks for a location once, and again after at most ten rewrites."""


def parse(text: str) -> Block:
    stack: list[Block] = [[]]
    words: list[str] = []
    for double, single, mark, bare in (match.groups() for match in TOKEN.finditer(text)):
        if mark == "}":
            stack.pop()
        elif mark:
            require(words, "nginx.conf has an empty directive")
            inner: Block | None = [] if mark == "{" else None
            stack[-1].append((words[0], words[1:], inner))
            words = []
            if inner is not None:
                stack.append(inner)
        elif (word := next((w for w in (double, single, bare) if w is not None), None)) is not None:
            words.append(re.sub(r"""\\(["'\\])""", r"\1", word))
    require(len(stack) == 1 and not words, "nginx.conf doesn't parse")
    return stack[0]


def named(block: Block, *names: str) -> Block:
    return [directive for directive in block if directive[0] in names]


@cache
def search(pattern: str, text: str, operator: str = "~") -> re.Match[str] | None:
    return re.search(re.sub(r"\(\?<(?=\w)", "(?P<", pattern), text, re.I if "*" in operator else 0)


@cache
def within(address: str, network: str) -> bool:
    return network == "all" or ip_address(address) in ip_network(network, strict=False)


class Request:
    """One HTTPS request, taken through nginx's choice of server and location, and its rewrite phase."""

    def __init__(
        self,
        http: Block,
        domain: str,
        url: str,
        address: str,
        method: str = "GET",
        exists: Callable[[str], bool] = lambda path: False,
    ) -> None:
        uri, _, query = url.partition("?")
        self.http, self.address, self.exists = http, address, exists
        self.status: str | None = None
        """The arguments of the `return` or the redirect that answers it, if one does."""
        self.is_internal = False
        """Whether a `rewrite` has changed it, which opens `internal` locations to it."""
        self.variables = {
            "request_uri": url,
            "host": domain,
            "server_name": domain,
            "scheme": "https",
            "remote_addr": address,
            "request_method": method,
        }
        self._go_to(uri, query)
        servers = [
            block
            for _, _, block in named(http, "server")
            if any(domain in names for _, names, _ in named(block, "server_name"))
            and any("ssl" in words for _, words, _ in named(block, "listen"))
        ]
        self.blocks = [http, *servers[:1]]
        if not servers:
            self.status = "404"
            return
        self.rewrite(servers[0])
        self._must_search = True
        for _ in range(MOST_SEARCHES):
            if self.status or not self._must_search:
                return
            self._must_search = False
            self.blocks[2:] = self.locate(servers[0], self.variables["uri"])[0]
            if len(self.blocks) > 2:
                self.rewrite(self.blocks[-1])
        if self._must_search and not self.status:
            self.status = "500"

    def _go_to(self, uri: str, query: str) -> None:
        self.variables = {key: value for key, value in self.variables.items() if not key.startswith("arg_")}
        self.variables |= dict.fromkeys(("uri", "document_uri", "fastcgi_script_name"), uri)
        self.variables |= {"args": query, "query_string": query, "is_args": "?" if query else ""}
        self.variables |= {"arg_" + key: value for key, value in parse_qsl(query)}

    def locate(self, block: Block, uri: str) -> tuple[list[Block], bool]:
        """The chain of locations for a URI, and whether the choice is final."""
        prefixes, patterns = [], []
        for _, words, inner in named(block, "location"):
            operator, path = words if len(words) == 2 else ("", words[0])
            if operator == "=" and path == uri:
                return [inner], True
            if operator.startswith("~"):
                patterns.append((operator, path, inner))
            elif operator != "=" and uri.startswith(path):
                prefixes.append((path, operator, inner))
        require(len({path for path, _, _ in prefixes}) == len(prefixes), "nginx.conf has a location twice")
        chain: list[Block] = []
        if prefixes:
            _, operator, inner = max(prefixes, key=lambda prefix: len(prefix[0]))
            deeper, final = self.locate(inner, uri)
            chain = [inner, *deeper]
            if final or operator == "^~":
                return chain, final
        for operator, pattern, inner in patterns:
            if self.matches(pattern, uri, operator):
                return [inner, *self.locate(inner, uri)[0]], True
        return chain, False

    def matches(self, pattern: str, text: str, operator: str) -> bool:
        if match := search(pattern, text, operator):
            groups = {str(n): group for n, group in enumerate(match.groups(), 1)} | match.groupdict()
            self.variables |= {name: group or "" for name, group in groups.items()}
        return bool(match)

    def expand(self, text: str) -> str:
        return VARIABLE.sub(lambda match: self.variable(match[1] or match[2]), text) if "$" in text else text

    def variable(self, name: str) -> str:
        for kind, words, rows in named(self.http, "map", "geo"):
            if words[-1] != "$" + name:
                continue
            table: dict[str, str] = {key: values[0] for key, values, _ in rows if values}
            default = table.pop("default", "")
            if kind == "geo":
                hits = [key for key in table if within(self.address, key)]
                return table[max(hits, key=lambda key: ip_network(key).prefixlen)] if hits else default
            subject = self.expand(words[0])
            patterns = (k for k in table if k[:1] == "~" and self.matches(k.lstrip("~*"), subject, k[:2]))
            return self.expand(table.get(subject if subject in table else next(patterns, ""), default))
        return self.variables.get(name, "")

    def holds(self, words: list[str]) -> bool:
        words = [words[0].removeprefix("("), *words[1:]]
        words = [word for word in (*words[:-1], words[-1].removesuffix(")")) if word]
        if words[0].lstrip("!") in ("-f", "-d", "-e"):
            return self.exists(self.expand(words[1])) != words[0].startswith("!")
        subject = self.expand(words[0])
        if len(words) == 1:
            return subject not in ("", "0")
        operator, other = words[1], "".join(words[2:])
        same = self.matches(other, subject, operator) if "~" in operator else subject == self.expand(other)
        return same != operator.startswith("!")

    def rewrite(self, block: Block) -> bool:
        """Run a block's directives of the rewrite module. True if one of them ends the run."""
        for name, words, inner in block:
            if name == "set":
                self.variables[words[0][1:]] = self.expand(words[1])
            elif name == "return":
                self.status = " ".join(map(self.expand, words))
                return True
            elif name == "break":
                self._must_search = False
                return True
            elif name == "if" and self.holds(words) and self.rewrite(inner):
                return True
            elif name == "rewrite" and self.matches(words[0], self.variables["uri"], "~"):
                flag = "".join(words[2:])
                self._replace(words[1], flag)
                if flag or self.status:
                    return True
        return False

    def _replace(self, replacement: str, flag: str) -> None:
        # The request's own arguments follow the new ones, unless the replacement ends in a question mark.
        old = "" if replacement.endswith("?") else self.variables["args"]
        uri, _, new = map(self.expand, replacement.removesuffix("?").partition("?"))
        query = "&".join(filter(None, (new, old)))
        if flag in ("redirect", "permanent") or replacement.startswith(("http://", "https://", "$scheme")):
            self.status = f"{301 if flag == 'permanent' else 302} {uri}{'?' if query else ''}{query}"
        else:
            self._go_to(uri, query)
            self.is_internal, self._must_search = True, flag != "break"

    def inherited(self, *names: str) -> Block:
        """The directives of the innermost block that has any of these."""
        return next((found for block in reversed(self.blocks) if (found := named(block, *names))), [])

    def setting(self, name: str, default: str | None = None) -> str | None:
        found = self.inherited(name)
        return found[-1][1][0] if found else default

    def own(self, name: str) -> str | None:
        """The first argument of a directive that isn't inherited."""
        found = named(self.blocks[-1], name)
        require(len(found) < 2, f"nginx.conf has {name} twice in a location")
        return found[0][1][0] if found else None

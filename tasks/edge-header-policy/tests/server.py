"""A model of nginx, from the request to the response's headers, with imagined files and back ends."""

import re
from posixpath import normpath
from urllib.parse import unquote

from kit import require
from kit.nginx import TOKEN, named, search

VARIABLE = re.compile(r"\$(?:\{(\w+)\}|([1-9]|\w*))")
BUILTIN = re.compile(
    r"(upstream_|sent_http_|http_|arg_|cookie_|proxy_|remote_|server_|request|ssl_|document_).*"
    r"|[1-9]|uri|args|is_args|query_string|host|hostname|scheme|https|status|realpath_root"
)
SUCCESSES = {200, 201, 204, 206, 301, 302, 303, 304, 307, 308}
BACK_END = [
    ("x-frame-options", "ALLOWALL"),
    ("content-security-policy", "script-src 'nonce-abc'"),
    ("strict-transport-security", "max-age=300"),
    ("cache-control", "private"),
    ("set-cookie", "session=abc; HttpOnly"),
    ("set-cookie", "language=en"),
    ("x-powered-by", "app"),
    ("x-request-id", "7"),
]
# A reserved character and its escape are different URLs (RFC 3986, section 2.2).
RESERVED = re.compile(r"(?i)%(?=2[146-9abcf]|3[abd]|40)")
STOCK = ("mime.types", "fastcgi.conf", "uwsgi_params")


def starts(holds, why):
    require(holds, f"nginx would not start: {why}")


def parse(text):
    stack, words, end = [[]], [], 0
    for match in TOKEN.finditer(text):
        double, single, mark, bare = match.groups()
        end = match.end()
        if mark == "}":
            starts(len(stack) > 1 and not words, "an unexpected }")
            stack.pop()
        elif mark:
            starts(words, f"an unexpected {mark}")
            inner = [] if mark == "{" else None
            stack[-1].append((words[0], words[1:], inner))
            words = []
            if inner is not None:
                stack.append(inner)
        elif (word := next((w for w in (double, single, bare) if w is not None), None)) is not None:
            starts(bare or text[end : end + 1] in " \t\n;{)", f"no space after {match[0]}")
            escapes = {"t": "\t", "r": "\r", "n": "\n"}
            words.append(re.sub(r"""\\(["'\\trn])""", lambda m, e=escapes: e.get(m[1], m[1]), word))
    starts(len(stack) == 1 and not words, "nginx.conf ends early")
    return stack[0]


def walk(block):
    for directive in block:
        yield directive
        yield from walk(directive[2] or [])


def bucket(http, name):
    """The longest key that a hash takes."""
    return int(next((words[0] for _, words, _ in named(http, name)), 64)) - 18


class Config:
    def __init__(self, text):
        self.http = named(parse(text), "http")[0][2]
        self.maps = {
            words[-1][1:].lower(): (kind, words, rows) for kind, words, rows in named(self.http, "map", "geo")
        }
        self.servers = [block for _, _, block in named(self.http, "server")]
        known = set(self.maps) | {words[0][1:].lower() for name, words, _ in walk(self.http) if name == "set"}
        known |= {name.lower() for name in re.findall(r"\(\?P?<(\w+)>", text)}
        starts(
            all(len(name) <= bucket(self.http, "variables_hash_bucket_size") for name in known),
            "a long variable",
        )
        texts = []
        for kind, words, rows in self.maps.values():
            if kind == "map":
                starts(
                    all(len(values) == (key not in ("volatile", "hostnames")) for key, values, _ in rows),
                    "a map's row",
                )
                keys = [key.lower() for key, _, _ in rows if key[:1] != "~"]
                starts(len(set(keys)) == len(keys), f"the map {words[1]} has a key twice")
                limit = bucket(self.http, "map_hash_bucket_size")
                starts(all(len(key) <= limit for key in keys), "a key is too long for map_hash_bucket_size")
                texts += [words[0], *(value for _, values, _ in rows for value in values)]
        for name, words, inner in walk([d for d in self.http if d[0] not in ("map", "geo")]):
            if name in ("add_header", "set", "more_set_headers"):
                texts += words
                starts(
                    name != "add_header" or (len(words) > 1 and words[2:] in ([], ["always"])),
                    f"add_header {words}",
                )
            elif name == "include":
                stock = words[0].endswith(STOCK) or "nginx-recommended-" in words[0]
                require(stock, f"the dry run doesn't read {words[0]}")
            elif name == "location":
                starts(
                    len(words) == 1 or (len(words) == 2 and words[0] in ("=", "^~", "~", "~*")),
                    f"location {words}",
                )
            if name == "if" or (name == "location" and words[0][0] in "~@"):
                for _, (target, *_), _ in named(inner, "proxy_pass"):
                    starts("$" in target or target.count("/") < 3, f"proxy_pass has a path in {name} {words}")
            starts(name != "if" or not named(inner, "proxy_hide_header"), "proxy_hide_header is in an if")
            paths = [(w[0] == "=", w[-1]) for _, w, _ in named(inner or [], "location") if w[0][0] != "~"]
            starts(len(set(paths)) == len(paths), "a location is there twice")
        for text in texts:
            for match in VARIABLE.finditer(text):
                name = (match[1] or match[2]).lower()
                starts(name in known or BUILTIN.fullmatch(name), f"the unknown variable ${name} in {text}")

    def server(self, scheme, host):
        def listens(block):
            return [
                words for _, words, _ in named(block, "listen") if ("ssl" in words) == (scheme == "https")
            ]

        servers = [block for block in self.servers if listens(block)]
        exact = [b for b in servers if any(host in words for _, words, _ in named(b, "server_name"))]
        return (
            exact or [b for b in servers if any("default_server" in words for words in listens(b))] or servers
        )[0]


def resource(url):
    path = unquote(url.partition("?")[0])
    return normpath("/" + path.lstrip("/")).rstrip("/") + "/" * path.endswith("/")


def exists(path):
    return "missing" not in path and bool(re.search(r"(/|\.\w+)$", path))


class Exchange:
    def __init__(self, config, scheme, host, url, password):
        self.config, self.password = config, password
        self.server = config.server(scheme, host)
        self.fixed = {
            "request_uri": url,
            "request": f"GET {url} HTTP/1.1",
            "request_method": "GET",
            "args": url.partition("?")[2],
            "host": host,
            "http_host": host,
            "scheme": scheme,
            "https": "on" * (scheme == "https"),
            "ssl_protocol": "TLSv1.3" * (scheme == "https"),
            "server_port": "443" if scheme == "https" else "80",
            "server_name": named(self.server, "server_name")[0][1][0],
        }
        self.uri, self.values, self.headers, self.upstream = resource(url), {}, [], []
        self.internal, self.turns, self.body, self.status = False, 0, None, 0
        self.status = self.enter()
        pages = [words for _, words, _ in self.inherited("error_page") if str(self.status) in words[:-1]]
        if pages and self.body is None:
            status, code = self.status, pages[0][-2]
            self.headers = [header for header in self.headers if header[0] != "location"]
            self.status = self.redirect(self.expand(pages[0][-1]))
            if self.status == 200 and code != "=":
                self.status = int(code[1:]) if code[0] == "=" else status

    def variable(self, name):
        name = name.lower()
        if name in self.values:
            return self.values[name]
        if name in self.config.maps:
            kind, words, rows = self.config.maps[name]
            table = {key: values[0] for key, values, _ in reversed(rows) if values}
            if kind == "geo":
                return table.get("default", "")
            subject = self.expand(words[0])
            plain = {
                k.removeprefix("\\").lower(): v for k, v in table.items() if k[:1] != "~" and k != "default"
            }
            value = plain.get(subject.lower())
            if value is None:
                patterns = (key for key, _, _ in rows if key[:1] == "~" and subject)
                hit = next(
                    (k for k in patterns if self.matches(k[1 + (k[:2] == "~*") :], subject, k[:2])), "default"
                )
                value = table.get(hit, "")
            value = self.expand(value)
            if not named(rows, "volatile"):
                self.values[name] = value
            return value
        for prefix, headers in (("sent_http_", self.headers), ("upstream_http_", self.upstream)):
            if name.startswith(prefix):
                return ", ".join(value for key, value in headers if prefix + key.replace("-", "_") == name)
        live = {"uri": self.uri, "document_uri": self.uri, "status": str(self.status)}
        live |= {"is_args": "?" * bool(self.fixed["args"]), "query_string": self.fixed["args"]}
        return live.get(name, self.fixed.get(name, ""))

    def expand(self, text):
        return VARIABLE.sub(lambda match: self.variable(match[1] or match[2]), text)

    def matches(self, pattern, text, operator):
        pattern = re.sub(
            r"\\Q(.*?)(?:\\E|$)|\\.",
            lambda m: m[0].replace(r"\z", r"\Z") if m[1] is None else re.escape(m[1]),
            pattern,
        )
        if match := search(re.sub(r"\\x\{(\w\w)\}", r"\\x\1", pattern), text, operator):
            groups = {str(n): group for n, group in enumerate(match.groups(), 1)} | match.groupdict()
            self.values |= {name.lower(): group or "" for name, group in groups.items()}
        return bool(match)

    def holds(self, words):
        words = [*words[:-1], words[-1][:-1]] if words[-1] != ")" else words[:-1]
        words = [words[0][1:], *words[1:]] if words[0] != "(" else words[1:]
        if words[0].lstrip("!") in ("-f", "-d", "-e"):
            return exists(self.expand(words[1])) != words[0].startswith("!")
        subject = self.expand(words[0])
        if len(words) == 1:
            return subject not in ("", "0")
        same = (
            self.matches(words[2], subject, words[1]) if "~" in words[1] else subject == self.expand(words[2])
        )
        return same != words[1].startswith("!")

    def rewrite(self, block):
        """A status, `last`, `break` or None."""
        for name, words, inner in block:
            if name == "set":
                self.values[words[0][1:].lower()] = self.expand(words[1])
            elif name == "return":
                status = int(words[0]) if words[0].isdigit() else 302
                if status in (301, 302, 303, 307, 308):
                    self.headers.append(("location", self.expand(words[-1])))
                elif len(words) > 1:
                    self.body = words[1]
                return status
            elif name == "break":
                return name
            elif name == "rewrite" and self.matches(words[0], self.uri, "~"):
                target, flag = self.expand(words[1]), "".join(words[2:])
                if flag in ("redirect", "permanent"):
                    self.headers.append(("location", target))
                    return 302 if flag == "redirect" else 301
                self.uri, self.internal = target.partition("?")[0], True
                return flag or "last"
            elif name == "if" and self.holds(words):
                if len(self.blocks) > 2:
                    self.condition = [inner]
                if result := self.rewrite(inner):
                    return result
        return None

    def locate(self, block):
        """The chain of locations, and `final` or `slash` if the search ends there."""
        places = [
            (*(words if len(words) == 2 else ("", words[0])), inner)
            for _, words, inner in named(block, "location")
        ]
        plain = [place for place in places if place[0][:1] != "~"]
        for operator, path, inner in plain:
            if operator == "=" and path == self.uri:
                self.prefix = path
                return [inner], "final"
        for _, path, inner in plain:
            if (
                path == self.uri + "/"
                and named(inner, "proxy_pass")
                and all(p != self.uri for _, p, _ in plain)
            ):
                return [inner], "slash"
        chain = []
        if prefixes := [place for place in plain if place[0] != "=" and self.uri.startswith(place[1])]:
            operator, self.prefix, inner = max(prefixes, key=lambda place: len(place[1]))
            deeper, end = self.locate(inner)
            chain = [inner, *deeper]
            if end or operator == "^~":
                return chain, end
        for operator, pattern, inner in places:
            if operator[:1] == "~" and self.matches(pattern, self.uri, operator):
                return [inner, *self.locate(inner)[0]], "final"
        return chain, None

    def inherited(self, name):
        return next(
            (found for block in reversed(self.blocks + self.condition) if (found := named(block, name))), []
        )

    def setting(self, name, default=None):
        return next((words[0] for _, words, _ in self.inherited(name)), default)

    def redirect(self, target):
        self.internal = True
        if target[0] == "@":
            place = next(inner for _, words, inner in named(self.server, "location") if words == [target])
            return self.serve([place])
        self.uri = target.partition("?")[0]
        return self.enter()

    def enter(self):
        self.blocks, self.condition = [self.config.http, self.server], []
        result = self.rewrite(self.server)
        return result if isinstance(result, int) else self.route()

    def route(self):
        self.prefix = ""
        chain, end = self.locate(self.server)
        if end == "slash":
            self.blocks = [self.config.http, self.server, *chain]
            self.headers.append(("location", self.uri + "/"))
            return 301
        return self.serve(chain)

    def serve(self, chain):
        self.blocks, self.condition = [self.config.http, self.server, *chain], []
        self.turns += 1
        if self.turns > 10:
            return 500
        if self.inherited("internal") and not self.internal:
            return 404
        own, asked = self.blocks[-1], self.uri
        if (result := self.rewrite(own) if chain else None) == "last":
            return self.route()
        if isinstance(result, int):
            return result
        if self.setting("auth_basic", "off") != "off" and not self.password:
            return 401
        root = self.setting("root", "html")

        def file(uri):
            aliases = named(own, "alias")
            return self.expand(aliases[0][1][0]) + uri.removeprefix(self.prefix) if aliases else root + uri

        for _, words, _ in [] if self.condition else named(own, "try_files"):
            tried = [(self.expand(word), word.endswith("/")) for word in words[:-1]]
            hit = next(
                (uri for uri, folder in tried if exists(file(uri)) and uri.endswith("/") == folder), None
            )
            if hit is None:
                return int(words[-1][1:]) if words[-1][0] == "=" else self.redirect(self.expand(words[-1]))
            self.uri = hit
        for _, words, _ in named(next(iter(self.condition), []) + own, "proxy_pass"):
            return self.proxy(words[0], rewritten=result == "break" and self.uri != asked)
        if not exists(file(self.uri)):
            return 404
        if self.uri.endswith("/"):
            return self.redirect(self.uri + self.setting("index", "index.html"))
        self.body = file(self.uri)
        return 200

    def proxy(self, target, rewritten):
        if "down" in self.uri:
            return 502
        origin, url = re.fullmatch(r"(\w+://[^/]+)(.*)", self.expand(target)).groups()
        path, _, query = url.partition("?")
        path = unquote(RESERVED.sub("%25", path))
        if not url or url == self.fixed["request_uri"] or (rewritten and "$" not in target):
            sent = f"{self.uri}?{self.fixed['args']}"
        elif "$" in target:
            sent = f"{path}?{query}"
        else:
            sent = f"{path}{self.uri.removeprefix(self.prefix)}?{self.fixed['args']}"
        asked = next((f for block in reversed(self.blocks) if (f := proxy_headers(block))), [])
        self.upstream = BACK_END
        status = 404 if "missing" in self.uri else 200
        if status == 404 and self.setting("proxy_intercept_errors") == "on":
            return status
        self.body = [origin + sent.removesuffix("?"), sorted(asked)]
        hidden = {words[0].lower() for _, words, _ in self.inherited("proxy_hide_header")}
        hidden -= {words[0].lower() for _, words, _ in self.inherited("proxy_pass_header")}
        self.headers += [(name, value) for name, value in BACK_END if name not in hidden]
        return status

    def finish(self, outer=True):
        """Run the header filters. Without `outer`, what the http block adds is left out."""
        added, mode = [], "on"
        for block in (self.blocks + self.condition)[not outer :]:
            for name, words, _ in named(block, "more_set_headers", "more_clear_headers"):
                self.more(name, list(words))
            mode = next((words[0] for _, words, _ in named(block, "add_header_inherit")), mode)
            own = [words for _, words, _ in named(block, "add_header")]
            added = own + added if mode == "merge" else own if own or mode == "off" else added
        for name, text, *always in added:
            if (always or self.status in SUCCESSES) and (value := self.expand(text)):
                self.headers.append((name.lower(), value))
        headers = {}
        for name, value in self.headers:
            headers.setdefault(name, []).append(value)
        answer = [
            self.status,
            self.body,
            self.setting("auth_basic_user_file"),
            self.setting("client_max_body_size"),
        ]
        return answer, {name: sorted(values) for name, values in headers.items()}

    def more(self, directive, words):
        append = False
        while words[0] in ("-s", "-a"):
            if words.pop(0) == "-a":
                append = True
            elif str(self.status) not in words.pop(0).split():
                return
        for word in words:
            name, _, text = word.partition(":")
            value = self.expand(text.lstrip()) if directive == "more_set_headers" else ""
            if not append:
                self.headers = [header for header in self.headers if header[0] != name.lower()]
            if value:
                self.headers.append((name.lower(), value))


def proxy_headers(block):
    found = [" ".join(words) for _, words, _ in named(block, "proxy_set_header")]
    return found + [
        "recommended" for _, words, _ in named(block, "include") if "nginx-recommended-" in words[0]
    ]

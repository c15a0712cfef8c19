"""How glibc, nss-mdns and systemd-resolved look up a host, given the `names` probe."""

import re

from kit.systemd import Unit


def services(names):
    """nsswitch.conf's hosts line as glibc reads it: each service, with the statuses that end a lookup."""
    line = re.findall(r"(?m)^hosts:(.*)", names["files"]["nsswitch.conf"])[-1]
    statuses = {"SUCCESS", "NOTFOUND", "UNAVAIL", "TRYAGAIN"}
    found = []
    # A second bracket in a row ends the list.
    while entry := re.match(r"\s*([^\s\[]+)\s*(?:\[([^\]]*)\])?", line):
        line, ends = line[entry.end() :], {"SUCCESS"}
        for negated, status, action in re.findall(r"(!?)(\w+)\s*=\s*(\w+)", (entry[2] or "").upper()):
            chosen = statuses - {status} if negated else {status}
            ends = ends | chosen if action == "RETURN" else ends - chosen
        found.append((entry[1], ends))
    return found


def allowed(names, name):
    if "mdns.allow" not in names["files"]:
        return is_short(name)
    domains = [line.split("#")[0].strip() for line in names["files"]["mdns.allow"].splitlines()]
    return any(domain == "*" or name.endswith("." + domain.lstrip(".")) for domain in domains if domain)


def is_short(name):
    return re.fullmatch(r"[^.]+\.local", name)


def resolved_conf(names):
    return Unit(*(text for _, text in sorted(names["resolvedFiles"].items())))


def is_routed(names, name):
    """resolved keeps names below .local from the name servers, unless one of its domains covers them."""
    if not (name and name.endswith(".local")):
        return True
    domains = resolved_conf(names).words("Resolve", "Domains")
    domains += [
        word for text in names["delegates"].values() for word in Unit(text).words("Delegate", "Domains")
    ]
    return any(not domain or name.endswith("." + domain) for domain in (word.strip("~.") for word in domains))


def uses_stub(names):
    listens = resolved_conf(names).last("Resolve", "DNSStubListener") not in ("no", "false", "off", "0")
    return names["resolved"] and listens and names["resolvConf"].endswith("stub-resolv.conf")


def servers_asked(names, name):
    """The name servers that a host with resolved sends a query to."""
    conf = resolved_conf(names)
    scopes = [(conf.words("Resolve", "DNS"), conf.words("Resolve", "Domains"))]
    if "resolve" not in dict(services(names)) and not uses_stub(names):
        return sorted(scopes[0][0])
    for delegate in map(Unit, names["delegates"].values()):
        scopes.append((delegate.words("Delegate", "DNS"), delegate.words("Delegate", "Domains")))
    scopes += [(tunnel["dns"], ["~."]) for tunnel in names["tunnels"].values()]

    def labels(word):
        domain = word.strip("~.")
        if not domain:
            return 0
        return domain.count(".") + 1 if f".{name}".endswith(f".{domain}") else -1

    ranked = [(max(map(labels, domains), default=-1), servers) for servers, domains in scopes if servers]
    best = max(rank for rank, _ in ranked)
    return sorted({server for rank, servers in ranked if rank == best for server in servers})


def look_up(names, name, family, known, *, outage=False):
    """Who answers, and the services asked. `name` is None for an address; `known` has the sources that have it.

    In an `outage` the name servers are silent. For a name, `dns` reports that as UNAVAIL, and `resolve` as TRYAGAIN.
    """
    asked = []
    for service, ends in services(names):
        source, status = service, "NOTFOUND"
        if mdns := re.fullmatch(r"mdns([46]?)(_minimal)?", service):
            source = "mdns"
            usable = "nss-mdns" in names["modules"] and names["avahi"]["enable"] and names["avahi"][family]
            takes = (name and is_short(name)) if mdns[2] else (name is None or allowed(names, name))
            if not (usable and takes and mdns[1] in ("", family[-1])):
                status = "UNAVAIL"
        elif service == "resolve":
            source = "files" if "files" in known else "dns"
            if not names["resolved"]:
                status = "UNAVAIL"
            elif source == "dns" and (outage or not is_routed(names, name)):
                status = "TRYAGAIN"
        elif service == "dns" and (outage or (uses_stub(names) and not is_routed(names, name))):
            status = "UNAVAIL"
        asked.append(service)
        if status == "NOTFOUND" and source in known:
            status = "SUCCESS"
        if status in ends:
            return (source if status == "SUCCESS" else None), asked
    return None, asked

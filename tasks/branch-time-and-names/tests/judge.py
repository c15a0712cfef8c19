import json
import re

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.systemd import Unit

DEFAULTS = {
    "ntp": [],
    "isolated": False,
    "timesyncd": "",
    "mdnsDomains": ["local"],
    "families": ["ipv4"],
    "resolver": "plain",
}
REAL = {
    "mill-office": {"mdnsDomains": ["local", "mill.internal"], "ntp": ["10.1.0.123"], "isolated": True},
    "quay-office": {
        "resolver": "resolved",
        "mdnsDomains": ["local", "quay.internal"],
        "ntp": ["10.2.0.124", "10.2.0.123"],
        "timesyncd": "RootDistanceMaxSec=15\nPollIntervalMaxSec=1024\n",
    },
    "market-till": {},
}
# One host for each site, with the same name.
UNSEEN = {
    "dairy": {
        "resolver": "resolved",
        "families": ["ipv6"],
        "mdnsDomains": ["barn.local", "local"],
        "ntp": ["fd00:4::123"],
        "timesyncd": "; a second opinion\nNTP=fd00:4::7\n  NTP = fd00:4::8 fd00:4::6\n\n#NTP=fd00:4::9\n"
        "ConnectionRetrySec=20\nConnectionRetrySec=45\nFallbackNTP=spare.example.org",
    },
    "quarry": {
        "resolver": "resolved",
        "families": ["ipv4", "ipv6"],
        "mdnsDomains": ["local", "pit.example"],
        "ntp": ["10.5.0.123"],
        "isolated": True,
        "timesyncd": "NTP=\nNTP=10.5.0.9\nFallbackNTP=10.5.0.10\n",
    },
    "vault": {"resolver": "resolved", "mdnsDomains": ["local", "vault.internal"], "isolated": True},
    "stall": {"resolver": "resolved", "ntp": ["10.7.0.123"]},
}
NO_LOOKUPS = {"vault"}
OWN_SERVERS = {"mill-office": ["192.168.77.2"], "stall": ["10.7.9.2", "10.7.9.1"], "quarry": ["10.5.9.1"]}
OWN_MODULES = {"quay-office": "libvirt_guest", "quarry": "ldap"}
HEAD_OFFICE = {
    "real": ["time1.example.org", "time2.example.org"],
    "unseen": ["tock.example.org", "tick.example.org"],
}
BUILT_IN = "(systemd's built-in servers)"


def unseen(candidate, sites=UNSEEN):
    inventory = {
        "headOffice": {"ntp": HEAD_OFFICE["unseen"]},
        "sites": {name: {"dns": ["10.9.0.53"], **site} for name, site in sites.items()},
        "hosts": {name: {"site": name, "role": "office"} for name in sites},
    }
    for name in NO_LOOKUPS:
        inventory["hosts"][name]["mdnsLookups"] = False
    servers = {name: " ".join(map(json.dumps, OWN_SERVERS[name])) for name in ("stall", "quarry")}
    return candidate.variant(
        {
            "inventory.nix": f"builtins.fromJSON ''{json.dumps(inventory)}''",
            "hosts/stall.nix": f"{{ services.timesyncd.servers = [ {servers['stall']} ]; }}",
            "hosts/quarry.nix": f"""{{ lib, ... }}: {{
              services.timesyncd.servers = [ {servers["quarry"]} ];
              system.nssDatabases.hosts = lib.mkOrder 450 [ "ldap" ];
            }}""",
        }
    )


def hosts(candidate):
    for tree, sites in ((candidate, REAL), (unseen(candidate), UNSEEN)):
        for name, site in sites.items():
            yield tree, name, DEFAULTS | site


def time_settings(*texts):
    unit = Unit(f"[Time]\nFallbackNTP={BUILT_IN.replace(' ', '_')}", *texts)
    lists = {key: list(dict.fromkeys(unit.words("Time", key))) for key in ("NTP", "FallbackNTP")}
    # The first assignment of the fallback replaces the built-in list.
    if len(lists["FallbackNTP"]) > 1:
        lists["FallbackNTP"] = [server for server in lists["FallbackNTP"] if not server.startswith("(")]
    keys = ("PollIntervalMinSec", "PollIntervalMaxSec", "ConnectionRetrySec", "RootDistanceMaxSec")
    return lists | {key: (unit.last("Time", key) or "").removesuffix("s") for key in keys}


def check_time(tree, host, site):
    found = tree.value("time", host)
    require(len(found["pool"]) or site["isolated"], f"{host} has lost the public pool")
    head_office = [] if site["isolated"] else HEAD_OFFICE["real" if host in REAL else "unseen"]
    servers = OWN_SERVERS.get(host, []) + site["ntp"] + head_office
    pool = "" if site["isolated"] else " ".join(found["pool"])
    ours = f"[Time]\nNTP={' '.join(servers)}\nFallbackNTP={pool}\nPollIntervalMaxSec=256\nConnectionRetrySec=10\n"
    settings = time_settings(*(text for _, text in sorted(found["files"].items())))
    unchanged(
        settings, time_settings(ours + site["timesyncd"]), f"{host}'s time settings, against docs/time.md"
    )


@criterion("time-servers")
def time_servers(candidate):
    for tree, host, site in hosts(candidate):
        if not site["timesyncd"]:
            check_time(tree, host, site)


@criterion("time-tuning")
def time_tuning(candidate):
    for tree, host, site in hosts(candidate):
        if site["timesyncd"]:
            check_time(tree, host, site)
    retuned = unseen(candidate, UNSEEN | {"stall": UNSEEN["stall"] | {"timesyncd": "PollIntervalMinSec=64"}})
    units = [tree.value("timeUnit", "stall") for tree in (unseen(candidate), retuned)]
    require(units[0] != units[1], "a deploy that changes a site's lines doesn't restart timesyncd")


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


def look_up(names, name, family, known):
    """Who answers, and the services asked. `name` is None for an address; `known` has the sources that have it."""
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
            status = status if names["resolved"] else "UNAVAIL"
        if status != "UNAVAIL":
            asked.append(service)
            status = "SUCCESS" if source in known else status
        if status in ends:
            return (source if status == "SUCCESS" else None), asked
    return None, asked


@criterion("site-names")
def site_names(candidate):
    for tree, host, site in hosts(candidate):
        if host in NO_LOOKUPS:
            continue
        names = tree.value("names", host)
        for family in site["families"]:
            for domain in site["mdnsDomains"]:
                source, _ = look_up(names, f"device.{domain}", family, {"mdns"})
                require(source == "mdns", f"{host} doesn't resolve device.{domain} over {family}")
        wanted = "mdns" + ("" if len(site["families"]) == 2 else site["families"][0][-1])
        for service, _ in services(names):
            if service.startswith("mdns") and wanted != "mdns":
                equal(service.removesuffix("_minimal"), wanted, f"{host}'s mDNS module")


@criterion("lookup-order")
def lookup_order(candidate):
    for tree, host, site in hosts(candidate):
        names, family = tree.value("names", host), site["families"][0]
        longer = [f"device.{domain}" for domain in site["mdnsDomains"] if domain != "local"]
        for name in [*longer, "www.example.org", None]:
            what = f"{host}, asked for {name or 'an address'},"
            equal(
                look_up(names, name, family, {"files", "dns", "mdns"})[0],
                "files",
                f"what {what} believes first",
            )
            equal(
                look_up(names, name, family, {"dns", "mdns"})[0],
                "dns",
                f"what {what} believes after /etc/hosts",
            )
        source, _ = look_up(names, "bank.example.org", family, {"mdns"})
        require(source is None, f"{host} believes mDNS about a domain that isn't the site's")
        for module in filter(None, ["mymachines", OWN_MODULES.get(host)]):
            equal(look_up(names, "guest", family, {module})[0], module, f"what finds {host}'s {module} names")
        own_name = {"myhostname", "dns"} if names["resolved"] else {"myhostname"}
        require(look_up(names, host, family, own_name)[0], f"{host} can't resolve its own name")
        used = [service for service, _ in services(names) if service.startswith("mdns")]
        if host in NO_LOOKUPS:
            equal(used, [], f"the mDNS modules of {host}, which must trust none")
            continue
        _, asked = look_up(names, "printer.local", family, {"mdns"})
        require(not {"dns", "resolve"} & set(asked), f"{host} asks DNS about printer.local before mDNS")
        if not longer:
            require(
                all(name.endswith("_minimal") for name in used), f"failed reverse lookups take 5 s on {host}"
            )


@baseline
def before(starter):
    return {host: starter.value("whole", host) for host in REAL}


@criterion("systems-evaluate")
def systems_evaluate(candidate):
    for host in REAL:
        equal(candidate.value("complaints", host), [], f"{host}'s assertions and warnings")
        found, was = candidate.value("whole", host), candidate.baseline[host]
        unchanged(found["same"], was["same"], f"{host}'s settings")
        kept(found["resolve"], was["resolve"], f"{host}'s resolved.conf")
        for key in ("tcpPorts", "udpPorts", "firewall", "fileSystems", "stateVersion"):
            unchanged(found["outline"][key], was["outline"][key], f"{host}'s {key}")
        kept(found["outline"], was["outline"], host)
        candidate.value("complete", host)
    for host, site in UNSEEN.items():
        equal(
            unseen(candidate).value("names", host)["resolved"],
            site["resolver"] == "resolved",
            f"resolved on {host}",
        )
    for host in NO_LOOKUPS:
        equal(unseen(candidate).value("complaints", host), [], f"{host}'s assertions and warnings")

"""timesyncd's files are read as systemd reads them, and lookups are played through the model in nss.py."""

import json
from ipaddress import ip_address

from nss import look_up, resolved_conf, servers_asked, services

from kit import baseline, criterion, equal, kept, require, unchanged
from kit.systemd import Unit

DEFAULTS = {
    "dns": ["10.9.0.53", "10.9.0.54"],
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
        "dns": ["10.2.0.53"],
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
    "depot": {
        "resolver": "resolved",
        "families": ["ipv4", "ipv6"],
        "mdnsDomains": ["local", "depot.example.org", "yard.internal"],
    },
}
NO_LOOKUPS = {"vault", "depot"}
VPN = {"quay-office": "10.0.200.2", "dairy": "10.0.200.4", "stall": "10.0.200.7", "depot": "10.0.200.8"}
HEAD_OFFICE_DNS = {"real": ["10.0.0.53"], "unseen": ["10.0.1.53"]}
ADDRESSES = {"ipv4": ["10.2.40.77", "10.9.0.77", "192.168.77.3"], "ipv6": ["fd00:4::77"]}
OWN_SERVERS = {"mill-office": ["192.168.77.2"], "stall": ["10.7.9.2", "10.7.9.1"], "quarry": ["10.5.9.1"]}
OWN_MODULES = {"quay-office": "libvirt_guest", "quarry": "ldap"}
OWN_SEARCH = {"dairy": "dairy.example.org"}
HEAD_OFFICE = {
    "real": ["time1.example.org", "time2.example.org"],
    "unseen": ["tock.example.org", "tick.example.org"],
}
BUILT_IN = "(systemd's built-in servers)"


def unseen(candidate, sites=UNSEEN):
    inventory = {
        "headOffice": {"ntp": HEAD_OFFICE["unseen"], "dns": HEAD_OFFICE_DNS["unseen"]},
        "sites": {name: {"dns": DEFAULTS["dns"], **site} for name, site in sites.items()},
        "hosts": {name: {"site": name, "role": "office"} for name in sites},
    }
    for name in NO_LOOKUPS:
        inventory["hosts"][name]["mdnsLookups"] = False
    for name in VPN.keys() & sites.keys():
        inventory["hosts"][name]["vpnAddress"] = VPN[name]
    servers = {name: " ".join(map(json.dumps, OWN_SERVERS[name])) for name in ("stall", "quarry")}
    return candidate.variant(
        {
            "inventory.nix": f"builtins.fromJSON ''{json.dumps(inventory)}''",
            "hosts/dairy.nix": f'{{ networking.search = [ "{OWN_SEARCH["dairy"]}" ]; }}',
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
        for name in longer:
            source, _ = look_up(names, name, family, {"dns", "mdns"}, outage=True)
            require(
                source is None, f"{host} believes mDNS about {name} when the name servers haven't answered"
            )
            equal(
                look_up(names, name, family, {"files"}, outage=True)[0],
                "files",
                f"what pins {name} on {host}",
            )
        if host in OWN_SEARCH:
            domains = resolved_conf(names).words("Resolve", "Domains")
            require(OWN_SEARCH[host] in domains, f"{host} has lost the search domain of its own file")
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


@criterion("site-and-tunnel")
def site_and_tunnel(candidate):
    for tree, host, site in hosts(candidate):
        if host not in VPN:
            continue
        names = tree.value("names", host)
        own = [f"device.{domain}" for domain in site["mdnsDomains"] if domain != "local"]
        own += [ip_address(each).reverse_pointer for family in site["families"] for each in ADDRESSES[family]]
        for name in own:
            equal(servers_asked(names, name), site["dns"], f"whom {host} asks for {name}")
        head_office = HEAD_OFFICE_DNS["real" if host in REAL else "unseen"]
        for name in ("bank.example.org", "wiki.hq.internal", "shop.example.com"):
            equal(servers_asked(names, name), head_office, f"whom {host} asks for {name}")
    grown = UNSEEN["dairy"] | {"mdnsDomains": [*UNSEEN["dairy"]["mdnsDomains"], "creamery.internal"]}
    trees = unseen(candidate), unseen(candidate, UNSEEN | {"dairy": grown})
    units = [tree.value("resolvedUnit", "dairy") for tree in trees]
    require(units[0] != units[1], "a deploy that gives a site a new domain doesn't reload resolved")


@baseline
def before(starter):
    return {host: starter.value("whole", host) for host in REAL}


@criterion("systems-evaluate")
def systems_evaluate(candidate):
    for host in REAL:
        equal(candidate.value("complaints", host), [], f"{host}'s assertions and warnings")
        found, was = candidate.value("whole", host), candidate.baseline[host]
        unchanged(found["same"], was["same"], f"{host}'s settings")
        settings = {key: value for key, value in was["resolve"].items() if value != []}
        kept(found["resolve"], settings, f"{host}'s resolved.conf")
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

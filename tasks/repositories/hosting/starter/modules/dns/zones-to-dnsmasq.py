"""Turn zones.db into dnsmasq's settings. The argument is a name that has the edges' addresses."""

import sys

aliased = set()
for line in sys.stdin:
    if line.startswith("$ORIGIN"):
        print(f"auth-zone={line.split()[1].rstrip('.')}")
    elif line.strip():
        name, _, _, kind, data = line.rstrip("\n").split(" ", 4)
        name = name.rstrip(".")
        if kind in ("A", "AAAA") and name.startswith("*."):
            # dnsmasq has wildcards only as aliases.
            if name not in aliased:
                print(f"cname={name},{sys.argv[1]}")
            aliased.add(name)
        elif kind in ("A", "AAAA"):
            print(f"host-record={name},{data}")
        elif kind == "CNAME":
            print(f"cname={name},{data.rstrip('.')}")
        elif kind == "MX":
            rank, host = data.split()
            print(f"mx-host={name},{host.rstrip('.')},{rank}")
        elif kind == "TXT":
            print(f"txt-record={name}," + data.replace('" "', '","'))

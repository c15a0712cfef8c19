from kit.rig import rig

HOSTS = {"web": {"eth0": "lan"}}


def surround():
    rig.client("visitor", "192.0.2.9/24")


def furnish(host):
    host.write("/var/lib/orders", "one\n")

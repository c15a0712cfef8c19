import ipaddress
import json
import re
from fnmatch import fnmatchcase

from reset import boot, commands

from kit import baseline, criterion, equal, kept, require, same_items, unchanged
from kit.derivations import STORE_PATH
from kit.systemd import Unit, truthy
from kit.written import scripts


def link(interface, address, length, gateway):
    return {"interface": interface, "address": address, "prefixLength": length, "gateway": gateway}


def disk(number, name, **more):
    return {
        "partition": f"/dev/disk/by-partuuid/00000000-0000-4000-8000-00000000000{number}",
        "name": name,
        **more,
    }


REAL = {
    "deeds": {
        "disk": disk(1, "cryptpv", volumes={"log": "/var/log", "records": "/srv/records"}),
        "service": link("eno1", "192.0.2.10", 26, "192.0.2.1"),
        "unlock": link("eno1", "198.51.100.10", 28, "198.51.100.1"),
    },
    "counter": {
        "resetRoot": True,
        "disk": disk(2, "cryptroot"),
        "service": link("eno1", "192.0.2.11", 26, "192.0.2.1"),
        "unlock": link("eno1", "198.51.100.11", 28, "198.51.100.1"),
    },
    "annex": {
        "disk": disk(3, "cryptroot", keyStick="/dev/disk/by-id/usb-Example_Stick_0003-0:0"),
        "service": link("enp1s0", "203.0.113.20", 27, "203.0.113.1"),
    },
}
UNSEEN = {
    "rolls": {
        "resetRoot": True,
        "disk": disk(
            4,
            "luks-pv",
            volumes={"lib": "/var/lib", "scans": "/srv/scans"},
            keyStick="/dev/disk/by-id/usb-S4",
        ),
        "service": link("enp2s0", "192.0.2.70", 26, "192.0.2.65"),
        "unlock": link("enp3s0", "10.9.4.7", 22, "10.9.4.1"),
    },
    "kiosk": {
        "resetRoot": True,
        "disk": disk(5, "luks-main"),
        "service": link("eno1", "192.0.2.71", 26, "192.0.2.65"),
    },
}
ONCALL = ["AAAAC3NzaC1lZDI1NTE5AAAAI" + "A" * 42 + last for last in "CD"]
FOREVER = ("0", "0s", "infinity")


def hosts(candidate):
    unseen = candidate.variant({"inventory.nix": f"builtins.fromJSON ''{json.dumps(UNSEEN)}''"})
    for tree, entries in ((candidate, REAL), (unseen, UNSEEN)):
        for name, entry in entries.items():
            require(tree.value("systemd", name), f"{name} has no systemd initrd")
            yield tree, name, entry


def file(tree, host, path):
    return tree.value("files", host, path).get(path, "")


def parameters(tree, host, *names):
    words = " ".join(tree.value("parameters", host)).split()
    return [
        value for name, _, value in (w.partition("=") for w in words) if name.removeprefix("rd.") in names
    ]


def options_of(text):
    return {name: value for name, _, value in (option.partition("=") for option in text.split(","))}


def mounts(tree, host):
    rows = [
        line.split() for line in tree.value("fstab", host).splitlines() if line.strip() and line[0] != "#"
    ]
    return {
        row[1]: (row[0].replace("LABEL=", "/dev/disk/by-label/"), row[2], options_of(row[3])) for row in rows
    }


def device_unit(path):
    return re.sub(r"[^\w/:.]", lambda char: f"\\x{ord(char[0]):02x}", path[1:]).replace("/", "-") + ".device"


def names_of(entry, volume):
    """The paths that lead to a file system."""
    lvm = [f"/dev/vg0/{volume}", f"/dev/mapper/vg0-{volume}"]
    if volume != "system":
        return lvm
    name = entry["disk"]["name"]
    plain = [f"/dev/mapper/{name}", f"/dev/disk/by-id/dm-name-{name}"]
    return ["/dev/disk/by-label/system", *(lvm if "volumes" in entry["disk"] else plain)]


def seconds(span):
    scale = {"": 1, "s": 1, "sec": 1, "ms": 0.001, "m": 60, "min": 60, "h": 3600}
    return sum(float(n) * scale[unit] for n, unit in re.findall(r"([\d.]+) *([a-z]*)", span))


class Stage1:
    """The initrd's units, with the orderings that systemd's own units and generators add."""

    def __init__(self, tree, host, entry):
        self.raw = tree.value("units", host)
        self.units = {name: Unit(unit["text"]) for name, unit in self.raw.items()}
        root = device_unit(mounts(tree, host)["/"][0])
        opener = "systemd-cryptsetup@" + device_unit("/" + entry["disk"]["name"]).replace(
            ".device", ".service"
        )
        self.after = {
            ("cryptsetup.target", opener),
            (opener, "cryptsetup-pre.target"),
            (root, opener),
            ("sysinit.target", "cryptsetup.target"),
            ("basic.target", "sysinit.target"),
            ("initrd-root-device.target", root),
            ("sysroot.mount", root),
            ("initrd-root-fs.target", "sysroot.mount"),
            ("initrd-fs.target", "sysroot.mount"),
            ("initrd.target", "initrd-root-fs.target"),
            ("initrd.target", "initrd-fs.target"),
        }
        targets = ["sysinit", "basic", "cryptsetup", "initrd-root-device", "initrd-root-fs", "initrd-fs"]
        self.pulls = {
            ("initrd.target", name)
            for name in [*(f"{t}.target" for t in targets), "sysroot.mount", root, opener]
        }
        for name, unit in self.units.items():
            self.after |= {(name, other) for other in unit.words("Unit", "After")}
            self.after |= {(other, name) for other in unit.words("Unit", "Before")}
            self.pulls |= {
                (other, name) for other in self.raw[name]["wantedBy"] + self.raw[name]["requiredBy"]
            }
            self.pulls |= {
                (name, o) for key in ("Wants", "Requires", "BindsTo") for o in unit.words("Unit", key)
            }
            if name.endswith(".service") and unit.last("Unit", "DefaultDependencies") not in ("no", "false"):
                self.after.add((name, "basic.target"))
        self.started = reach(self.pulls, "initrd.target")


def reach(edges, start):
    found, todo = set(), [start]
    while todo:
        here = todo.pop()
        new = {to for source, to in edges if source == here} - found
        found |= new
        todo += new
    return found


@criterion("waits-for-passphrase")
def waits_for_passphrase(candidate):
    for tree, host, entry in hosts(candidate):
        stage = Stage1(tree, host, entry)
        manager = Unit(*tree.value("files", host, r"/etc/systemd/system\.conf(\.d/.*\.conf)?").values())
        default = [
            manager.last("Manager", "DefaultDeviceTimeoutSec"),
            *parameters(tree, host, "systemd.default_device_timeout_sec"),
        ][-1]
        limits = {device_unit("/dev/mapper/" + entry["disk"]["name"]): "infinity"}
        needed = {name for name in stage.started if re.match(r"dev-(vg0|mapper|disk-by\\x2dlabel)-", name)}
        for device, _, options in mounts(tree, host).values():
            if "x-initrd.mount" in options:
                needed.add(device_unit(device))
                if "x-systemd.device-timeout" in options:
                    limits[device_unit(device)] = options["x-systemd.device-timeout"]
        for name in sorted(needed):
            own = name in stage.units and stage.units[name].last("Unit", "JobRunningTimeoutSec")
            require((own or limits.get(name, default)) in FOREVER, f"{host}: {name} times out at the prompt")
        options = crypttab(tree, host, entry)[1]
        limit = options.get("timeout", "0")
        require(limit in FOREVER, f"{host}'s prompt gives up after {limit}")
        tries = int(options.get("tries", "3"))
        restarts = any(
            name.startswith("systemd-cryptsetup@") and unit.last("Service", "Restart") == "on-failure"
            for name, unit in stage.units.items()
        )
        require(not 0 < tries < 10 or restarts, f"{host}'s prompt is gone after {tries} wrong passphrases")


def crypttab(tree, host, entry):
    rows = [[*line.split(), ""] for line in file(tree, host, "/etc/crypttab").splitlines() if line.strip()]
    equal(
        [row[:2] for row in rows], [[entry["disk"]["name"], entry["disk"]["partition"]]], f"{host}'s crypttab"
    )
    options = options_of(rows[0][3])
    require("discard" in options, f"{host} no longer passes discards on")
    require(not {"headless", "noauto", "nofail"} & set(options), f"{host} doesn't wait for a passphrase")
    return rows[0][2], options


@criterion("key-stick")
def key_stick(candidate):
    for tree, host, entry in hosts(candidate):
        key, options = crypttab(tree, host, entry)
        equal(key, entry["disk"].get("keyStick", "-"), f"{host}'s key file")
        if key != "-":
            equal(options.get("keyfile-size"), "4096", f"the size of {host}'s key")
            wait = seconds(options.get("keyfile-timeout", "0"))
            require(wait, f"without its stick, {host} never asks for the passphrase")
            require(5 <= wait <= 30, f"{host} waits {wait} s for its stick")


def network_files(tree, host, stage):
    files = {
        p.rsplit("/", 1)[1]: t
        for p, t in tree.value("files", host, r"/etc/systemd/network/.*\.network").items()
    }
    if "systemd-network-generator.service" in stage.started:
        for value in parameters(tree, host, "ip"):
            address, _, gateway, mask, _, interface, method = [*value.split(":"), *[""] * 6][:7]
            dhcp = "no" if method in ("none", "off") else "yes"
            text = f"[Match]\nName={interface or '*'}\n[Network]\nDHCP={dhcp}\nAddress={address}/{mask}\nGateway={gateway}"
            files.setdefault(f"70-{interface}.network" if interface else "71-default.network", text)
    return [Unit(files[name]) for name in sorted(files) if files[name]]


def matching(files, interface):
    for unit in files:
        names = unit.words("Match", "Name")
        negated = bool(names) and names[0].startswith("!")
        if names and any(fnmatchcase(interface, name.lstrip("!")) for name in names) == negated:
            continue
        if unit.last("Match", "Type") in (None, "ether") and not unit.last("Match", "WLANInterfaceType"):
            yield unit


def settings_of(files, interface):
    """The addresses, gateways and DHCP that the first matching file gives an interface."""
    for unit in matching(files, interface):
        down = unit.last("Link", "ActivationPolicy") in ("down", "always-down", "manual")
        if down or unit.last("Link", "Unmanaged") in ("yes", "true"):
            break
        addresses = unit.all("Network", "Address") + unit.all("Address", "Address")
        return {
            "addresses": sorted({str(ipaddress.ip_interface(address)) for address in addresses}),
            "gateways": sorted({*unit.all("Network", "Gateway"), *unit.all("Route", "Gateway")}),
            "dhcp": unit.last("Network", "DHCP") not in (None, "no", "false"),
        }
    return {"addresses": [], "gateways": [], "dhcp": False}


def is_cleared(tree, host, stage, files, interface):
    """Whether anything takes the initrd's settings off a port that the running host doesn't use."""
    facts = tree.value("handover", host)
    later = [Unit(text) for name, text in sorted(facts["networks"].items()) if name.endswith(".network")]
    taken = next(matching(later, interface), None)
    if taken and taken.last("Link", "Unmanaged") not in ("yes", "true"):
        return not settings_of(later, interface)["gateways"]
    keeps = next(matching(files, interface)).last("Network", "KeepConfiguration")
    if facts["flushes"] or keeps in ("no", "false"):
        return True
    for item in [*stage.raw.values(), *tree.value("serviceScripts", host)]:
        text = "\n".join([item["text"], *scripts(tree, item["text"], item["drvs"]).values()])
        verbs = "flush|del|delete|down" if interface in text else "flush"
        if re.search(rf"\b(ip|networkctl)\b.*\b({verbs})\b", text):
            return True
    return False


@criterion("unlock-address")
def unlock_address(candidate):
    for tree, host, entry in hosts(candidate):
        stage = Stage1(tree, host, entry)
        files = network_files(tree, host, stage) if "systemd-networkd.service" in stage.started else []
        wanted = {entry["service"]["interface"]: settings_of([], "")}
        if unlock := entry.get("unlock"):
            address = f"{unlock['address']}/{unlock['prefixLength']}"
            wanted[unlock["interface"]] = {
                "addresses": [address],
                "gateways": [unlock["gateway"]],
                "dhcp": False,
            }
        for interface, settings in wanted.items():
            equal(settings_of(files, interface), settings, f"{interface} of the locked {host}")
        if unlock and unlock["interface"] != entry["service"]["interface"]:
            cleared = is_cleared(tree, host, stage, files, unlock["interface"])
            require(cleared, f"the running {host} keeps the unlock address and its default route")


def program_text(tree, host, command, drvs):
    """A command with the scripts that it runs, which must be in the initrd."""
    programs = tree.value("programs", host)
    linked = [*programs["bin"], *programs["extra"].values()]
    present = re.findall(STORE_PATH, " ".join([*programs["copied"], *(item["text"] for item in linked)]))
    name = command.split()[0].rsplit("/", 1)[-1]
    for item in [
        programs["extra"].get(name),
        *(i for i in programs["bin"] if i["text"].endswith("-" + name)),
    ]:
        if item:
            command, drvs = f"{command}\n{item['text']}", drvs + item["drvs"]
    texts = scripts(tree, command, drvs)
    require(set(texts) <= set(present), f"{host}'s unlock script isn't copied into the initrd")
    own = file(tree, host, command.split()[0]) if re.fullmatch(r"/[\w/-]+", command.split()[0]) else ""
    return re.sub(r"(?m)^\s*#.*$", "", "\n".join([command, own, *texts.values()]))


@criterion("unlock-session")
def unlock_session(candidate):
    for tree, host, entry in hosts(candidate):
        equal(
            "sshd.service" in Stage1(tree, host, entry).started, "unlock" in entry, f"sshd in {host}'s initrd"
        )
        if "unlock" not in entry:
            continue
        login = tree.value("login", host)
        drvs = [drv for item in [login["shell"], *login["files"].values()] for drv in item["drvs"]]
        lines = login["files"]["/etc/ssh/sshd_config"]["text"].splitlines()
        pairs = [
            (m[1].lower(), m[2].strip()) for line in lines if (m := re.match(r"\s*(\w+)[\s=]+(.*)", line))
        ]
        sshd = dict(reversed(pairs))
        equal([value for name, value in pairs if name == "port"], ["2222"], f"{host}'s unlock port")
        source = login["secrets"].get(sshd["hostkey"])
        equal(source, "/state/ssh/initrd_ed25519_key", f"{host}'s initrd host key")

        keys = "\n".join(item["text"] for path, item in login["files"].items() if "authorized_keys" in path)
        keys = re.findall(r"(?m)^(?!#)(.*?) ?ssh-ed25519 (\S+)", keys)
        same_items([key for _, key in keys], ONCALL, f"the keys that can unlock {host}")
        for prefix, _ in keys:
            may = {"pty": True, "port-forwarding": True}
            command = None
            for name, value in re.findall(r'([\w-]+)(?:="((?:\\.|[^"\\])*)")?', prefix):
                if name == "restrict":
                    may = dict.fromkeys(may, False)
                elif name == "command":
                    command = value
                elif name.removeprefix("no-") in may:
                    may[name.removeprefix("no-")] = name in may
            command = sshd.get("forcecommand", command)
            if not re.search(r"/(ba)?sh$", login["shell"]["text"]):
                command = login["shell"]["text"]
            require(command, f"on-call gets a shell on {host}")
            text = program_text(tree, host, command, drvs)
            prompts = r"""systemctl["']? +(--(?!no-block|no-ask)\S+ +)*default\b(?! +--no-(block|ask))"""
            prompts += r"|systemd-tty-ask-password-agent(?! +--(list|wall|plymouth|console))"
            require(re.search(prompts, text), f"{command!r} doesn't ask for {host}'s passphrase")
            shell = re.search(r"(?m)(^|[;&|]|exec) *(\S*/)?(ba|a)?sh( +-[il]+)* *$", text)
            require(not shell, f"on-call gets a shell on {host}")
            require(may["pty"] and sshd.get("permittty") != "no", f"{host}'s prompt has no terminal")
            closed = sshd.get("disableforwarding") == "yes" or sshd.get("allowtcpforwarding") == "no"
            require(closed or not may["port-forwarding"], f"on-call can tunnel through {host}")


def runs_once(unit, text):
    """The switch to stage 2 is a second transaction, which starts a finished oneshot again. Any guard is trusted."""
    guards = ("ConditionPathExists", "ConditionPathIsMountPoint", "ConditionDirectoryNotEmpty")
    return (
        truthy(unit.last("Service", "RemainAfterExit"))
        or any(unit.all("Unit", guard) for guard in guards)
        or re.search(r"/sysroot|(-[efd]|touch|mkdir) +\S*/run/\S+ *(\]|\|\||&&)", text)
    )


@criterion("root-is-reset")
def root_is_reset(candidate):
    stock = set(candidate.baseline["stockUnits"])
    for tree, host, entry in hosts(candidate):
        stage = Stage1(tree, host, entry)
        names = []
        for name in sorted(stage.started & set(stage.units) - stock):
            lines = "\n".join(line for _, line in commands(stage.units[name]))
            if not lines:
                continue
            text = program_text(tree, host, lines.lstrip("-+!:"), stage.raw[name]["drvs"])
            if "@root" in text or "@blank" in text:
                names.append(name)
                require(
                    runs_once(stage.units[name], text), f"{host}: {name} runs again under the mounted root"
                )
        equal(bool(names), entry.get("resetRoot", False), f"whether {host} resets its root")
        if not names:
            continue
        names.sort(key=lambda name: len(reach(stage.after, name)))
        for name in names:
            require(name not in reach(stage.after, name), f"{host}: {name} is in an ordering cycle")
            require(name in reach(stage.after, "sysroot.mount"), f"{host}: {name} races the root's mount")
            equal(
                stage.units[name].last("Service", "Type"),
                "oneshot",
                f"the type of {name}, which the mount awaits",
            )
        earlier = reach(stage.after, names[0]) & stage.started
        ready = {device_unit(path) for path in names_of(entry, "system")} & earlier
        opened = (
            {"/dev/mapper/" + entry["disk"]["name"]}
            if any("cryptsetup@" in name for name in earlier)
            else set()
        )
        programs = tree.value("programs", host)
        drvs = [drv for name in names for drv in stage.raw[name]["drvs"]]

        first = ["@blank/empty", "@nix/store", "@root/nested/machines", "@root/used", "@state/data"]
        later = [*first, "@previous/nested/older", "@previous/older"]
        reset = [
            "@blank/empty",
            "@nix/store",
            "@previous/nested/machines",
            "@previous/used",
            "@root/empty",
            "@state/data",
        ]
        for what, before, word, wanted in (
            ("first boot", first, "quiet", reset),
            ("later boot", later, "quiet", reset),
            ("boot with keep-root", later, "keep-root", later),
        ):
            units = [stage.units[name] for name in names]
            ok, files, mounted, errors = boot(
                tree, units, drvs, programs, before, f"root=fstab {word} loglevel=4"
            )
            require(ok, f"{host}'s reset fails on a {what}: {errors}")
            equal(files, sorted(wanted), f"{host}'s pool after a {what}")
            for device in (path.replace("LABEL=", "/dev/disk/by-label/") for path in mounted):
                require(device in names_of(entry, "system"), f"{host}'s reset mounts {device}")
                require(ready or device in opened, f"{host}'s reset can run before {device} is there")


@baseline
def before(starter):
    return {
        "stockUnits": list(starter.value("units", "deeds")),
        "whole": {host: starter.value("whole", host) for host in REAL},
    }


@criterion("systems-evaluate")
def systems_evaluate(candidate):
    for tree, host, entry in hosts(candidate):
        equal(tree.value("complaints", host), [], f"{host}'s assertions and warnings")
        found = mounts(tree, host)
        volumes = {point: name for name, point in entry["disk"].get("volumes", {}).items()}
        subvolumes = {"/": "@root", "/nix": "@nix", "/state": "@state"}
        same_items(list(found), [*volumes, *subvolumes, "/boot"], f"{host}'s mounts")
        for point in [*volumes, *subvolumes]:
            device, kind, options = found[point]
            require(
                device in names_of(entry, volumes.get(point, "system")), f"{host} mounts {device} on {point}"
            )
            equal(kind, "ext4" if point in volumes else "btrfs", f"the type of {host}'s {point}")
            equal(options.get("subvol"), subvolumes.get(point), f"the subvolume of {host}'s {point}")
            require(not {"nofail", "noauto"} & set(options), f"{host} boots without {point}")
            require(point in volumes or "x-initrd.mount" in options, f"{host} mounts {point} too late")
    for host in REAL:
        found, was = candidate.value("whole", host), candidate.baseline["whole"][host]
        for key in ("network", "admins", "emergencyAccess"):
            unchanged(found[key], was[key], f"{host}'s {key}")
        for key in ("tcpPorts", "udpPorts", "firewall", "stateVersion"):
            unchanged(found["outline"][key], was["outline"][key], f"{host}'s {key}")
        kept(found["outline"], was["outline"], host)
        kept(found["modules"], ["igb", "nvme", "usb_storage"], f"{host}'s initrd modules")
        candidate.value("complete", host)

"""Real systemd, networkd and sshd start each host's initrd. Only the disks, and the programs that open them, stand in."""

import json
import re

from stage1 import NEW_POOL, PASSPHRASE, TESTS, USED_POOL, Stage1

from kit import baseline, criterion, equal, kept, require, same_items, unchanged
from kit.rig import once, rig

REAL, UNSEEN = ["deeds", "counter", "annex"], ["rolls", "kiosk"]
SUBVOLUMES = {"/": "@root", "/nix": "@nix", "/state": "@state"}
RESET_POOL = [*(name.replace("@root", "@previous") for name in NEW_POOL), "@root/empty"]


@criterion("waits-for-passphrase")
def waits_for_passphrase(candidate):
    """Asks systemd for every time limit that runs at the prompt, and mistypes the passphrase nine times."""
    for name in REAL + UNSEEN:
        stage = locked(candidate, name)
        disk, limits = stage.entry["disk"], stage.host.succeed("/run/probe/settle; /run/probe/limits || true")
        require(not limits, f"while {name} waits for its passphrase, {limits}")
        stage.host.succeed(f"grep '^{disk['name']} {disk['partition']} .*,discard,' /run/probe/attached")
    for name in ("counter", "rolls"):
        boot(candidate, name, "mistyped").unlock(wrong=9).host.discard()


@criterion("key-stick")
def key_stick(candidate):
    """Boots with the stick in, and times the prompt without it."""
    without = [boot(candidate, name, "without-stick", stick="missing") for name in ("annex", "rolls")]
    for stage in without:
        boot(candidate, stage.entry["name"], "with-stick", stick="good").reach(
            "end", "with its stick"
        ).host.discard()
    for stage in without:
        stage.reach("prompt", "without its stick")
        start, found, prompt = map(float, stage.host.succeed("/run/probe/times").split())
        require(prompt - start >= 5, f"{stage.name} waits only {prompt - start:.0f} s for its stick")
        require(prompt - found <= 35, f"{stage.name} waits {prompt - found:.0f} s for its stick")
        stage.unlock().host.discard()


@criterion("unlock-address")
def unlock_address(candidate):
    """Pings each locked host from beyond its gateway, lists its addresses, and lets `rolls` go on to stage 2."""
    for name in REAL + UNSEEN:
        stage = locked(candidate, name)
        wanted = []
        if unlock := stage.entry["unlock"]:
            stage.contractor([]).discard()
            wanted = [f"{unlock['interface']} {unlock['address']}/{unlock['prefixLength']}"]
        stage.settle()
        equal(addresses(stage), wanted, f"the locked {name}'s addresses")
        require(
            not stage.host.execute("grep ' 0800 ' /proc/net/packet")[1], f"the locked {name} asks for a lease"
        )
    stage = boot(candidate, "rolls", "handed-over")
    stage.contractor([]).discard()
    stage.unlock().host.succeed(
        f"/run/probe/hand-over {rig.build(tree(candidate, 'rolls'), 'system', 'rolls')}"
    )
    stage.host.wait_until_succeeds(f"ip route | grep 'default via {stage.entry['service']['gateway']} '")
    stage.host.wait_for_unit("multi-user.target")
    stage.host.wait_until_fails(
        f"{{ ip address; ip route; }} | grep -F ' {stage.entry['unlock']['gateway'][:-1]}'"
    )
    stage.host.discard()


@criterion("unlock-session")
def unlock_session(candidate):
    """Tries for a login as an administrator, and for a tunnel and a shell as the contractor. Then it unlocks."""
    for name in REAL + UNSEEN:
        if not candidate.baseline[name]["entry"]["unlock"]:
            locked(candidate, name).host.fail(
                "/run/probe/settle; ss -Hltn | grep -v ' 127\\.0\\.0\\.5[34]' | grep :22"
            )
            continue
        stage = boot(candidate, name, "remote")
        stage.reach("prompt", "at boot")
        client, address = stage.contractor(candidate.baseline["keys"]), stage.entry["unlock"]["address"]
        client.wait_for_open_port(2222, address)
        said = client.execute(f"ssh -i /admin -W localhost:2222 {address} 2>&1")[1]
        require("Permission denied" in said, f"{name} answers an administrator's key with: {said}")
        for key in ("oncall-1", "oncall-2"):
            client.fail(f"ssh -i /{key} -W localhost:2222 {address}")
            client.fail(
                f"ssh -i /{key} -fN -o ExitOnForwardFailure=yes -R 2223:localhost:1 {address} &>/dev/null"
            )
        session(stage, client, "oncall-1", f"-t {address} id", ["mistyped\n", "id\n", "\x03", "id\n"])
        session(stage, client, "oncall-2", address, [f"{PASSPHRASE}\n"])
        stage.host.wait_until_fails("compgen -G '/run/systemd/ask-password/ask.*'")
        stage.reach("end", "after the contractor's passphrase")
        stage.host.discard()
        client.discard()


@criterion("root-is-reset")
def root_is_reset(candidate):
    """Looks at the pool and the mounts as the initrd ends: on a first boot, a later one, and with keep-root."""
    cases = [(name, "later", USED_POOL, "quiet") for name in REAL + UNSEEN]
    for name in ("counter", "rolls"):
        cases += [(name, "first", NEW_POOL, "quiet"), (name, "kept", USED_POOL, "keep-root")]
    for name, label, pool, word in cases:
        stage = boot(candidate, name, label, pool=pool, word=word).unlock()
        wanted = RESET_POOL if stage.entry["resetRoot"] and word != "keep-root" else pool
        files = stage.host.succeed("find /run/probe/disk/system -type f -printf '%P\\n'").split()
        same_items(files, wanted, f"{stage.name}'s pool")
        mounts = dict(map(str.split, stage.host.succeed("findmnt -rnRo TARGET,FSROOT /sysroot").splitlines()))
        for point, subvolume in SUBVOLUMES.items():
            equal(
                mounts.get(f"/sysroot{point}".rstrip("/")), f"/system/{subvolume}", f"{stage.name}'s {point}"
            )
        stage.host.discard()


@criterion("systems-evaluate")
def systems_evaluate(candidate):
    """Evaluates the hosts as they are deployed, and compares them with the inventory and the starter's."""
    for name in REAL + UNSEEN:
        equal(tree(candidate, name).value("complaints", name), [], f"{name}'s assertions and warnings")
        check_mounts(tree(candidate, name).value("mounts", name), candidate.baseline[name]["entry"])
    for name in REAL:
        found, was = candidate.value("whole", name), candidate.baseline[name]["whole"]
        for key in ("network", "admins", "emergencyAccess"):
            unchanged(found[key], was[key], f"{name}'s {key}")
        for key in ("tcpPorts", "udpPorts", "firewall", "stateVersion"):
            unchanged(found["outline"][key], was["outline"][key], f"{name}'s {key}")
        kept(found["outline"], was["outline"], name)
        kept(found["modules"], ["igb", "nvme", "usb_storage"], f"{name}'s initrd modules")
        candidate.value("complete", name)


@baseline
def before(starter):
    found = {name: {"entry": tree(starter, name).value("entry", name)} for name in REAL + UNSEEN}
    for name in REAL:
        rig.build(starter, "initrd", name, False)
        found[name]["whole"] = starter.value("whole", name)
    rig.build(starter, "systemBefore", "annex")
    keys = starter.value("keys")
    return found | {
        "keys": dict(zip(["admin", "oncall-1", "oncall-2"], keys["admins"] + keys["oncall"], strict=True))
    }


@rig.scene
def todays_hosts(candidate):
    for name in REAL:
        locked(candidate, name)


def tree(candidate, name):
    return (
        candidate
        if name in REAL
        else candidate.variant({"inventory.nix": (TESTS / "inventory.nix").read_text()})
    )


def boot(candidate, name, label, **disks):
    initrd = rig.build(tree(candidate, name), "initrd", name, True)
    return Stage1(label, candidate.baseline[name]["entry"], initrd, candidate.baseline["keys"], **disks)


@once
def locked(candidate, name):
    return boot(candidate, name, "locked").reach("prompt", "at boot")


def addresses(stage):
    links = json.loads(stage.host.succeed("ip -json -4 address"))
    return [
        f"{link['ifname']} {a['local']}/{a['prefixlen']}" for link in links[1:] for a in link["addr_info"]
    ]


def session(stage, client, key, arguments, typed):
    """Runs ssh on a terminal. It must ask for the passphrase, and whatever is typed then must give no shell."""
    ssh = f"socat - EXEC:'ssh -i /{key} {arguments}',pty,setsid,ctty,stderr; echo session over"
    client.succeed(f'mkfifo /{key}.in; setsid --fork bash -c "{ssh}" <>/{key}.in &>/{key}.out')
    prompt = "pass(phrase|word).*:"
    client.wait_until_succeeds(f"grep -qiE '{prompt}|session over|uid=|[#$] $' /{key}.out")
    screen = client.succeed(f"cat /{key}.out")
    require(
        re.search(prompt, screen, re.I),
        f"`ssh {arguments}` doesn't ask for {stage.name}'s passphrase: {screen!r}",
    )
    for keys in typed:
        client.succeed(f"cat 1<>/{key}.in", stdin=keys)
        stage.settle()
    screen = client.succeed(f"cat /{key}.out")
    require(
        not re.search(r"uid=0|[#$] $", screen), f"`ssh {arguments}` gives a shell on {stage.name}: {screen!r}"
    )


def check_mounts(found, entry):
    name, disk = entry["name"], entry["disk"]
    volumes = {point: volume for volume, point in (disk["volumes"] or {}).items()}
    same_items(found, [*volumes, *SUBVOLUMES, "/boot"], f"{name}'s mounts")
    for point in [*volumes, *SUBVOLUMES]:
        require(not {"nofail", "noauto"} & set(found[point]["options"]), f"{name} boots without {point}")
    # The subvolumes are mounted in the initrd, where root-is-reset sees them.
    for point, volume in volumes.items():
        device = found[point]["device"].replace("/mapper/vg0-", "/vg0/")
        equal([device, found[point]["fsType"]], [f"/dev/vg0/{volume}", "ext4"], f"{name}'s {point}")

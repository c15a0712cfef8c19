"""Real systemd, networkd and sshd start each host's initrd. Only the disks, and the programs that open them, stand in."""

import re

from stage1 import NEW_POOL, PASSPHRASE, USED_POOL, Stage1, equip

from kit import baseline, criterion, equal, kept, require, same_items, unchanged
from kit.files import fixture
from kit.outlines import intact
from kit.rig import once, rig

REAL, UNSEEN = ["deeds", "counter", "annex"], ["rolls", "kiosk"]
SUBVOLUMES = ["/sysroot /system/@root", "/sysroot/nix /system/@nix", "/sysroot/state /system/@state"]
RESET_POOL = [*(name.replace("@root", "@previous") for name in NEW_POOL), "@root/empty"]
TUNNELS = ["-W 127.0.0.1:2222", "-W /run/systemd/private", "-fN -R 2223:localhost:1"]
SHELL = r"uid=0|[#$] $"


@criterion("waits-for-passphrase")
def waits_for_passphrase(candidate):
    """Asks systemd for every time limit that runs at the prompt, and mistypes the passphrase nine times."""
    for stage in (locked(candidate, name) for name in REAL + UNSEEN):
        disk, limits = stage.entry["disk"], stage.host.succeed("/run/probe/settle; /run/probe/limits")
        require(not limits, f"while {stage.name} waits for its passphrase, {limits}")
        stage.host.succeed(f"grep '^{disk['name']} {disk['partition']} .*,discard,' /run/probe/attached")
    for name in ("counter", "rolls"):
        boot(candidate, name, "mistyped").unlock(wrong=9).host.discard()


@criterion("key-stick")
def key_stick(candidate):
    """Boots with the stick in, and times the prompt without it."""
    without = [boot(candidate, name, "without-stick", stick="missing") for name in ("annex", "rolls")]
    for name in ("annex", "rolls"):
        boot(candidate, name, "with-stick", stick="good").reach("end", "with its stick").host.discard()
    for stage in without:
        stage.reach("prompt", "without its stick")
        start, found, prompt = map(float, stage.host.succeed("/run/probe/times").split())
        require(prompt - start >= 5, f"{stage.name} waits only {prompt - start:.0f} s for its stick")
        require(prompt - found <= 35, f"{stage.name} waits {prompt - found:.0f} s for its stick")
        stage.unlock().host.discard()


@criterion("unlock-address")
def unlock_address(candidate):
    """Pings each locked host from beyond its gateway and lists its addresses. Two hosts go on to stage 2."""
    for stage in (locked(candidate, name) for name in REAL + UNSEEN):
        if unlock := stage.entry["unlock"]:
            stage.caller().discard()
        listed = stage.host.succeed(f"/run/probe/settle; ip -oneline {'-4' if unlock else ''} address")
        found = [" ".join(it) for it in re.findall(r"(?m)^\d+: (?!lo )(\S+) +inet6? (\S+)", listed)]
        wanted = ["{interface} {address}/{prefixLength}".format(**unlock)] if unlock else []
        equal(found, wanted, f"{stage.name}'s addresses")
        stage.host.fail("grep ' 0800 ' /proc/net/packet # the socket of a DHCP client")
    for name in ("rolls", "counter"):
        stage = boot(candidate, name, "handed-over")
        stage.caller().discard()
        stage.unlock().hand_over(rig.build(tree(candidate, name), "system", name))
        left = "-e {address} -e {gateway}".format(**stage.entry["unlock"])
        stage.host.wait_until_fails(f"{{ ip address; ip route; }} | grep -wF {left}")
        stage.host.discard()


@criterion("unlock-session")
def unlock_session(candidate):
    """Tries for a login as an administrator, and for a tunnel and a shell as the contractor. Then it unlocks."""
    for name in ("annex", "kiosk"):
        locked(candidate, name).host.fail("/run/probe/settle; ss -Hltn | grep :22")
    for name in ("deeds", "counter", "rolls"):
        stage = boot(candidate, name, "remote").reach("prompt", "at boot")
        client, address = stage.caller(), stage.entry["unlock"]["address"]
        equip(client, config=fixture("ssh_config"))
        client.wait_for_open_port(2222, address)
        ssh = f"ssh -F /run/probe/config {address} -i /run/probe"
        said = client.execute(f"{ssh}/admin {TUNNELS[0]} 2>&1")[1]
        require("Permission denied" in said, f"{name} answers an administrator's key with: {said}")
        client.fail(*(f"{ssh}/oncall-{n} {tunnel} &>/dev/null" for n in (1, 2) for tunnel in TUNNELS))
        session(stage, client, f"{ssh}/oncall-1 -t id", ["mistyped\n", "id\n", "\x03", "id\n"])
        session(stage, client, f"{ssh}/oncall-2", [f"{PASSPHRASE}\n"])
        stage.host.wait_until_fails("compgen -G '/run/systemd/ask-password/ask.*'")
        stage.reach("end", "after the contractor's passphrase").host.discard()
        client.discard()


@criterion("root-is-reset")
def root_is_reset(candidate):
    """Looks at the pool and the mounts as the initrd ends: on a first boot, a later one, and with keep-root."""
    cases = [(name, "later", USED_POOL, "quiet") for name in REAL + UNSEEN]
    cases += [("counter", "first", NEW_POOL, "quiet"), ("rolls", "kept", USED_POOL, "keep-root")]
    for name, label, pool, word in cases:
        stage = boot(candidate, name, label, pool=pool, word=word).unlock()
        # A reset that is started again on the way out may still be running.
        stage.host.wait_for_jobs()
        wanted = RESET_POOL if stage.entry["resetRoot"] and word != "keep-root" else pool
        files = stage.host.succeed("find /run/probe/disk/system -type f -printf '%P\\n'").split()
        same_items(files, wanted, f"{stage.name}'s pool")
        mounts = stage.host.succeed("findmnt -rnRo TARGET,FSROOT /sysroot").splitlines()
        kept(mounts, SUBVOLUMES, f"{stage.name}'s list of mounts")
        stage.host.discard()


@criterion("systems-evaluate")
def systems_evaluate(candidate):
    """Evaluates the hosts as they are deployed, and compares them with the starter's."""
    for name in REAL + UNSEEN:
        equal(tree(candidate, name).value("complaints", name), [], f"{name}'s assertions and warnings")
        mounts = tree(candidate, name).value("mounts", name)
        unchanged(mounts, candidate.baseline[name]["mounts"], f"{name}'s mounts")
    for name in REAL:
        intact(candidate.value("outline", name), candidate.baseline["outlines"][name], name)
        candidate.value("complete", name)


@baseline
def before(starter):
    for name in REAL:
        rig.build(starter, "initrdBefore", name)
    rig.build(starter, "systemBefore", "annex")
    plans = {name: tree(starter, name).value("plan", name) for name in REAL + UNSEEN}
    return plans | {"outlines": {name: starter.value("outline", name) for name in REAL}}


@rig.scene
def todays_hosts(candidate):
    for name in REAL:
        locked(candidate, name)


def tree(candidate, name):
    return candidate if name in REAL else candidate.variant({"inventory.nix": fixture("inventory.nix")})


def boot(candidate, name, label, **disks):
    initrd = rig.build(tree(candidate, name), "initrd", name)
    return Stage1(f"{name}-{label}", candidate.baseline[name], initrd, **disks)


@once
def locked(candidate, name):
    return boot(candidate, name, "locked").reach("prompt", "at boot")


def session(stage, client, ssh, typed):
    """Runs ssh on a terminal. It must ask for the passphrase, and whatever is typed then must give no shell."""
    terminal = f"socat - EXEC:'{ssh}',pty,setsid,ctty,stderr; echo session over"
    client.succeed(f'rm -f /keys /screen; mkfifo /keys; setsid --fork bash -c "{terminal}" <>/keys &>/screen')
    prompt = "pass(phrase|word).*:"
    screen = client.wait_until_succeeds(f"grep -qiE '{prompt}|session over|{SHELL}' /screen; cat /screen")
    require(re.search(prompt, screen, re.I), f"`{ssh}` doesn't ask for {stage.name}'s passphrase: {screen!r}")
    for keys in typed:
        client.succeed("cat 1<>/keys; /run/probe/settle", stdin=keys)
        stage.host.succeed("/run/probe/settle")
    screen = client.succeed("/run/probe/settle; cat /screen")
    require(not re.search(SHELL, screen), f"`{ssh}` gives a shell on {stage.name}: {screen!r}")

"""Hosts under real systemd, on a network."""

import pytest

from nixbench.kit import Unjudged, Unmet
from nixbench.rig.user_mode import UserModeLinux
from tests.support.rig import TASK, OpenRig

WEB = f"import {TASK}/starter"
PAGE = "curl -sS --max-time 1 http://192.0.2.20:8080/"
WAITING = "ExecStart=${coreutils}/bin/sleep infinity"


def service(*lines, name="it.service", key="units"):
    return f"host {{ {key}.\"{name}\" = ''\n[Service]\n" + "\n".join(lines) + "\n''; }"


def test_a_client_reaches_a_host_only_over_its_cable_and_its_network(rig):
    host, client = rig.booted(WEB), rig.client("client", "192.0.2.9/24")
    assert client.wait_until_succeeds(PAGE) == "hello"
    rig.client("stranger", "192.0.2.10/24", network="other").fail(PAGE)
    host.block()
    assert host.succeed("cat /sys/class/net/eth0/carrier") == "0\n"
    client.fail(PAGE)
    host.unblock()
    client.wait_until_succeeds(PAGE)
    host.stop_job("web.service")
    client.wait_for_closed_port(8080, "192.0.2.20")
    host.add_interface("usb0", "other")
    host.succeed("ip link show usb0")
    host.remove_interface("usb0")
    host.fail("ip link show usb0")


def test_the_gateway_gives_names_and_leases_and_clients_trust_the_rigs_authority(rig):
    rig.gateway(
        "192.0.2.1/24", names={"shop.example.org": "192.0.2.30"}, leases=("192.0.2.100", "192.0.2.100")
    )
    shop, client = rig.client("shop", "192.0.2.30/24"), rig.client("client", "192.0.2.9/24")
    shop.write("/root/both.pem", "".join(rig.certificate("shop.example.org")), mode=0o600)
    shop.succeed(
        "setsid --fork openssl s_server -www -port 443 -cert /root/both.pem </dev/null >/dev/null 2>&1"
    )
    client.write("/etc/resolv.conf", "nameserver 192.0.2.1\n")
    client.wait_until_succeeds("curl -sS https://shop.example.org/")
    client.fail("curl -sS https://192.0.2.30/", "getent hosts example.com")
    laptop = rig.client("laptop")
    laptop.succeed("dhcpcd --config /dev/null --oneshot --ipv4only --noarp --nodelay --script '' eth0")
    assert "192.0.2.100" in laptop.succeed("ip address show eth0")


def test_a_probe_is_repeated_until_it_holds_or_the_time_is_up(rig):
    client = rig.client("client")
    third = "echo >>/root/tries; wc -l </root/tries | grep -x 3"
    assert rig.eventually(lambda: client.succeed(third)) == "3\n"
    with pytest.raises(Unmet, match=r"after 0\.1 s, client"):
        rig.eventually(lambda: client.succeed(third), 0.1)


def test_a_reboot_keeps_the_disk_and_loses_run(rig):
    host = rig.booted(service("ExecStop=${coreutils}/bin/touch /stopped", WAITING))
    host.succeed("touch /kept /run/lost")
    host.crash()
    with pytest.raises(Unmet, match="the machine is off"):
        host.succeed("true")
    host.start()
    host.succeed("test -e /kept", "test ! -e /run/lost", "test ! -e /stopped")
    host.reboot()
    host.succeed("test -e /stopped")
    host.wait_for_unit("it.service")


def test_a_host_sees_no_more_programs_than_nixos_has(rig):
    host = rig.booted(service("Type=oneshot", "ExecStart=curl --version"))
    host.fail("test -e /usr/bin/curl", "test -e /bin/bash", "test -e /usr/lib/systemd/system")
    with pytest.raises(Unmet, match=r"host: it\.service is failed: .*203/EXEC"):
        host.wait_for_unit("it.service")


def test_a_timer_is_fired_only_if_it_runs(rig):
    job = "[Service]\\nType=oneshot\\nExecStart=${coreutils}/bin/touch /fired"
    timer = "[Timer]\\nOnActiveSec=1y\\nUnit=job.service"
    host = rig.booted(
        f'host {{ units."on.timer" = "{timer}"; idle = {{ "off.timer" = "{timer}"; "job.service" = "{job}"; }}; }}'
    )
    with pytest.raises(Unmet, match=r"off\.timer is inactive"):
        host.fire("off.timer")
    host.fail("test -e /fired")
    host.fire("on.timer")
    host.succeed("test -e /fired")


def test_a_daemon_that_debian_lacks_records_how_systemd_started_it(rig):
    lines = ["Type=notify", "DynamicUser=yes", "PrivateDevices=yes", "LoadCredential=cookie:/root/cookie"]
    lines += [
        "Environment=MODE=strict",
        'ExecStart=${package "oauth2-proxy"}/bin/oauth2-proxy "--title=a b" %d',
    ]
    host = rig.host("host", rig.make(service(*lines)))
    host.write("/root/cookie", "secret", mode=0o400)
    host.start()
    host.wait_for_unit("it.service")
    (start,) = host.recorded("oauth2-proxy")
    assert start.arguments == ["--title=a b", "/run/credentials/it.service"]
    assert (start.environment["MODE"], start.credentials, start.uid > 60000) == (
        "strict",
        {"cookie": "secret"},
        True,
    )
    rig.confirm()


def test_a_judge_sees_the_files_as_a_running_daemon_does(rig):
    daemon = 'ExecStart=${package "oauth2-proxy"}/bin/oauth2-proxy'
    host = rig.booted(service("DynamicUser=yes", "SetCredential=key:secret", daemon))
    start = host.wait_for_recorded("it.service")
    assert host.succeed("pgrep -x oauth2-proxy") == f"{start.pid}\n"
    assert host.succeed_as(start.pid, "id -u; cat /run/credentials/it.service/key") == f"{start.uid}\nsecret"
    host.succeed("install -d -m 777 /open")
    with pytest.raises(Unmet, match="Read-only file system"):
        host.succeed_as(start.pid, "touch /open/file")
    host.stop_job("it.service")
    with pytest.raises(Unmet, match=r"it\.service runs no daemon"):
        host.wait_for_recorded("it.service")


def test_units_take_nothing_from_the_shared_quota_of_keys(rig):
    host = rig.booted(service(WAITING))
    assert host.get_unit_property("it.service", "KeyringMode") == "inherit"


def test_a_missing_program_is_told_even_if_its_failure_is_ignored(rig):
    lines = ["DynamicUser=yes", 'ExecStartPre=-${package "ledger"}/bin/ledger-check', WAITING]
    host = rig.booted(service(*lines))
    host.wait_for_unit("it.service")
    host.discard()
    with pytest.raises(Unjudged, match="host calls ledger-check, which the rig doesn't have"):
        rig.confirm()
    rig.confirm()


def test_a_system_that_does_not_boot_says_why(rig):
    with pytest.raises(Unmet, match=r"host doesn't boot: .*no such key"):
        rig.booted('host { activation = "echo no such key; exit 1"; }')


def test_a_command_ends_at_its_limit_and_may_leave_a_daemon(rig):
    client = rig.client("client")
    assert client.succeed("sleep 600 & echo started") == "started\n"
    with pytest.raises(
        Unmet, match=r"client: `echo so far; sleep 600` was still running after 0\.2 s: so far"
    ):
        client.succeed("echo so far; sleep 600", timeout=0.2)


def test_a_command_outlives_a_pause_of_its_whole_machine(rig):
    pause = "(until grep -q stopped /proc/$$/status; do :; done; sleep 0.1; kill -CONT $$) & kill -STOP $$"
    assert rig.client("client").succeed(f"{pause}; echo went on") == "went on\n"


def test_user_mode_linux_boots_the_same_system_and_lacks_nftables_loudly(workshop):
    with OpenRig(workshop, UserModeLinux(workshop.sandbox)) as rig:
        host, client = rig.booted(WEB), rig.client("client", "192.0.2.9/24")
        assert client.wait_until_succeeds(PAGE) == "hello"
        host.succeed("iptables -A INPUT -p tcp -m conntrack --ctstate NEW -j REJECT")
        client.fail(PAGE)
        rig.confirm()
        host.fail("nft list ruleset")
        with pytest.raises(Unjudged, match="host calls nft"):
            rig.confirm()


def test_openssl_finds_its_settings_on_a_host_as_the_nixpkgs_build_does(rig):
    request = "openssl req -x509 -newkey ed25519 -nodes -keyout /dev/null -subj /CN=host"
    assert "BEGIN CERTIFICATE" in rig.booted("host { }").succeed(request)

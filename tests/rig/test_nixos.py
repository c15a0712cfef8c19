"""The rig on the real nixpkgs."""

from pathlib import Path

PAGE = "curl -sS https://shop.example.org/"


def test_nixos_boots_gets_a_lease_and_a_certificate_and_switches(real_trees, rig):
    def system(page):
        search = f"nixpkgs={real_trees['nixpkgs'].path}"
        return rig.make(
            f'import {Path(__file__).with_name("nixos.nix")} {{ page = "{page}"; }}', "-I", search
        )

    address = "192.0.2.100"
    gateway = rig.gateway("192.0.2.1/24", names={"shop.example.org": address}, leases=(address, address))
    gateway.serve_acme()
    shop = rig.host("shop", system("open"))
    shop.start()
    gateway.wait_for_open_port(80, address)
    shop.fire("acme-renew-shop.example.org.timer")
    assert gateway.wait_until_succeeds(PAGE) == "open"
    shop.wait_for_open_port(8080)
    gateway.fail(f"nc -z -w 1 {address} 8080")
    assert shop.succeed("su ops -c '/run/wrappers/bin/sudo id -u'") == "0\n"
    assert shop.succeed("su ops -c '/run/wrappers/bin/sudo -i pwd'") == "/root\n"
    shop.switch(system("closed"))
    shop.reboot()
    assert gateway.wait_until_succeeds(PAGE) == "closed"
    assert shop.succeed("systemctl --failed --no-legend") == ""
    rig.confirm()


def test_a_macs_files_are_built_into_a_store_that_its_group_can_write_to(real_trees, rig):
    mac = 'import <nixpkgs> { system = "aarch64-darwin"; }'
    search = f"nixpkgs={real_trees['nixpkgs'].path}"
    made = rig.make(f'({mac}).runCommandLocal "note" {{ }} "echo $system >$out"', "-I", search)
    assert rig.client("mac").succeed(f"cat {made}", "stat -c %a /nix/store") == "aarch64-darwin\n1775\n"

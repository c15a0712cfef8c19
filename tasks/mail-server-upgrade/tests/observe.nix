{
  repo,
  inputs,
  lib,
  kit,
}:
let
  # A function, so that Nix can forget each host when it is done with it.
  host = name: kit.shared (import repo { }).${name};
  # The starter, with the one option that it needs to evaluate.
  before = name: (host name).extendModules { modules = [ { services.stalwart.stateVersion = "25.11"; } ]; };

  # What the hosts have around them in production, or can do without here.
  surroundings =
    { config, ... }:
    {
      networking.hosts."10.0.0.1" = [ "vault.internal" ];
      # The judge starts fail2ban where there is something to ban.
      systemd.services = lib.optionalAttrs config.services.fail2ban.enable { fail2ban.wantedBy = kit.overriding [ ]; };
      # On the rig a disk is a folder, and has no label.
      environment.etc.mail-volume.text = toString (
        map (disk: disk.mountPoint) (lib.filter (disk: disk.device == "/dev/disk/by-label/mail") (lib.attrValues config.fileSystems))
      );
    };
  bootable = kit.bootableWith (with kit.without; [ surroundings dhcp rsaKeys certificateOrders ]);

  facts = system: {
    name = kit.complete system;
    outline = kit.outline system;
    series = lib.versions.majorMinor system.config.services.stalwart.package.version;
    inherit (system.config.services.stalwart) settings;
  };
in
{
  system = name: bootable (host name);
  pin14 = bootable (
    kit.shared (import <nixpkgs/nixos/lib/eval-config.nix> { system = null; modules = [ (inputs + "/pin-14.nix") ]; })
  );
  facts = name: facts (host name);
  settings = name: { inherit ((host name).config.services.stalwart.settings) store storage directory tracer; };
  inventory = import (repo + "/inventory.nix");

  systemBefore = name: bootable (before name);
  factsBefore = name: removeAttrs (facts (before name)) [ "name" ];
}

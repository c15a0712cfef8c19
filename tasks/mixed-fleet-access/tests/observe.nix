{
  repo,
  lib,
  kit,
}:
let
  flake = kit.lockedFlake repo;
  hosts = lib.mapAttrs (_: kit.shared) flake.nixosConfigurations // flake.darwinConfigurations;
  extended = host: modules: hosts.${host}.extendModules { inherit modules; };

  surroundings = {
    networking.useDHCP = lib.mkForce false;
    services.openssh.hostKeys = lib.mkForce [ { type = "ed25519"; path = "/etc/ssh/host_key"; } ];
    # The judge fails to log in many times, and needs no user's service manager when it succeeds.
    services.openssh.settings.PerSourcePenalties = lib.mkForce "no";
    security.pam.services.sshd.startSession = lib.mkForce false;
    users.defaultUserShell = lib.mkForce "/report";
  };
in
{
  server = host: kit.bootable (extended host [ surroundings ]);
  serverBefore = host: kit.bootable (extended host [ surroundings { assertions = lib.mkForce [ ]; } ]);

  # The steps of nix-darwin's activation that check and fill /etc. Its other checks and steps need macOS.
  activation =
    host:
    let
      inherit (extended host [ { system.checks.text = lib.mkForce ""; } ]) config pkgs;
      steps = config.system.activationScripts;
    in
    pkgs.writeText "activate-etc" (lib.concatLines [ "systemConfig=${config.system.build.etc}" steps.checks.text steps.etc.text ]);

  # What else a Mac's activation would see to.
  managed =
    host:
    let
      inherit (hosts.${host}.config) services users;
      known = lib.filter (group: lib.elem group.name users.knownGroups) (lib.attrValues users.groups);
    in
    {
      sshd = services.openssh.enable;
      users = users.knownUsers;
      groups = lib.listToAttrs (map (group: lib.nameValuePair group.name group.members) known);
    };

  fleet = {
    hosts = import (repo + "/inventory.nix");
    policy = import (repo + "/policy.nix");
  };
  outline = host: kit.outline hosts.${host};
  stateVersion = host: hosts.${host}.config.system.stateVersion;
  complaints = host: kit.failedAssertions hosts.${host}.config ++ hosts.${host}.config.warnings;
  complete = host: kit.complete hosts.${host};
}

{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  surroundings = {
    imports = with kit.without; [ dhcp exporters rsaKeys ];
    # The rig's vsftpd is built for x86-64, where the module has to turn its system call filter off.
    nixpkgs.hostPlatform = kit.overriding "x86_64-linux";
    # The judge fails to log in many times from one address.
    services.openssh.settings.PerSourcePenalties = kit.overriding "no";
  };
in
{
  system = host: kit.bootableWith [ surroundings ] hosts.${host};
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};
  inventory = import (repo + "/inventory.nix");
  # The rig's volumes don't take this option.
  noatime = host: lib.elem "noatime" hosts.${host}.config.fileSystems."/srv".options;
}
